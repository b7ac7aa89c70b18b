#include "views/window/BrowserPage.h"

#include <QHeaderView>
#include <QTreeView>

namespace penstock {

BrowserPage::BrowserPage(Console console, const QString& title, const QString& emptyText, Lister list)
    : ConsolePage(console)
    , m_detail(console.backend)
    , m_emptyText(emptyText)
    , m_list(std::move(list))
    , m_header(row({new Label(title, Label::Role::Title), nullptr}))
    , m_filter(named(new QLineEdit, "filter", "Filter"))
    , m_model(new RowsModel({{title}}, this))
    , m_tree(named(new QTreeView, "list", title))
    , m_left(new Card)
    , m_right(new QWidget)
    , m_detailLayout(column(m_right))
    , m_instead((new Label({}, Label::Role::Muted, "instead"))->wrapping())
    , m_listing(console.backend)
{
    m_filter->setPlaceholderText("Filter");
    m_tree->setModel(m_model);
    m_tree->setItemDelegate(new CellDelegate(m_tree));
    m_tree->setHeaderHidden(true);
    m_tree->setUniformRowHeights(true);
    m_tree->setIndentation(16);
    holdScrollPosition(m_tree);
    m_instead->setAlignment(Qt::AlignCenter);
    m_right->hide();

    m_left->setFixedWidth(220);
    m_left->body()->addWidget(m_filter);
    m_left->body()->addWidget(m_tree);
    QHBoxLayout* body = row({m_left}, cardGap);
    body->addWidget(m_right, 1);
    body->addWidget(m_instead, 1);
    QVBoxLayout* layout = column(this);
    layout->addLayout(m_header);
    layout->addLayout(body, 1);

    connect(m_filter, &QLineEdit::textEdited, this, &BrowserPage::showRows);
    connect(m_tree->selectionModel(), &QItemSelectionModel::currentChanged, this, &BrowserPage::noteSelection);
}

void BrowserPage::open(const QString& id)
{
    m_wanted = id;
    m_listing.run(
        [list = m_list, scope = m_console.navigator.scope()](const Engine& engine) { return list(engine, scope); },
        [this](const std::vector<TableRow>& rows) { receive(rows); });
}

void BrowserPage::refresh()
{
    m_listing.repeat();
}

void BrowserPage::addAction(QPushButton* button)
{
    m_header->addWidget(button);
}

void BrowserPage::showDetail()
{
    m_instead->hide();
    m_right->show();
}

void BrowserPage::showInstead(const QString& text)
{
    m_right->hide();
    m_instead->setText(text);
    m_instead->show();
}

Request::OnError BrowserPage::showingErrors()
{
    return [this](const QString& message) { showInstead(message); };
}

void BrowserPage::receive(const std::vector<TableRow>& rows)
{
    const QString wanted = std::exchange(m_wanted, {});
    if (isHidden())
        return;
    m_rows = rows;
    m_left->setHidden(rows.empty());
    m_detail.repeat();
    const auto find = [&] {
        return m_model->match(m_model->index(0, 0), KeyRole, wanted, 1, Qt::MatchExactly | Qt::MatchRecursive).value(0);
    };
    if (!wanted.isEmpty() && !find().isValid())
        m_filter->clear();
    showRows();
    if (wanted.isEmpty())
        return;
    if (const QModelIndex found = find(); found.isValid()) {
        m_tree->setCurrentIndex(found);
        m_tree->scrollTo(found);
    } else if (m_console.navigator.scope()) {
        m_console.navigator.amend(wanted);
        m_console.navigator.setScope({});
    } else {
        emit m_console.backend.failed(phrase("There is no {} in this workspace. It may have been deleted.", wanted));
    }
}

void BrowserPage::showRows()
{
    std::vector<TableRow> shown;
    std::ranges::copy_if(m_rows, std::back_inserter(shown), [this](const TableRow& candidate) {
        return candidate.cells.front().text.contains(m_filter->text().trimmed(), Qt::CaseInsensitive);
    });
    m_model->setRows(shown);
    m_tree->setRootIsDecorated(
        std::ranges::any_of(m_rows, [](const TableRow& each) { return !each.children.empty(); }));
    if (shown.empty())
        noteSelection();
    else if (!m_tree->currentIndex().isValid())
        m_tree->setCurrentIndex(m_model->index(0, 0));
}

void BrowserPage::noteSelection()
{
    const QModelIndex current = m_tree->currentIndex();
    m_console.navigator.amend(current.data(KeyRole).toString());
    m_detail.cancel();
    if (!current.isValid())
        showInstead(m_rows.empty() ? m_emptyText : "Nothing matches the filter.");
    select(current);
    // Later, since rows may be in the middle of being removed.
    QTimer::singleShot(0, m_tree, [tree = m_tree] { tree->expand(tree->currentIndex()); });
}

Table* makeFactsTable(const QString& objectName, const QString& accessibleName, RowsModel* model)
{
    auto* table = new Table(objectName, accessibleName, model, {116, Table::stretch});
    table->horizontalHeader()->hide();
    return table;
}

} // namespace penstock
