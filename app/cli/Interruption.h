#pragma once

#include <stop_token>
#include <thread>

namespace penstock::cli {

/// From now on, Ctrl-C and SIGTERM request a stop and do not end the process, unless they come again more than
/// a second later. A process makes only one.
class Interruption {
public:
    Interruption();
    ~Interruption();

    std::stop_token token() const { return m_source.get_token(); }
    void wait() const;

private:
    std::stop_source m_source;
    std::jthread m_listener;
};

} // namespace penstock::cli
