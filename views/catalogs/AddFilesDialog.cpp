#include "views/catalogs/AddFilesDialog.h"

#include "engine/control/Catalogs.h"
#include "engine/core/Names.h"

#include <QCheckBox>
#include <QFileInfo>
#include <QPlainTextEdit>
#include <QRegularExpression>
#include <QSpinBox>

namespace penstock {
namespace {

QStringList trimmedParts(const QString& text, const QRegularExpression& separator)
{
    QStringList parts = text.split(separator);
    for (QString& part : parts)
        part = part.trimmed();
    parts.removeAll(QString());
    return parts;
}

/// A comma inside a type's brackets separates nothing.
QStringList commaSeparated(const QString& text)
{
    return trimmedParts(text, QRegularExpression(R"(,(?![^(]*\)))"));
}

Schema columnTypesIn(const QString& text)
{
    Schema columns;
    for (const QString& part : commaSeparated(text)) {
        const Column column{part.section('=', 0, -2).trimmed(), part.section('=', -1).trimmed()};
        if (column.name.isEmpty() || column.type.isEmpty())
            throw Invalid(phrase("Write \"{}\" as NAME=TYPE.", part));
        columns.push_back(column);
    }
    return columns;
}

} // namespace

AddFilesDialog::AddFilesDialog(Console console, QWidget* parent, Catalog catalog, LayerKind kind)
    : FormDialog(console, parent, "addFilesDialog",
                 (kind == LayerKind::Linked ? "Link files to " : "Put files into ") + catalog.hrn.resource(),
                 kind == LayerKind::Linked ? "Link" : "Put")
    , m_catalog(std::move(catalog))
    , m_files(named(new QPlainTextEdit, "files", "Files"))
    , m_format(new Choice("format", "Format", optionsOf<FileFormat>("By the file's ending")))
{
    const bool links = kind == LayerKind::Linked;
    addNote(links ? "The files are read where they are. When they change, the catalog gets a new version."
                  : "The files' rows are copied into a new version of the catalog, in place of the layer's rows.");
    m_files->setFixedHeight(64);
    m_files->setTabChangesFocus(true);
    m_files->setPlaceholderText(links ? "One file or pattern a line, such as /data/orders-*.csv" : "One file a line");
    QPushButton* browse = makeButton("Files…", "pickFiles", this, [this] {
        pickPaths(this, Pick::Files, "Choose files", {},
                  [this](const QStringList& paths) { m_files->appendPlainText(paths.join('\n')); });
    });
    form()->addField("Files", m_files, browse)->setCheck([this] {
        if (files().isEmpty())
            throw Invalid("Name at least one file.");
    });
    m_layer = form()->addText("Layer", "layer", {}, [](const QString& name) { checkIdentifier("layer name", name); });
    form()->addField("Format", m_format);
    if (!links) {
        m_append = named(new QCheckBox("Add to the rows that the layer has"), "append", {});
        m_append->setFixedHeight(30);
        form()->addField("Append", m_append);
    }
    addReadSettings();
    connect(m_files, &QPlainTextEdit::textChanged, this, &AddFilesDialog::suggestLayer);
    onSubmit([this] { add(); });
}

void AddFilesDialog::addReadSettings()
{
    auto* settings = new Form;
    QPushButton* reveal = makeButton("Show read settings", "showReadSettings", ButtonRole::Link);
    auto* line = new QWidget;
    line->setLayout(row({reveal, nullptr}));
    form()->addWide(line);
    form()->addWide(settings);
    const QString found = "Found from the files";
    m_columns = settings->addText("Column types", "columns", "Such as zip=VARCHAR, price=DECIMAL(9,2)", columnTypesIn);
    m_texts = {
        {&ReadSettings::delimiter, settings->addText("Delimiter", "delimiter", found)},
        {&ReadSettings::decimal, settings->addText("Decimal mark", "decimal", found)},
        {&ReadSettings::dateFormat, settings->addText("Date format", "dateFormat", "Such as %d/%m/%Y")},
        {&ReadSettings::encoding, settings->addText("Encoding", "encoding", "UTF-8")},
        {&ReadSettings::fileColumn, settings->addText("File column", "fileColumn", "A column to hold each row's file")},
    };
    m_nullText = settings->addText("Text for NULL", "nullText", "Such as NA, n/a");
    m_skip = makeOptionalNumber("skip", "Not set", 100000);
    settings->addField("Lines to skip", m_skip);
    settings->hide();
    connect(reveal, &QPushButton::clicked, this, [this, line, settings] {
        settings->show();
        m_columns->setFocus();
        line->hide();
    });
}

void AddFilesDialog::suggestLayer()
{
    static const QRegularExpression unfit(R"([^\p{L}\p{N}]+)");
    const QString name = trimmedParts(QFileInfo(files().value(0)).baseName(), unfit).join('_');
    if (!m_layer->isModified() && !name.isEmpty())
        m_layer->setText(name);
}

QStringList AddFilesDialog::files() const
{
    return trimmedParts(m_files->toPlainText(), QRegularExpression("\n"));
}

ReadSettings AddFilesDialog::settings() const
{
    ReadSettings result{.format = m_format->value<FileFormat>(),
                        .columns = columnTypesIn(m_columns->text()),
                        .skip = numberIn(m_skip),
                        .nullText = commaSeparated(m_nullText->text())};
    for (const auto& [setting, editor] : m_texts)
        result.*setting = editor->text();
    return result;
}

void AddFilesDialog::add()
{
    const PutRequest request{m_catalog.hrn, m_layer->text(), files(), settings(), m_append && m_append->isChecked()};
    performAndOpen(
        [request, links = !m_append, project = m_catalog.project](const Engine& engine, const std::stop_token& stop) {
            if (links)
                Catalogs(engine).link(project, {request.catalog, request.layer, request.files, request.settings}, stop);
            else
                Catalogs(engine).put(project, request, stop);
            return placeOf(request.catalog);
        });
}

} // namespace penstock
