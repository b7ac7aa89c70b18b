#pragma once

#include "engine/control/CatalogQueries.h"
#include "models/RowsModel.h"
#include "views/window/ConsolePage.h"

class QPlainTextEdit;
class QSpinBox;

namespace penstock {

class Field;
struct QueryPreview;

/// SQL on one catalog: shows the start of the result, or saves all of it.
class QueryBox : public QWidget {
public:
    explicit QueryBox(Console console);

    void setCatalog(const Catalog& catalog);
    /// Fills the box and runs that, unless the user has written in it.
    void suggest(const QString& sql);

private:
    CatalogQuery query() const;
    void run();
    void display(const QueryPreview& preview);
    void save(const QString& path);
    void setStatus(const QString& status, bool busy = false);
    Request::OnError showingErrors();

    Hrn m_catalog;
    QPlainTextEdit* m_sql;
    Field* m_field;
    QSpinBox* m_version;
    Label* m_status;
    QPushButton* m_save;
    QPushButton* m_run;
    QPushButton* m_stop;
    RowsModel* m_rows;
    Table* m_table;
    Request m_work;
};

} // namespace penstock
