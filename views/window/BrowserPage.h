#pragma once

#include "models/RowsModel.h"
#include "views/window/ConsolePage.h"

class QTreeView;

namespace penstock {

/// A page with a filtered list or tree on the left, and the selected thing on the right.
class BrowserPage : public ConsolePage {
public:
    void open(const QString& id) override;
    void refresh() override;

protected:
    using Lister = std::function<std::vector<TableRow>(const Engine&, const Scope&)>;

    /// `list` runs off the GUI thread. `emptyText` says what to do while it finds nothing.
    BrowserPage(Console console, const QString& title, const QString& emptyText, Lister list);

    void addAction(QPushButton* button);
    /// The layout of the right side, which is hidden until `showDetail`.
    QVBoxLayout* detail() const { return m_detailLayout; }
    void showDetail();
    /// Shows words in place of the right side.
    void showInstead(const QString& text);
    /// For the Request that reads the right side.
    Request::OnError showingErrors();

    /// Another row is selected, or with an invalid index none. Ask `m_detail` for what it shows.
    virtual void select(const QModelIndex& index) = 0;

    Request m_detail;

private:
    void receive(const std::vector<TableRow>& rows);
    void showRows();
    void noteSelection();

    QString m_emptyText;
    Lister m_list;
    QHBoxLayout* m_header;
    QLineEdit* m_filter;
    RowsModel* m_model;
    QTreeView* m_tree;
    Card* m_left;
    QWidget* m_right;
    QVBoxLayout* m_detailLayout;
    Label* m_instead;
    std::vector<TableRow> m_rows;
    QString m_wanted;
    Request m_listing;
};

/// A table of names and values, with no header.
Table* makeFactsTable(const QString& objectName, const QString& accessibleName, RowsModel* model);

} // namespace penstock
