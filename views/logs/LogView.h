#pragma once

#include "models/logs/LogModel.h"
#include "views/logs/LogColumns.h"

#include <QAbstractScrollArea>

namespace penstock {

/// Paints the lines of a log that are in view, and lets them be selected and copied. Qt's item views keep something
/// for each row, and a log can have tens of millions.
class LogView : public QAbstractScrollArea {
    Q_OBJECT

public:
    explicit LogView(LogModel& model);

    /// Whether the last line stays in view. Scrolling away or selecting ends that; scrolling to the end starts it.
    bool isFollowing() const { return m_following; }
    void setFollowing(bool following);
    /// Shown while there are no lines.
    void setEmptyText(const QString& text);

    /// -1 while nothing is selected.
    int currentRow() const { return m_current; }
    /// The current row's message, if one line cannot show it.
    std::optional<QString> messageThatIsCut() const;
    QRect rowRect(int row) const;

    QSize sizeHint() const override;

signals:
    void followingChanged(bool following);
    void currentChanged();

protected:
    bool viewportEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    void addCommands();
    void noteInserted(int first, int count);
    void scrollTo(int top);
    void select(int row, bool extend);
    int rowAt(int y) const;
    int rowsInView() const;
    int topRow() const;

    LogModel& m_model;
    LogColumns m_columns; ///< As wide as what has been in view.
    QString m_emptyText;
    bool m_following = true;
    bool m_isScrollingItself = false;
    int m_anchor = -1;
    int m_current = -1;
};

} // namespace penstock
