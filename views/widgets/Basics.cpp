#include "views/widgets/Basics.h"

#include "models/Backend.h"
#include "views/theme/Theme.h"

#include <QApplication>
#include <QHelpEvent>
#include <QPainter>
#include <QStyledItemDelegate>
#include <QToolTip>

namespace penstock {
namespace {

constexpr int pillHeight = 20;
constexpr int pillTextStart = 24;

QFont pillFont()
{
    QFont font = QApplication::font();
    font.setPixelSize(12);
    font.setWeight(QFont::DemiBold);
    return font;
}

class LiveWatch : public QObject {
public:
    LiveWatch(QWidget* widget, Backend& backend, std::function<void()> refresh)
        : QObject(widget)
        , m_refresh(std::move(refresh))
        , m_shown(widget->isVisible())
    {
        widget->installEventFilter(this);
        connect(&backend, &Backend::changed, this, [this] {
            if (m_shown)
                m_refresh();
        });
    }

    // Unlike `isVisible`, these events also tell when the window is minimised.
    bool eventFilter(QObject*, QEvent* event) override
    {
        if (event->type() == QEvent::Hide)
            m_shown = false;
        else if (event->type() == QEvent::Show && !std::exchange(m_shown, true))
            m_refresh();
        return false;
    }

private:
    std::function<void()> m_refresh;
    bool m_shown;
};

} // namespace

QString plainToolTip(const QString& text)
{
    constexpr qsizetype longestUnwrapped = 80;
    constexpr qsizetype longest = 2000;
    if (text.isEmpty())
        return {};
    const bool wraps = std::ranges::any_of(text.split('\n'), [](auto& line) { return line.size() > longestUnwrapped; });
    return phrase("<p style='white-space:{}'>{}</p>", wraps ? "pre-wrap" : "pre", text.left(longest).toHtmlEscaped());
}

QString withoutMnemonic(QString text)
{
    return text.replace('&', "&&");
}

Label::Label(const QString& text, Role role, const QString& objectName)
{
    static constexpr std::array roles{"body", "title", "subtitle", "heading", "muted", "problem", "alarm"};
    setTextFormat(Qt::PlainText);
    setText(text);
    setObjectName(objectName);
    setProperty("role", roles.at(static_cast<size_t>(role)));
}

Label* Label::wrapping()
{
    setWordWrap(true);
    setTextInteractionFlags(Qt::TextSelectableByMouse);
    return this;
}

QSize Label::minimumSizeHint() const
{
    return QLabel::minimumSizeHint().boundedTo({40, QWIDGETSIZE_MAX});
}

bool Label::isCut() const
{
    return !wordWrap() && sizeHint().width() > width();
}

bool Label::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip || !toolTip().isEmpty() || !isCut())
        return QLabel::event(event);
    QToolTip::showText(static_cast<QHelpEvent*>(event)->globalPos(), plainToolTip(text()), this);
    return true;
}

void Label::paintEvent(QPaintEvent* event)
{
    if (!isCut())
        return QLabel::paintEvent(event);
    const QRect area = contentsRect();
    QPainter(this).drawText(area, static_cast<int>(alignment()),
                            fontMetrics().elidedText(text(), Qt::ElideRight, area.width()));
}

QPushButton* makeButton(const QString& text, const QString& objectName, ButtonRole role)
{
    static constexpr std::array roles{"plain", "primary", "danger", "link"};
    auto* button = new QPushButton(withoutMnemonic(text));
    button->setObjectName(objectName);
    button->setProperty("role", roles.at(static_cast<size_t>(role)));
    button->setAutoDefault(false);
    // So that the focus ring shows only for those who use the keyboard.
    button->setFocusPolicy(Qt::TabFocus);
    return button;
}

QPushButton* makeButton(const QString& text, const QString& objectName, QObject* receiver,
                        std::function<void()> onClick, ButtonRole role)
{
    QPushButton* button = makeButton(text, objectName, role);
    QObject::connect(button, &QPushButton::clicked, receiver, std::move(onClick));
    return button;
}

Choice::Choice(const QString& objectName, const QString& accessibleName, const std::vector<Option>& options)
{
    named(this, objectName, accessibleName);
    // The default delegate ignores the style sheet.
    setItemDelegate(new QStyledItemDelegate(this));
    setSizeAdjustPolicy(AdjustToContents);
    setMaxVisibleItems(16);
    setOptions(options);
}

