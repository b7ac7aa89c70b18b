#include "engine/system/Rounds.h"

using namespace std::chrono_literals;

namespace penstock {

void Rounds::start(Round round)
{
    m_thread = std::jthread([this, round = std::move(round)](const std::stop_token& stop) {
        std::string lastProblem;
        while (!stop.stop_requested()) {
            std::optional<Duration> sleep;
            try {
                sleep = round(stop);
                lastProblem.clear();
            } catch (const std::exception& error) {
                const bool isNew = std::exchange(lastProblem, error.what()) != error.what();
                if (isNew && !stop.stop_requested())
                    qWarning("%s", error.what());
                sleep = isNew ? 1s : 10s;
            }
            m_wakeup.wait(stop, sleep);
        }
    });
}

} // namespace penstock
