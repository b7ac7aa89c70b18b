#pragma once

#include "engine/core/Catalog.h"
#include "models/RowsModel.h"
#include "views/window/ConsolePage.h"

namespace penstock {

/// Projects, and the catalogs that each may read from the others.
class ProjectsCard : public Card {
public:
    explicit ProjectsCard(Console console);

private:
    void display();
    void enableActions();
    const Project* selected() const;
    std::vector<Hrn> linkable() const;
    void create();
    void remove();
    void changeLink(bool link);

    Console m_console;
    std::vector<Project> m_projects;
    std::vector<Catalog> m_catalogs;
    RowsModel* m_model;
    Table* m_table;
    QPushButton* m_link;
    QPushButton* m_unlink;
    QPushButton* m_delete;
    Request m_listing;
};

} // namespace penstock
