#pragma once

#include "models/Navigator.h"
#include "models/Request.h"
#include "views/widgets/Basics.h"
#include "views/widgets/Table.h"

namespace penstock {

/// What every page, panel and dialog works with.
struct Console {
    Backend& backend;
    Navigator& navigator;

    /// Makes the links of a Table or BarChart lead to their places.
    template <typename Widget>
    Widget* linked(Widget* widget) const
    {
        QObject::connect(widget, &Widget::linkClicked, &navigator,
                         [target = &navigator](const QString& link) { target->open(Place::fromLink(link)); });
        return widget;
    }
};

/// A page of the window. Only the page in view is opened and refreshed, so hidden pages do no work.
class ConsolePage : public QWidget {
public:
    explicit ConsolePage(Console console)
        : m_console(console)
    {
    }

    /// The page comes into view, or is to show another thing or project. `id` is empty for "as it was left".
    virtual void open(const QString& id) = 0;
    /// The workspace has changed, or time has passed.
    virtual void refresh() = 0;

protected:
    Console m_console;
};

struct PageEntry {
    QString name; ///< As in a Place.
    QString section; ///< The sidebar's entry that it belongs to. The first page of a section is what that opens.
    std::function<ConsolePage*(Console)> make;
};

const std::vector<PageEntry>& allPages();

} // namespace penstock
