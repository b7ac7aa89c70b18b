#include "app/cli/Interruption.h"

#include <semaphore.h>

#include <condition_variable>
#include <csignal>

namespace penstock::cli {
namespace {

/// Posting to a semaphore is one of the few things that a signal handler may do.
sem_t signalsCaught;

void handleStopSignals(void (*handler)(int))
{
    std::signal(SIGINT, handler);
    std::signal(SIGTERM, handler);
}

} // namespace

Interruption::Interruption()
{
    ::sem_init(&signalsCaught, 0, 0);
    handleStopSignals([](int) { ::sem_post(&signalsCaught); });
    m_listener = std::jthread([this](const std::stop_token& ending) {
        const auto nextSignal = [&] {
            while (::sem_wait(&signalsCaught) != 0) {}
            return !ending.stop_requested();
        };
        if (!nextSignal())
            return;
        const auto patienceEnds = std::chrono::steady_clock::now() + std::chrono::seconds(1);
        m_source.request_stop();
        while (nextSignal()) {
            if (std::chrono::steady_clock::now() > patienceEnds) {
                handleStopSignals(SIG_DFL);
                std::raise(SIGINT);
            }
        }
    });
}

Interruption::~Interruption()
{
    m_listener.request_stop();
    ::sem_post(&signalsCaught);
}

void Interruption::wait() const
{
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait(lock, token(), [] { return false; });
}

} // namespace penstock::cli