void Choice::setOptions(const std::vector<Option>& options)
{
    if (options == m_options)
        return;
    m_options = options;
    const QString chosen = key();
    {
        const QSignalBlocker quiet(this);
        clear();
        for (const Option& option : options)
            addItem(option.text, option.key);
        choose(chosen);
    }
    if (key() != chosen)
        emit currentIndexChanged(currentIndex());
}

bool Choice::choose(const QString& key)
{
    const int index = findData(key);
    if (index >= 0)
        setCurrentIndex(index);
    return index >= 0;
}

QSize Choice::sizeHint() const
{
    return QComboBox::sizeHint().boundedTo({240, QWIDGETSIZE_MAX});
}

QSize Choice::minimumSizeHint() const
{
    return sizeHint().boundedTo({110, QWIDGETSIZE_MAX});
}

QHBoxLayout* row(std::initializer_list<QWidget*> widgets, int spacing)
{
    auto* layout = new QHBoxLayout;
    layout->setContentsMargins({});
    layout->setSpacing(spacing);
    for (QWidget* widget : widgets) {
        if (widget)
            layout->addWidget(widget);
        else
            layout->addStretch(1);
    }
    return layout;
}

QVBoxLayout* column(QWidget* parent, int spacing)
{
    auto* layout = new QVBoxLayout(parent);
    layout->setContentsMargins({});
    layout->setSpacing(spacing);
    return layout;
}

Card::Card(const QString& title, QWidget* content)
    : m_title(new Label({}, Label::Role::Heading))
    , m_heading(row({m_title, nullptr}))
    , m_body(column(this, itemGap))
{
    m_body->setContentsMargins(14, 12, 14, 12);
    m_body->addLayout(m_heading);
    setTitle(title);
    if (content)
        m_body->addWidget(content, 1);
}

void Card::setTitle(const QString& title)
{
    setAccessibleName(title);
    m_title->setText(title);
    m_title->setHidden(title.isEmpty());
}

void Card::addAction(QWidget* action)
{
    m_heading->addWidget(action);
}

Banner::Banner(const QString& objectName)
    : m_headline((new Label({}, Label::Role::Alarm, objectName + "Headline"))->wrapping())
    , m_detail((new Label({}, Label::Role::Body, objectName + "Detail"))->wrapping())
{
    setObjectName(objectName);
    QVBoxLayout* texts = column(nullptr, 4);
    texts->addWidget(m_headline);
    texts->addWidget(m_detail);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(14, 11, 14, 11);
    layout->addLayout(texts, 1);
    hide();
}

void Banner::tell(const QString& headline, const QString& detail)
{
    setAccessibleName(headline);
    m_headline->setText(headline);
    m_detail->setText(detail);
    m_detail->setHidden(detail.isEmpty());
    setHidden(headline.isEmpty());
}

void Banner::addAction(QWidget* action)
{
    layout()->addWidget(action);
}

Badge::Badge(const QString& objectName)
{
    setObjectName(objectName);
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
}

void Badge::setLook(const StateLook& look)
{
    m_look = look;
    setAccessibleName(look.word);
    updateGeometry();
    update();
}

QSize Badge::sizeHint() const
{
    return {widthOf(m_look), pillHeight};
}

int Badge::widthOf(const StateLook& look)
{
    return pillTextStart + QFontMetrics(pillFont()).horizontalAdvance(look.word) + 9;
}

void Badge::paint(QPainter& painter, const QRect& area, const StateLook& look)
{
    const Theme& theme = currentTheme();
    const QRect pill(area.left(), area.top() + (area.height() - pillHeight) / 2, widthOf(look), pillHeight);
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme.wash(look.tone));
    painter.drawRoundedRect(pill, pillHeight / 2.0, pillHeight / 2.0);
    paintIcon(painter, {pill.left() + 8, pill.top() + 4, 12, 12}, look.icon, theme.ink(look.tone));
    painter.setFont(pillFont());
    painter.setPen(theme.ink(look.tone));
    painter.drawText(pill.adjusted(pillTextStart, 0, 0, 0), Qt::AlignVCenter, look.word);
    painter.restore();
}

void Badge::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    if (!m_look.word.isEmpty())
        paint(painter, rect(), m_look);
}

void keepLive(QWidget* widget, Backend& backend, std::function<void()> refresh)
{
    new LiveWatch(widget, backend, std::move(refresh));
}

} // namespace penstock
