#include "tests/views/TestConsole.h"

#include <QApplication>
#include <QCheckBox>
#include <QMenu>
#include <QScreen>
#include <QScrollArea>
#include <QTabWidget>

namespace penstock::test {
namespace {

QString textOfRows(const QAbstractItemModel& model, const QModelIndex& parent = {})
{
    constexpr int mostRows = 200;
    QStringList lines;
    for (int line = 0; line < std::min(mostRows, model.rowCount(parent)); ++line) {
        QStringList cells;
        for (int section = 0; model.hasIndex(line, section, parent); ++section)
            cells << model.index(line, section, parent).data().toString();
        lines << cells.join('|');
        if (const QModelIndex first = model.index(line, 0, parent); model.hasChildren(first))
            lines << textOfRows(model, first);
    }
    return lines.join('\n');
}

QModelIndex cellWith(const QAbstractItemModel& model, const QString& part)
{
    for (int section = 0; model.hasIndex(0, section); ++section) {
        const auto found =
            model.match(model.index(0, section), Qt::DisplayRole, part, 1, Qt::MatchContains | Qt::MatchRecursive);
        if (!found.isEmpty())
            return found.first();
    }
    return {};
}

} // namespace

TestConsole::TestConsole(std::shared_ptr<const Clock> clock, Worker::Role role)
    : TestEngine(std::move(clock))
    , worker(engine, role)
{
    window.present({});
    waitFor("the window", [this] { return QTest::qWaitForWindowExposed(&window); });
}

QWidget* TestConsole::front()
{
    QWidget* dialog = QApplication::activeModalWidget();
    return dialog ? dialog : &window;
}

QWidget* TestConsole::inView(const QString& name)
{
    QWidgetList candidates = front()->findChildren<QWidget*>(name);
    if (front()->objectName() == name)
        candidates.prepend(front());
    const auto found = std::ranges::find_if(candidates, &QWidget::isVisible);
    return found == candidates.end() ? nullptr : *found;
}

QWidget* TestConsole::usable(const QString& name)
{
    waitFor(name, [&] { return inView(name) && inView(name)->isEnabled(); });
    QWidget* widget = inView(name);
    // A widget that has just come has no place or size yet.
    QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
    for (QWidget* outer = widget->parentWidget(); outer; outer = outer->parentWidget()) {
        if (auto* scroll = qobject_cast<QScrollArea*>(outer))
            scroll->ensureWidgetVisible(widget);
    }
    return widget;
}

void TestConsole::waitFor(const QString& what, const std::function<bool()>& condition)
{
    if (QTest::qWaitFor(condition, patienceMs))
        return;
    screenshot("timeout");
    QStringList labels;
    for (const QLabel* label : front()->findChildren<QLabel*>()) {
        if (label->isVisible())
            labels << label->text();
    }
    qWarning().noquote() << phrase("Waited in vain for {}. In view: {}", what, labels.join(" | "));
    throw Failed("Waited in vain for " + what);
}

QString TestConsole::text(const QString& name)
{
    const QWidget* widget = inView(name);
    if (!widget)
        return {};
    if (const auto* view = qobject_cast<const QAbstractItemView*>(widget))
        return textOfRows(*view->model());
    for (const char* property : {"currentText", "plainText", "text"}) {
        if (const QVariant value = widget->property(property); value.isValid())
            return value.toString();
    }
    return widget->accessibleName();
}

void TestConsole::click(const QString& name)
{
    QWidget* widget = find(name);
    const QPoint centre = widget->rect().center();
    QTest::mouseClick(widget, Qt::LeftButton, {}, qobject_cast<QCheckBox*>(widget) ? QPoint(8, centre.y()) : centre);
}

void TestConsole::pick(const QString& button, const QString& action)
{
    auto* menu = find(button)->findChild<QMenu*>();
    auto* wanted = menu->findChild<QAction*>(action);
    waitFor(action, [&] { return wanted && wanted->isVisible() && wanted->isEnabled(); });
    click(button);
    QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(wanted).center());
}

void TestConsole::type(const QString& name, const QString& text)
{
    QWidget* editor = find(name);
    editor->setFocus();
    QTest::keyClick(editor, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClick(editor, Qt::Key_Delete);
    for (const QChar letter : text)
        QTest::sendKeyEvent(QTest::Click, editor, letter == '\n' ? Qt::Key_Return : Qt::Key_unknown, letter, {});
}

void TestConsole::choose(const QString& name, const QString& start)
{
    if (const auto* tabs = qobject_cast<QTabWidget*>(find(name))) {
        int tab = 0;
        waitFor("the tab " + start, [&] {
            while (tab < tabs->count() && !tabs->tabText(tab).startsWith(start))
                ++tab;
            return tab < tabs->count();
        });
        return QTest::mouseClick(tabs->tabBar(), Qt::LeftButton, {}, tabs->tabBar()->tabRect(tab).center());
    }
    const auto option = [&] { return find<QComboBox>(name)->findText(start, Qt::MatchStartsWith); };
    waitFor(phrase("{} in {}", start, name), [&] { return option() >= 0; });
    auto* choice = find<QComboBox>(name);
    const int wanted = option();
    for (int steps = wanted - choice->currentIndex(); steps != 0; steps += steps > 0 ? -1 : 1)
        QTest::keyClick(choice, steps > 0 ? Qt::Key_Down : Qt::Key_Up);
}

void TestConsole::clickCell(const QString& name, const QString& part)
{
    auto* view = find<QAbstractItemView>(name);
    waitFor(phrase("{} in {}", part, name), [&] { return cellWith(*view->model(), part).isValid(); });
    const QModelIndex cell = cellWith(*view->model(), part);
    view->scrollTo(cell);
    QTest::mouseClick(view->viewport(), Qt::LeftButton, {}, view->visualRect(cell).center());
}

void TestConsole::chooseFile(const QString& path)
{
    auto* name = find<QLineEdit>("fileNameEdit");
    name->setText(path);
    QTest::keyClick(name, Qt::Key_Return);
}

void TestConsole::confirm()
{
    const QPointer<QWidget> dialog = find("confirm")->window();
    click("confirm");
    waitFor("the dialog to close", [&] { return !dialog || dialog->isHidden(); });
}

void TestConsole::screenshot(const QString& name)
{
    const QString folder = qEnvironmentVariable("PENSTOCK_SCREENSHOTS");
    if (folder.isEmpty())
        return;
    constexpr int timeToSettleMs = 400;
    QTest::qWait(timeToSettleMs);
    const QRect area = window.geometry();
    window.screen()->grabWindow(0, area.x(), area.y(), area.width(), area.height()).save(folder + '/' + name + ".png");
}

} // namespace penstock::test
