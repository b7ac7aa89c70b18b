#include "views/catalogs/QueryBox.h"

#include "models/CatalogRows.h"
#include "views/forms/Fields.h"
#include "views/theme/Theme.h"

#include <QFileInfo>
#include <QHeaderView>
#include <QPlainTextEdit>
#include <QShortcut>
#include <QSpinBox>

namespace penstock {

QueryBox::QueryBox(Console console)
    : m_sql(named(new QPlainTextEdit, "sql", "SQL"))
    , m_field(new Field(m_sql))
    , m_version(makeOptionalNumber("queryVersion", "Newest version", 0))
    , m_status(new Label({}, Label::Role::Muted, "queryStatus"))
    , m_save(makeButton("Save to file…", "saveQuery", this,
                        [this] {
                            pickPaths(this, Pick::NewFile, "Save the whole result",
                                      "CSV, JSON Lines or Parquet (*.csv *.jsonl *.parquet)",
                                      [this](const QStringList& paths) { save(paths.first()); });
                        }))
    , m_run(makeButton(
          "Run", "runQuery", this, [this] { run(); }, ButtonRole::Primary))
    , m_stop(makeButton("Cancel", "cancelQuery", this,
                        [this] {
                            m_work.cancel();
                            setStatus("Canceled");
                        }))
    , m_rows(new RowsModel({}, this))
    , m_table(new Table("result", "Result", m_rows))
    , m_work(console.backend)
{
    m_sql->setFont(fixedFont());
    m_sql->setFixedHeight(64);
    m_sql->setTabChangesFocus(true);
    m_sql->setPlaceholderText("One SELECT, in which each layer is a table");
    m_version->setAccessibleName("Catalog version");
    m_version->setPrefix("Version ");
    m_version->setFixedWidth(146);
    m_run->setToolTip("Ctrl+Enter");
    m_table->horizontalHeader()->setStretchLastSection(false);
    new QShortcut(
        QKeySequence("Ctrl+Return"), this, [this] { run(); }, Qt::WidgetWithChildrenShortcut);

    QVBoxLayout* layout = column(this, itemGap);
    layout->addLayout(
        row({new Label("SQL", Label::Role::Heading), m_status, nullptr, m_version, m_save, m_stop, m_run}));
    layout->addWidget(m_field);
    layout->addWidget(m_table, 1);
    setStatus({});
}

void QueryBox::setCatalog(const Catalog& catalog)
{
    m_version->setMaximum(static_cast<int>(catalog.version));
    if (std::exchange(m_catalog, catalog.hrn) == catalog.hrn)
        return;
    m_work.cancel();
    m_version->setValue(0);
    m_rows->replace({}, {});
    m_field->setProblem({});
    suggest({});
    setStatus({});
}

void QueryBox::suggest(const QString& sql)
{
    const bool isUsersOwn = m_sql->document()->isUndoAvailable() && !m_sql->document()->isEmpty();
    if (isUsersOwn || sql == m_sql->toPlainText())
        return;
    m_sql->setPlainText(sql);
    if (!sql.isEmpty())
        run();
}

CatalogQuery QueryBox::query() const
{
    return {m_catalog, m_sql->toPlainText(), numberIn(m_version)};
}

void QueryBox::run()
{
    setStatus("Running…", true);
    m_work.run([query = query()](const Engine& engine,
                                 const std::stop_token& stop) { return previewQuery(engine, query, stop); },
               [this](const QueryPreview& preview) { display(preview); }, showingErrors());
}

void QueryBox::display(const QueryPreview& preview)
{
    m_rows->replace(preview.columns(), preview.rows);
    constexpr int rowsMeasured = 30;
    for (int section = 0; section < m_rows->columnCount(); ++section) {
        int width = fontMetrics().horizontalAdvance(preview.schema[section].name);
        for (int line = 0; line < std::min(rowsMeasured, m_rows->rowCount()); ++line)
            width = std::max(width, fontMetrics().horizontalAdvance(preview.rows[line].cells[section].text.left(100)));
        m_table->setColumnWidth(section, std::clamp(width + 32, 80, 420));
    }
    const QString rows = counted(m_rows->rowCount(), "row");
    setStatus(preview.hasMore ? "The first " + rows : rows);
}

void QueryBox::save(const QString& path)
{
    setStatus("Saving…", true);
    m_work.run(
        [query = query(), path](const Engine& engine, const std::stop_token& stop) {
            return CatalogQueries(engine).save(query, path, stop);
        },
        [this, path](qint64 rows) {
            setStatus(phrase("Saved {} to {}", counted(rows, "row"), QFileInfo(path).fileName()));
        },
        showingErrors());
}

void QueryBox::setStatus(const QString& status, bool busy)
{
    m_status->setText(status);
    m_stop->setVisible(busy);
    m_run->setVisible(!busy);
    m_save->setEnabled(!busy);
    if (busy)
        m_field->setProblem({});
}

Request::OnError QueryBox::showingErrors()
{
    return [this](const QString& message) {
        setStatus({});
        m_rows->replace({}, {});
        m_field->setProblem(message.left(1000));
    };
}

} // namespace penstock
