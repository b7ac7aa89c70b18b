#include "views/alerts/RuleDialogs.h"

#include "engine/alerts/Rules.h"
#include "engine/control/AlertChannels.h"
#include "engine/control/AlertRules.h"
#include "engine/control/Alerts.h"
#include "engine/control/Pipelines.h"
#include "engine/core/Names.h"
#include "views/forms/FormDialog.h"
#include "views/theme/Theme.h"

#include <QPlainTextEdit>

namespace penstock {
namespace {

/// The pipelines in scope, by name.
class PipelineChoice : public Choice {
public:
    PipelineChoice(Console console, Form* form, const std::optional<PipelineId>& wanted)
        : Choice("pipeline", {})
        , m_list(console.backend)
    {
        form->addField("Pipeline", this)->setCheck([this] {
            if (key().isEmpty())
                throw Invalid("Choose a pipeline.");
        });
        const Scope scope = console.navigator.scope();
        m_list.run([scope](const Engine& engine) { return Pipelines(engine).listWithVersions(scope); },
                   [this, scope, wanted](const std::vector<PipelineWithVersions>& pipelines) {
                       std::vector<Option> options;
                       for (const auto& [pipeline, versions] : pipelines)
                           options.push_back({pipeline.id.text(), nameInScope(pipeline.name, pipeline.project, scope)});
                       setOptions(options);
                       // One that is gone must not give way to another.
                       if (wanted && !choose(wanted->text()))
                           setCurrentIndex(-1);
                   });
    }

private:
    Request m_list;
};

class RuleDialog : public FormDialog {
public:
    RuleDialog(Console console, QWidget* parent)
        : FormDialog(console, parent, "ruleDialog", "New rule", "Create")
        , m_name(form()->addText("Name", "ruleName", "low-revenue",
                                 [](const QString& text) { checkName("rule name", text.trimmed()); }))
        , m_pipeline(new PipelineChoice(console, form(), {}))
        , m_kind(new Choice("ruleKind", {},
                            {{word(RuleKind::NoSuccess), "No job has completed for a time"},
                             {word(RuleKind::RunsLonger), "A job runs too long"},
                             {word(RuleKind::Metric), "A metric is past a bound"},
                             {word(RuleKind::Query), "A query returns rows"}}))
        , m_channel(new Choice("ruleChannel", {}))
        , m_channels(console.backend)
    {
        form()->addField("Fires when", m_kind);
        addConditionForms();
        form()->addField("Channel", m_channel);
        m_channels.run([](const Engine& engine) { return AlertChannels(engine).list(); },
                       [this](const std::vector<AlertChannel>& channels) {
                           std::vector<Choice::Option> options;
                           for (auto channel = channels.rbegin(); channel != channels.rend(); ++channel)
                               options.push_back({channel->id.text(), channel->name});
                           m_channel->setOptions(options);
                       });
        connect(m_kind, &Choice::currentIndexChanged, this, &RuleDialog::showCondition);
        showCondition();
        onSubmit([this] {
            perform([name = m_name->text().trimmed(), pipeline = PipelineId(m_pipeline->key()), condition = condition(),
                     channel = ChannelId(m_channel->key())](
                        const Engine& engine) { AlertRules(engine).create(name, pipeline, condition, channel); },
                    [] {});
        });
    }

private:
    void addConditionForms()
    {
        const auto checkTime = [](const QString& text) { checkCondition({RuleKind::NoSuccess, parseDuration(text)}); };
        for (Form* part : {m_timeForm, m_metricForm, m_queryForm})
            form()->addWide(part);
        m_time = m_timeForm->addText("Time", "ruleTime", "30m, 2h or 1d", checkTime);
        m_bound = m_metricForm->addText("Bound", "ruleBound", "revenue < 100", [](const QString& text) {
            checkCondition({RuleKind::Metric, {}, text});
        });
        m_query = named(new QPlainTextEdit, "ruleQuery", {});
        m_query->setPlaceholderText("One SELECT on the layers of the pipeline's output catalog");
        m_query->setFont(fixedFont());
        m_query->setTabChangesFocus(true);
        m_query->setFixedHeight(90);
        m_queryForm->addField("Query", m_query);
        m_every = m_queryForm->addText("Every", "ruleEvery", {}, checkTime);
        m_every->setText("1m");
    }

    void showCondition()
    {
        const RuleKind kind = *m_kind->value<RuleKind>();
        m_timeForm->setVisible(kind == RuleKind::NoSuccess || kind == RuleKind::RunsLonger);
        m_metricForm->setVisible(kind == RuleKind::Metric);
        m_queryForm->setVisible(kind == RuleKind::Query);
    }

    RuleCondition condition() const
    {
        const RuleKind kind = *m_kind->value<RuleKind>();
        if (kind == RuleKind::Metric)
            return {kind, {}, m_bound->text().trimmed()};
        if (kind == RuleKind::Query)
            return {kind, parseDuration(m_every->text()), m_query->toPlainText()};
        return {kind, parseDuration(m_time->text())};
    }

    QLineEdit* m_name;
    Choice* m_pipeline;
    Choice* m_kind;
    Choice* m_channel;
    Form* m_timeForm = new Form;
    Form* m_metricForm = new Form;
    Form* m_queryForm = new Form;
    QLineEdit* m_time = nullptr;
    QLineEdit* m_bound = nullptr;
    QPlainTextEdit* m_query = nullptr;
    QLineEdit* m_every = nullptr;
    Request m_channels;
};

} // namespace

void askForRule(Console console, QWidget* parent)
{
    (new RuleDialog(console, parent))->open();
}

void askToMute(Console console, QWidget* parent, const std::optional<PipelineId>& pipeline)
{
    auto* dialog = new FormDialog(console, parent, "muteDialog", "Mute a pipeline", "Mute");
    dialog->addNote("While it is muted, its alerts are listed but not sent.");
    const Choice* choice = new PipelineChoice(console, dialog->form(), pipeline);
    QLineEdit* time = dialog->form()->addText("For", "muteTime", "30m, 2h or 1d", parseDuration);
    time->setText("2h");
    dialog->onSubmit([=] {
        dialog->perform([id = PipelineId(choice->key()), duration = parseDuration(time->text())](
                            const Engine& engine) { Alerts(engine).mute(id, duration); },
                        [] {}, time);
    });
    dialog->open();
}

} // namespace penstock
