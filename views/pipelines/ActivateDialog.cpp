#include "views/pipelines/PipelineDialogs.h"

#include "engine/control/Versions.h"
#include "engine/core/Timetable.h"
#include "engine/definition/PipelineConfig.h"
#include "models/ScheduleRows.h"
#include "views/forms/Fields.h"
#include "views/forms/Preview.h"
#include "views/widgets/Layouts.h"

#include <QCheckBox>
#include <QCompleter>

namespace penstock {
namespace {

Preview::Text previewOf(const std::optional<Schedule>& wanted, Time now)
{
    if (!wanted)
        return {"Once, now", {"The version is ready again when its job ends."}};
    const Schedule schedule = checkedSchedule(*wanted);
    Preview::Text text{scheduleInWords(schedule)};
    if (schedule.cron.isEmpty())
        return {text.headline, {"A job starts when a layer that it reads gets new data."}};
    for (const Time tick : Timetable(schedule).after(now, 5))
        text.lines << tickText(tick, schedule.timezone);
    return text;
}

class ActivateDialog : public FormDialog {
public:
    ActivateDialog(Console console, QWidget* parent, const VersionFacts& facts)
        : FormDialog(console, parent, "activateDialog", "Activate " + facts.title(), "Activate")
        , m_version(facts.version.id)
        , m_preview(new Preview(console.backend))
        , m_zones(console.backend)
        , m_pinsFile(console.backend)
    {
        const bool hasInputs = !facts.version.catalogs.inputs.empty();
        std::vector<Choice::Option> modes{{"demand", "On demand"}, {"cron", "On a schedule"}};
        if (hasInputs)
            modes.push_back({"change", "When an input changes"});
        m_mode->setOptions(modes);
        form()->addField("Run", m_mode);
        addCronFields();
        m_cronFields->addField("Inputs", m_onlyOnChange)->setEnabled(hasInputs);
        form()->addWide(m_preview);
        if (hasInputs)
            addPinFields(facts);

        for (const QLineEdit* editor : {m_cron, m_zone})
            connect(editor, &QLineEdit::textChanged, this, &ActivateDialog::preview);
        connect(m_mode, &Choice::currentIndexChanged, this, &ActivateDialog::preview);
        connect(m_onlyOnChange, &QCheckBox::toggled, this, &ActivateDialog::preview);
        onSubmit([this] { activate(); });
        offerZones();
        preview();
    }

private:
    void addCronFields()
    {
        form()->addWide(m_cronFields);
        auto* common = new MenuButton("Common", "commonSchedules");
        for (const QString expression : {"*/15 * * * *", "0 * * * *", "30 2 * * *", "0 9 * * 1-5", "0 6 1 * *"})
            common->add(Cron(expression).inWords(), expression, [this, expression] { m_cron->setText(expression); });
        m_cron->setPlaceholderText("minute hour day month weekday");
        m_cron->setToolTip(m_cron->placeholderText());
        m_cronFields->addField("Cron expression", m_cron, common)->setCheck([this] { Cron{m_cron->text()}; });
        m_zone = m_cronFields->addText("Time zone", "timezone", "This machine's");
        for (const CatchUp rule : {CatchUp::Latest, CatchUp::All, CatchUp::None})
            m_catchUp->addItem(catchUpText(rule), word(rule));
        m_catchUp->setToolTip("For times that pass while no engine runs, or while a job is still running");
        m_cronFields->addField("Missed times", m_catchUp);
        m_onlyOnChange->setFixedHeight(30);
    }

    void addPinFields(const VersionFacts& facts)
    {
        auto* heading = new QWidget;
        heading->setLayout(
            row({new Label("Input versions", Label::Role::Heading), nullptr,
                 makeButton(
                     "Load a pipeline-job.conf…", "loadPins", this, [this] { pickPins(); }, ButtonRole::Link)}));
        form()->addWide(heading);
        form()->addWide(m_pinsProblem = (new Label({}, Label::Role::Problem, "pinsProblem"))->wrapping());
        m_pinsProblem->hide();
        for (const auto& [id, catalog] : facts.version.catalogs.inputs) {
            const QString newest = phrase("Always the newest of {}, or a version to pin", catalog.resource());
            m_pinEditors[id] = form()->addText(id, "pin." + id, newest, [](const QString& text) {
                bool isNumber = false;
                if ((text.toLongLong(&isNumber) < 0 || !isNumber) && !text.isEmpty())
                    throw Invalid("Write a version's number, or nothing for the newest.");
            });
        }
    }

