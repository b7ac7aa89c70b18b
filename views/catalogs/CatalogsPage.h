#pragma once

#include "engine/core/Catalog.h"
#include "views/window/BrowserPage.h"

namespace penstock {

class QueryBox;

/// Catalogs, with their layers, their versions and a box for SQL.
class CatalogsPage : public BrowserPage {
public:
    explicit CatalogsPage(Console console);

private:
    struct Selected;

    QWidget* makeTabs();
    void select(const QModelIndex& index) override;
    void display(const Selected& selected);
    void showLayer();
    void create();
    void remove();

    Catalog m_catalog;
    Label* m_title;
    Label* m_summary;
    std::vector<QPushButton*> m_changes;
    RowsModel* m_layers;
    Table* m_layerTable;
    RowsModel* m_schema;
    Table* m_schemaTable;
    RowsModel* m_versions;
    QueryBox* m_query;
    Request m_columns;
};

} // namespace penstock
