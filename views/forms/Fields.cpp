#include "views/forms/Fields.h"

#include "engine/definition/Workflow.h"

#include <QFileDialog>
#include <QSpinBox>

using namespace std::chrono_literals;

namespace penstock {

void pickPaths(QWidget* parent, Pick kind, const QString& title, const QString& nameFilter,
               std::function<void(const QStringList&)> onPicked)
{
    static constexpr std::array modes{QFileDialog::ExistingFile, QFileDialog::ExistingFiles, QFileDialog::Directory,
                                      QFileDialog::AnyFile};
    auto* dialog = named(new QFileDialog(parent, title, {}, nameFilter), "fileDialog", title);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(modes.at(static_cast<size_t>(kind)));
    dialog->setAcceptMode(kind == Pick::NewFile ? QFileDialog::AcceptSave : QFileDialog::AcceptOpen);
    QObject::connect(dialog, &QDialog::accepted, parent,
                     [dialog, onPicked = std::move(onPicked)] { onPicked(dialog->selectedFiles()); });
    dialog->open();
}

QPushButton* makeBrowseButton(const QString& text, QLineEdit* target, Pick kind)
{
    const QString noun = kind == Pick::Folder ? "Folder" : "File";
    return makeButton(text, target->objectName() + noun, target, [=] {
        pickPaths(target, kind, "Choose a " + noun.toLower(), {},
                  [target](const QStringList& paths) { target->setText(paths.first()); });
    });
}

QWidget* makePackageButtons(QLineEdit* target)
{
    auto* buttons = new QWidget;
    buttons->setLayout(
        row({makeBrowseButton("Folder…", target, Pick::Folder), makeBrowseButton("File…", target, Pick::File)}));
    return buttons;
}

QSpinBox* makeOptionalNumber(const QString& objectName, const QString& unset, int highest)
{
    auto* box = new QSpinBox;
    box->setObjectName(objectName);
    box->setRange(0, highest);
    box->setSpecialValueText(unset);
    return box;
}

std::optional<int> numberIn(const QSpinBox* box)
{
    return box->value() > 0 ? std::optional(box->value()) : std::nullopt;
}

PackageField::PackageField(Backend& backend, std::function<void(const std::optional<WorkflowSummary>&)> onChecked)
    : PackageField(backend, named(new QLineEdit, "package", "Package"))
{
    m_onChecked = std::move(onChecked);
}

PackageField::PackageField(Backend& backend, QLineEdit* path)
    : Field(path, makePackageButtons(path))
    , m_path(path)
    , m_validation(backend)
{
    path->setPlaceholderText("A folder, or a zip or tar archive");
    m_pause.setSingleShot(true);
    m_pause.setInterval(250ms);
    connect(&m_pause, &QTimer::timeout, this, &PackageField::validate);
    connect(path, &QLineEdit::textChanged, this, [this] {
        m_validation.cancel();
        m_fault.clear();
        setProblem({});
        m_pause.start();
    });
    setCheck([this] {
        if (m_isRequired && this->path().isEmpty())
            throw Invalid("Choose the package's folder or archive.");
        // The user may have mended the files since, so a fault is looked for again.
        if (const QString fault = m_fault; !fault.isEmpty()) {
            m_pause.start();
            throw Invalid(fault);
        }
    });
}

PackageField::Source PackageField::source() const
{
    const QFileInfo file(path());
    if (file.suffix() == "yaml" || file.suffix() == "yml")
        return {file.path(), file.fileName()};
    return {path(), m_entryPoint};
}

void PackageField::setEntryPoint(const QString& entryPoint)
{
    m_entryPoint = entryPoint;
    m_pause.start();
}

void PackageField::setInputCatalogIds(const QStringList& ids)
{
    m_inputCatalogIds = ids;
    m_pause.start();
}

void PackageField::validate()
{
    const auto report = [this](const QString& fault, const std::optional<WorkflowSummary>& workflow) {
        m_fault = fault;
        setProblem(fault);
        m_onChecked(workflow);
    };
    if (path().isEmpty())
        return report({}, {});
    m_validation.run([given = source(), ids = m_inputCatalogIds](
                         const Engine&) { return Templates::validate(given.package, given.entryPoint, ids); },
                     [report](const WorkflowSummary& workflow) { report({}, workflow); },
                     [report](const QString& fault) { report(fault, {}); });
}

ParameterFields::ParameterFields()
{
    hide();
}

void ParameterFields::setParameters(const Parameters& defaults, const RuntimeConfig& preset)
{
    m_defaults = defaults;
    m_editors.clear();
    clear();
    if (!defaults.empty())
        addWide(new Label("Parameters", Label::Role::Heading));
    for (const auto& [name, value] : defaults) {
        const QString usual = value.text.value_or(QString());
        QLineEdit* editor = addText(name, "parameter." + name, {}, [this, name = name, usual](const QString& text) {
            if (text != usual)
                bindParameters({.parameters = m_defaults}, {{name, text}});
        });
        editor->setText(m_typed.contains(name) ? m_typed.at(name) : preset.contains(name) ? preset.at(name) : usual);
        connect(editor, &QLineEdit::textEdited, this,
                [this, name = name](const QString& text) { m_typed[name] = text; });
        m_editors[name] = editor;
    }
}

RuntimeConfig ParameterFields::values() const
{
    RuntimeConfig changed;
    for (const auto& [name, editor] : m_editors) {
        if (editor->text() != m_defaults.at(name).text.value_or(QString()))
            changed[name] = editor->text();
    }
    return changed;
}

ResourceFields::ResourceFields()
    : m_workers(makeOptionalNumber("workers", "Not set", 1000))
    , m_workerUnits(makeOptionalNumber("workerUnits", "Not set", 1000))
    , m_workerProfile(new Choice("workerProfile", "Worker profile"))
    , m_supervisorUnits(makeOptionalNumber("supervisorUnits", "Not set", 1000))
    , m_supervisorProfile(new Choice("supervisorProfile", "Supervisor profile"))
{
    auto* heading = new QWidget;
    heading->setLayout(
        row({new Label("Resources", Label::Role::Heading),
             new Label("With no worker setting, a job shares the whole machine.", Label::Role::Muted), nullptr}));
    addWide(heading);
    addField("Workers", m_workers);
    for (Choice* profile : {m_workerProfile, m_supervisorProfile})
        profile->setFixedWidth(300);
    addField("Units per worker", m_workerUnits, m_workerProfile);
    addField("Supervisor units", m_supervisorUnits, m_supervisorProfile);
}

void ResourceFields::setEnvironment(const Environment& environment)
{
    std::vector<Choice::Option> options{{{}, "No profile set"}};
    for (const ResourceProfile& profile : environment.profiles)
        options.push_back(
            {profile.id,
             phrase("{}: {}, {}", profile.id, counted(profile.threads, "thread"), memoryText(profile.memoryBytes))});
    m_workerProfile->setOptions(options);
    m_supervisorProfile->setOptions(options);
}

void ResourceFields::setCluster(const ClusterConfiguration& cluster)
{
    m_workers->setValue(cluster.workers.value_or(0));
    m_workerUnits->setValue(cluster.workerUnits.value_or(0));
    m_workerProfile->choose(cluster.workerProfile.value_or(QString()));
    m_supervisorUnits->setValue(cluster.supervisorUnits.value_or(0));
    m_supervisorProfile->choose(cluster.supervisorProfile.value_or(QString()));
}

ClusterConfiguration ResourceFields::cluster() const
{
    const auto profileIn = [](const Choice* choice) {
        return choice->key().isEmpty() ? std::nullopt : std::optional(choice->key());
    };
    return {numberIn(m_workers), numberIn(m_workerUnits), profileIn(m_workerProfile), numberIn(m_supervisorUnits),
            profileIn(m_supervisorProfile)};
}

} // namespace penstock
