#include "engine/workflow/StepContext.h"
#include "engine/workflow/steps/StepKinds.h"

namespace penstock {
namespace {

class LogStep : public StepAction {
public:
    explicit LogStep(const YamlValue& step)
        : m_text(step.find("log")->text().trimmed())
    {
        if (const YamlValue* level = step.find("level"))
            m_level = level->word<LogLevel>();
    }

    StepOutline outline() const override { return {}; }
    void run(StepContext& context) const override { context.log.log(m_level, "{}", m_text); }

private:
    QString m_text;
    LogLevel m_level = LogLevel::Info;
};

} // namespace

StepKind logStepKind()
{
    return {.name = "log", .keys = {"log"}, .settings = {"level"}, .read = readStepAction<LogStep>};
}

} // namespace penstock
