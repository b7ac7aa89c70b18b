#include "engine/system/Rounds.h"

namespace penstock {

void Rounds::start(Round round)
{
    m_thread = std::jthread([this, round = std::move(round)](const std::stop_token& stop) {
        std::string lastProblem;
        while (!stop.stop_requested()) {
            std::optional<Duration> sleep = std::chrono::seconds(1);
            try {
                sleep = round(stop);
                lastProblem.clear();
            } catch (const std::exception& error) {
                if (std::exchange(lastProblem, error.what()) != error.what())
                    qWarning("%s", error.what());
            }
            m_wakeup.wait(stop, sleep);
        }
    });
}

} // namespace penstock
