#include "engine/workflow/steps/StepKinds.h"

namespace penstock {
namespace {

class FailStep : public StepAction {
public:
    explicit FailStep(const YamlValue& step)
        : m_message(step.find("fail")->nonEmptyText().trimmed())
    {
    }

    StepOutline outline() const override { return {.alwaysFails = true}; }
    void run(StepContext&) const override { throw Failed(m_message); }

private:
    QString m_message;
};

} // namespace

StepKind failStepKind()
{
    return {.name = "fail", .keys = {"fail"}, .read = readStepAction<FailStep>};
}

} // namespace penstock
