#include "views/pipelines/VersionActions.h"

#include "engine/control/Schedules.h"
#include "engine/control/Versions.h"
#include "views/forms/FormDialog.h"
#include "views/pipelines/PipelineDialogs.h"
#include "views/widgets/Layouts.h"

namespace penstock {

VersionActions::VersionActions(Console console)
    : m_console(console)
    , m_activate(makeButton("Activate…", "activate", this, [this] { askToActivate(m_console, this, m_facts); }))
    , m_takeOver(makeButton("Upgrade to this…", "takeOver", this, [this] { askToUpgrade(m_console, this, m_facts); }))
    , m_pause(
          makeButton("Pause", "pause", this,
                     [this] { act([](const Engine& engine, const VersionId& id) { Versions(engine).pause(id); }); }))
    , m_resume(
          makeButton("Resume", "resume", this,
                     [this] { act([](const Engine& engine, const VersionId& id) { Versions(engine).resume(id); }); }))
    , m_deactivate(makeButton("Deactivate", "deactivate", this, [this] { stop(Operation::Deactivate); }))
    , m_cancel(makeButton("Cancel", "cancel", this, [this] { stop(Operation::Cancel); }))
    , m_runNow(makeButton(
          "Run now", "runNow", this, [this] { runNow(); }, ButtonRole::Primary))
    , m_action(console.backend)
{
    m_pause->setToolTip("A running job finishes first. Times inside the pause are not run later.");
    QPushButton* viewJobs =
        makeButton("View jobs", "viewJobs", this, [this] { m_console.navigator.open(jobsOf(m_facts.version.id)); });
    setLayout(row({makeMore(), m_activate, m_takeOver, m_pause, m_resume, m_deactivate, m_cancel, viewJobs, m_runNow}));
}

QPushButton* VersionActions::makeMore()
{
    auto* more = new MenuButton("More", "more");
    m_runWith = more->add("Run with other parameters…", "runWith", [this] { askForRun(m_console, this, m_facts); });
    m_upgrade = more->add("Upgrade or roll back…", "upgrade", [this] { askToUpgrade(m_console, this, m_facts); });
    m_backfill = more->add("Backfill…", "backfill", [this] { askForBackfill(m_console, this, m_facts); });
    m_cancelBackfill = more->add("Cancel the backfill", "cancelBackfill", [this] {
        act([](const Engine& engine, const VersionId& id) { Schedules(engine).cancelBackfill(id); });
    });
    m_delete = more->add("Delete version…", "deleteVersion", [this] { remove(); });
    return more;
}

void VersionActions::display(const VersionFacts& facts)
{
    m_facts = facts;
    const Activation& activation = facts.version.activation;
    const auto allows = [allowed = allowedOperations(facts.version.state, activation.schedule.has_value())](
                            Operation operation) { return std::ranges::count(allowed, operation) > 0; };
    const bool isStandingBy = facts.activeOther() != nullptr;
    m_activate->setVisible(allows(Operation::Activate) && !isStandingBy);
    m_takeOver->setVisible(isStandingBy);
    m_pause->setVisible(allows(Operation::Pause) && !activation.pausedAt);
    m_resume->setVisible(allows(Operation::Resume));
    // With no job running the two do the same, so only the one that says it better is offered.
    const bool deactivates = allows(Operation::Deactivate) && activation.schedule;
    m_deactivate->setVisible(deactivates);
    m_cancel->setVisible(allows(Operation::Cancel) && !deactivates);
    m_runNow->setEnabled(!isStandingBy);
    m_runNow->setToolTip(isStandingBy ? "Another version of this pipeline is active" : "");

    m_runWith->setEnabled(!facts.parameters.empty() && !isStandingBy);
    m_upgrade->setEnabled(allows(Operation::Upgrade) && !facts.otherVersions.empty());
    m_backfill->setEnabled(activation.nextTick.has_value());
    m_cancelBackfill->setVisible(facts.isBackfilling);
    m_delete->setEnabled(facts.version.state == VersionState::Ready);
}

void VersionActions::act(std::function<void(const Engine&, const VersionId&)> action)
{
    if (!m_action.isBusy())
        m_action.run(
            [action = std::move(action), id = m_facts.version.id](const Engine& engine) { action(engine, id); }, [] {});
}

void VersionActions::stop(Operation operation)
{
    const bool cancels = operation == Operation::Cancel;
    const auto work = [cancels](const Engine& engine, const VersionId& id) {
        std::invoke(cancels ? &Versions::cancel : &Versions::deactivate, Versions(engine), id);
    };
    const auto& schedule = m_facts.version.activation.schedule;
    if (!schedule)
        return act(work);
    auto* dialog = new FormDialog(m_console, this, "confirmStop", phrase("{} {}?", title(operation), m_facts.title()),
                                  cancels ? "Cancel jobs and schedule" : "Deactivate", ButtonRole::Danger);
    dialog->setDismissText("Keep it");
    dialog->addNote(phrase("Its schedule will be lost: {}. Jobs that {} are canceled. Pause would keep the schedule.",
                           scheduleInWords(schedule), cancels ? "run or wait" : "wait"));
    dialog->onSubmit([dialog, work, id = m_facts.version.id] {
        dialog->perform([work, id](const Engine& engine) { work(engine, id); }, [] {});
    });
    dialog->open();
}

void VersionActions::runNow()
{
    if (m_action.isBusy())
        return;
    m_action.run([id = m_facts.version.id](const Engine& engine) { return Versions(engine).trigger(id); },
                 [this](const JobId& job) { m_console.navigator.open(placeOf(job)); });
}

void VersionActions::remove()
{
    confirmDelete(m_console, this, m_facts.title(),
                  phrase("The version will be lost, with the history and logs of {}. The data that it published stays.",
                         counted(m_facts.jobCount, "job")),
                  [id = m_facts.version.id](const Engine& engine) { Versions(engine).remove(id); });
}

} // namespace penstock