    void offerZones()
    {
        m_zones.run(
            [](const Engine&) {
                QStringList names;
                for (const QByteArray& id : QTimeZone::availableTimeZoneIds())
                    names << QString::fromUtf8(id);
                return std::pair(names, QString::fromUtf8(zoneNamed({}).id()));
            },
            [this](const std::pair<QStringList, QString>& zones) {
                auto* completer = new QCompleter(zones.first, this);
                completer->setFilterMode(Qt::MatchContains);
                completer->setCaseSensitivity(Qt::CaseInsensitive);
                m_zone->setCompleter(completer);
                m_zone->setPlaceholderText("This machine's: " + zones.second);
            });
    }

    void pickPins()
    {
        const auto tell = [this](const QString& problem) {
            m_pinsProblem->setText(problem);
            m_pinsProblem->setHidden(problem.isEmpty());
        };
        const auto take = [this, tell](const InputPins& pins) {
            for (const auto& [id, pin] : pins) {
                if (!m_pinEditors.contains(id))
                    return tell(phrase("The version has no input {}.{}", id, didYouMean(id, keysOf(m_pinEditors))));
            }
            tell({});
            m_loadedPins = pins;
            for (const auto& [id, editor] : m_pinEditors)
                editor->setText(pins.contains(id) ? QString::number(pins.at(id).version) : QString());
        };
        pickPaths(this, Pick::File, "Load a pipeline-job.conf", "Configuration (*.conf);;All files (*)",
                  [this, tell, take](const QStringList& paths) {
                      m_pinsFile.run([paths](const Engine&) { return readPipelineJobConfig(paths.first()); }, take,
                                     tell);
                  });
    }

    std::optional<Schedule> schedule() const
    {
        if (m_mode->key() == "cron")
            return Schedule{m_cron->text(), m_zone->text().trimmed(), *m_catchUp->value<CatchUp>(),
                            m_onlyOnChange->isChecked()};
        return m_mode->key() == "change" ? std::optional(Schedule{.onChange = true}) : std::nullopt;
    }

    void preview()
    {
        const bool usesCron = m_mode->key() == "cron";
        m_cronFields->setVisible(usesCron);
        if (usesCron && !Form::fieldOf(m_cron)->check())
            return m_preview->clear();
        m_preview->ask([wanted = schedule()](const Engine& engine) { return previewOf(wanted, engine.clock().now()); });
    }

    void activate()
    {
        InputPins pins = m_loadedPins;
        for (const auto& [id, editor] : m_pinEditors) {
            if (editor->text().isEmpty())
                pins.erase(id);
            else
                pins[id].version = editor->text().toLongLong();
        }
        perform(
            [id = m_version, wanted = schedule(), pins](const Engine& engine) {
                if (wanted)
                    Versions(engine).activate(id, *wanted, pins);
                else
                    Versions(engine).activate(id, pins);
            },
            [] {});
    }

    VersionId m_version;
    Choice* m_mode = new Choice("mode", "Run");
    Form* m_cronFields = new Form;
    QLineEdit* m_cron = named(new QLineEdit("0 * * * *"), "cron", {});
    QLineEdit* m_zone = nullptr;
    Choice* m_catchUp = new Choice("catchUp", {});
    QCheckBox* m_onlyOnChange = named(new QCheckBox("Skip a time if no input has changed"), "onlyOnChange", {});
    Preview* m_preview;
    Label* m_pinsProblem = nullptr;
    std::map<QString, QLineEdit*> m_pinEditors;
    InputPins m_loadedPins; ///< A file says more of a pin than its version.
    Request m_zones;
    Request m_pinsFile;
};

} // namespace

void askToActivate(Console console, QWidget* parent, const VersionFacts& facts)
{
    (new ActivateDialog(console, parent, facts))->open();
}

} // namespace penstock
