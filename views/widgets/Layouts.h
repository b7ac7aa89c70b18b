#pragma once

#include "views/widgets/Basics.h"

class QMenu;

namespace penstock {

class Table;

/// Lets `content` scroll up and down where there is too little room for it.
QWidget* scrolling(QWidget* content);

/// Keeps a table as tall as its rows, within bounds.
void fitToRows(Table* table, int least, int most);

/// Cards side by side, or one under the other where that would make them narrower than `narrowest`.
class CardRow : public QWidget {
public:
    CardRow(std::initializer_list<QWidget*> cards, int narrowest);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    QBoxLayout* m_layout;
    int m_narrowest;
};

/// A button that drops a menu, for actions that are seldom needed.
class MenuButton : public QPushButton {
public:
    MenuButton(const QString& text, const QString& objectName);

    QAction* add(const QString& text, const QString& objectName, std::function<void()> onPick);

private:
    QMenu* m_menu;
};

} // namespace penstock
