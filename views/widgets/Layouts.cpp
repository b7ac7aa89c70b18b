#include "views/widgets/Layouts.h"

#include "views/widgets/Table.h"

#include <QHeaderView>
#include <QMenu>
#include <QScrollArea>

namespace penstock {

QWidget* scrolling(QWidget* content)
{
    content->setObjectName("content");
    auto* scroll = new QScrollArea;
    scroll->setWidget(content);
    scroll->setWidgetResizable(true);
    scroll->setFocusPolicy(Qt::NoFocus);
    scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    return scroll;
}

void fitToRows(Table* table, int least, int most)
{
    const auto fit = [=] {
        const QHeaderView* header = table->horizontalHeader();
        header->ensurePolished();
        const int rows = std::clamp(table->model()->rowCount(), least, most);
        table->setFixedHeight((header->isHidden() ? 0 : header->sizeHint().height()) + rows * Table::rowHeight);
    };
    QObject::connect(table->model(), &QAbstractItemModel::rowsInserted, table, fit);
    QObject::connect(table->model(), &QAbstractItemModel::rowsRemoved, table, fit);
    fit();
}

CardRow::CardRow(std::initializer_list<QWidget*> cards, int narrowest)
    : m_layout(column(this))
    , m_narrowest(narrowest)
{
    for (QWidget* card : cards) {
        card->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        m_layout->addWidget(card, 1);
    }
}

void CardRow::resizeEvent(QResizeEvent*)
{
    m_layout->setDirection(width() >= m_narrowest * m_layout->count() ? QBoxLayout::LeftToRight
                                                                      : QBoxLayout::TopToBottom);
}

MenuButton::MenuButton(const QString& text, const QString& objectName)
    : QPushButton(text)
    , m_menu(named(new QMenu(this), objectName + "Menu", text))
{
    setObjectName(objectName);
    setProperty("role", "menu");
    setFocusPolicy(Qt::TabFocus);
    m_menu->setToolTipsVisible(true);
    // `setMenu` would wait in an event loop of its own.
    connect(this, &QPushButton::clicked, this, [this] { m_menu->popup(mapToGlobal(QPoint(0, height() + 2))); });
}

QAction* MenuButton::add(const QString& text, const QString& objectName, std::function<void()> onPick)
{
    QAction* action = m_menu->addAction(text);
    action->setObjectName(objectName);
    connect(action, &QAction::triggered, this, std::move(onPick));
    return action;
}

} // namespace penstock
