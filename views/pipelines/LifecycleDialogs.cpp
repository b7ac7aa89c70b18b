#include "views/pipelines/PipelineDialogs.h"

#include "engine/control/Deployments.h"
#include "engine/control/Schedules.h"
#include "engine/control/Versions.h"
#include "engine/core/Timetable.h"
#include "models/ScheduleRows.h"
#include "views/forms/Fields.h"
#include "views/forms/Preview.h"

namespace penstock {
namespace {

/// A backfill as it was typed, in its schedule's zone.
struct TypedBackfill {
    VersionId version;
    QString timezone;
    QString from;
    QString to;

    Backfill run(const Engine& engine, bool dryRun) const
    {
        const QTimeZone zone = zoneNamed(timezone);
        const Time end = to.trimmed().isEmpty() ? engine.clock().now() : parseTime(to.trimmed(), zone);
        return Schedules(engine).backfill(version, {parseTime(from.trimmed(), zone), end, dryRun});
    }

    Preview::Text preview(const Engine& engine) const
    {
        constexpr qint64 shownAtEachEnd = 3;
        const Backfill plan = run(engine, true);
        const qint64 count = std::ssize(plan.ticks);
        Preview::Text text{count == 0 ? "Nothing to run in this period" : counted(count, "job")};
        for (qint64 index = 0; index < count; ++index) {
            if (index < shownAtEachEnd || index >= count - shownAtEachEnd)
                text.lines << tickText(plan.ticks[index], timezone);
            else if (index == shownAtEachEnd)
                text.lines << "…";
        }
        if (plan.passedOver > 0)
            text.lines << phrase("Left out, so that no rows are added twice: {}.", counted(plan.passedOver, "time"));
        return text;
    }
};

class DeployDialog : public FormDialog {
public:
    DeployDialog(Console console, QWidget* parent)
        : FormDialog(console, parent, "deployDialog", "Deploy a package", "Deploy")
        , m_package(named(new QLineEdit, "package", {}))
        , m_config(named(new QLineEdit, "config", {}))
        , m_preview(new Preview(console.backend))
    {
        addNote("Brings a pipeline in line with a package and its deploy.yaml: creates what is missing, upgrades what "
                "has changed, and sets the schedule.");
        m_package->setPlaceholderText("A folder, or a zip or tar archive");
        form()->addField("Package", m_package, makePackageButtons(m_package))->setCheck([this] {
            if (m_package->text().trimmed().isEmpty())
                throw Invalid("Choose the package's folder or archive.");
        });
        m_config->setPlaceholderText("The package's deploy.yaml");
        form()->addField("Configuration", m_config, makeBrowseButton("File…", m_config, Pick::File));
        m_project = addProjectChoice();
        form()->addWide(m_preview);
        for (const QLineEdit* editor : {m_package, m_config})
            connect(editor, &QLineEdit::textChanged, this, &DeployDialog::preview);
        connect(m_project, &Choice::currentIndexChanged, this, &DeployDialog::preview);
        onSubmit([this] {
            performAndOpen(
                [deploy = deployer(false)](const Engine& engine) { return placeOf(deploy(engine).version->id); });
        });
    }

private:
    std::function<Deployment(const Engine&)> deployer(bool dryRun) const
    {
        const DeployRequest request{m_package->text().trimmed(), m_config->text().trimmed(), dryRun};
        return [request, project = ProjectId(m_project->key())](const Engine& engine) {
            return Deployments(engine).deploy(project, request);
        };
    }

    void preview()
    {
        if (m_package->text().trimmed().isEmpty())
            return m_preview->clear();
        m_preview->ask([deploy = deployer(true)](const Engine& engine) {
            const Deployment plan = deploy(engine);
            return Preview::Text{plan.changes.isEmpty() ? plan.pipelineName + " is up to date"
                                                        : "Changes to " + plan.pipelineName,
                                 plan.changes};
        });
    }

    QLineEdit* m_package;
    QLineEdit* m_config;
    Choice* m_project = nullptr;
    Preview* m_preview;
};

} // namespace

void askToDeploy(Console console, QWidget* parent)
{
    (new DeployDialog(console, parent))->open();
}

void askToUpgrade(Console console, QWidget* parent, const VersionFacts& facts)
{
    const Version* other = facts.activeOther();
    const Version& from = other ? *other : facts.version;
    auto* dialog = new FormDialog(console, parent, "upgradeDialog",
                                  phrase("Upgrade {} from v{}", facts.pipeline.name, from.number), "Upgrade");
    dialog->addNote("The other version takes over the state, schedule, waiting jobs and log levels. A running job "
                    "finishes first. To roll back, choose an older version.");
    std::vector<Choice::Option> options;
    for (const Version& version : other ? std::vector{facts.version} : facts.otherVersions) {
        options.push_back({version.id.text(),
                           phrase("v{} · {} · created {}", version.number, version.name,
                                  agoText(version.created, console.backend.now()))});
    }
    auto* target = new Choice("target", {}, options);
    dialog->form()->addField("To", target);
    dialog->onSubmit([dialog, target, from = from.id] {
        dialog->performAndOpen(
            [from, to = VersionId(target->key())](const Engine& engine) {
                Versions(engine).upgrade(from, to);
                return placeOf(to);
            },
            target);
    });
    dialog->open();
}

void askForBackfill(Console console, QWidget* parent, const VersionFacts& facts)
{
    const Schedule schedule = facts.version.activation.schedule.value();
    auto* dialog = new FormDialog(console, parent, "backfillDialog", "Backfill " + facts.title(), "Backfill");
    dialog->addNote(
        phrase("Runs a job for each past time of the schedule, oldest first, on the inputs as they are now. "
               "Times are in {}.",
               schedule.timezone));
    const QDate weekAgo = toLocal(console.backend.now()).date().addDays(-7);
    QLineEdit* from = dialog->form()->addText("From", "from", "Such as 2026-03-04 or 2026-03-04 14:00");
    from->setText(weekAgo.toString(Qt::ISODate));
    QLineEdit* to = dialog->form()->addText("Up to, not including", "to", "Now");
    auto* preview = new Preview(console.backend);
    dialog->form()->addWide(preview);

    const auto typed = [=, id = facts.version.id] {
        return TypedBackfill{id, schedule.timezone, from->text(), to->text()};
    };
    const auto look = [=] { preview->ask(std::bind_front(&TypedBackfill::preview, typed())); };
    for (const QLineEdit* editor : {from, to})
        QObject::connect(editor, &QLineEdit::textChanged, dialog, look);
    look();
    dialog->onSubmit([=] {
        dialog->performAndOpen([backfill = typed()](const Engine& engine) {
            if (backfill.run(engine, false).jobs.empty())
                throw Refused("There is nothing to run in this period.");
            return jobsOf(backfill.version);
        });
    });
    dialog->open();
}

} // namespace penstock
