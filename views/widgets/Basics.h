#pragma once

#include "models/Cell.h"
#include "models/Wording.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

#include <functional>

namespace penstock {

class Backend;

/// The space between cards, and between the things in one.
constexpr int cardGap = 12;
constexpr int itemGap = 8;

/// Gives a widget the name that tests find it by, and the one that screen readers say.
template <typename Widget>
Widget* named(Widget* widget, const QString& objectName, const QString& accessibleName)
{
    widget->setObjectName(objectName);
    widget->setAccessibleName(accessibleName);
    return widget;
}

/// Qt takes a tooltip for HTML if it looks like it. This makes one that shows `text` as it is.
QString plainToolTip(const QString& text);
/// For a button or a label with a buddy, where `&` would mark a shortcut.
QString withoutMnemonic(QString text);

/// Text that is never taken for HTML. Where its one line does not fit, it ends in an ellipsis and has a tooltip;
/// `wrapping` makes it take more lines instead.
class Label : public QLabel {
public:
    enum class Role { Body, Title, Subtitle, Heading, Muted, Problem, Alarm };

    explicit Label(const QString& text = {}, Role role = Role::Body, const QString& objectName = {});
    /// Also lets the text be selected.
    Label* wrapping();

    QSize minimumSizeHint() const override;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    bool isCut() const;
};

enum class ButtonRole { Plain, Primary, Danger, Link };

QPushButton* makeButton(const QString& text, const QString& objectName, ButtonRole role = ButtonRole::Plain);
/// As above, calling `onClick` while `receiver` lives.
QPushButton* makeButton(const QString& text, const QString& objectName, QObject* receiver,
                        std::function<void()> onClick, ButtonRole role = ButtonRole::Plain);

/// A drop-down list of texts, each standing for a key.
class Choice : public QComboBox {
public:
    struct Option {
        QString key;
        QString text;

        bool operator==(const Option&) const = default;
    };

    Choice(const QString& objectName, const QString& accessibleName, const std::vector<Option>& options = {});

    /// Keeps the chosen key if it is still there. Signals only if it is not.
    void setOptions(const std::vector<Option>& options);
    QString key() const { return currentData().toString(); }
    /// For the options of `optionsOf`.
    template <Worded Enum>
    std::optional<Enum> value() const
    {
        return key().isEmpty() ? std::nullopt : std::optional(fromWord<Enum>(key()));
    }
    /// Returns whether there is such an option.
    bool choose(const QString& key);

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

private:
    std::vector<Option> m_options;
};

/// An option for each of an enum's words, after one for none of them if `none` is given.
template <Worded Enum>
std::vector<Choice::Option> optionsOf(const QString& none = {})
{
    std::vector<Choice::Option> options;
    if (!none.isEmpty())
        options.push_back({{}, none});
    for (const QString& key : allWords<Enum>())
        options.push_back({key, title(fromWord<Enum>(key))});
    return options;
}

/// Widgets side by side. A `nullptr` among them is the space that stretches.
QHBoxLayout* row(std::initializer_list<QWidget*> widgets, int spacing = itemGap);
/// A top-to-bottom layout with no margins, on `parent` if one is given.
QVBoxLayout* column(QWidget* parent = nullptr, int spacing = cardGap);

/// A bordered panel, with a heading if it is given a title.
class Card : public QFrame {
    Q_OBJECT

public:
    explicit Card(const QString& title = {}, QWidget* content = nullptr);

    void setTitle(const QString& title);
    /// Puts a small control at the right end of the heading.
    void addAction(QWidget* action);
    QVBoxLayout* body() const { return m_body; }

private:
    Label* m_title;
    QHBoxLayout* m_heading;
    QVBoxLayout* m_body;
};

/// Says what went wrong, above all else on a page. Hidden until then.
class Banner : public QFrame {
    Q_OBJECT

public:
    explicit Banner(const QString& objectName);

    /// An empty headline hides it.
    void tell(const QString& headline, const QString& detail = {});
    void addAction(QWidget* action);

private:
    Label* m_headline;
    Label* m_detail;
};

/// A state as a pill: its colour, shape and word.
class Badge : public QWidget {
public:
    explicit Badge(const QString& objectName);

    void setLook(const StateLook& look);
    QSize sizeHint() const override;

    static int widthOf(const StateLook& look);
    /// Paints a pill at the left of `area`.
    static void paint(QPainter& painter, const QRect& area, const StateLook& look);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    StateLook m_look;
};

/// Calls `refresh` whenever the widget is shown, and after changes to the workspace while it is. So what is hidden
/// does no work.
void keepLive(QWidget* widget, Backend& backend, std::function<void()> refresh);

} // namespace penstock
