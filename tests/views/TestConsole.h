#pragma once

#include "engine/control/Worker.h"
#include "tests/support/TestEngine.h"
#include "views/window/MainWindow.h"

namespace penstock::test {

/// The console's window on a workspace of its own, used as a person would use it. Widgets are named by their
/// objectName, and only those in view count: the topmost dialog's if one is open, else the window's.
/// All but `text` and `shows` wait for their widget, and end the test program if it does not come.
class TestConsole : public TestEngine {
public:
    static constexpr int patienceMs = 30'000;

    explicit TestConsole(std::shared_ptr<const Clock> clock = std::make_shared<Clock>(),
                         Worker::Role role = Worker::Role::Scheduler);

    /// Waits until it is in view and enabled.
    template <typename Widget = QWidget>
    Widget* find(const QString& name)
    {
        return &dynamic_cast<Widget&>(*usable(name));
    }
    bool shows(const QString& name) { return inView(name) != nullptr; }
    /// What a label, badge, button, editor or list of choices says now; empty if it is not in view. A table has `|`
    /// between cells and a line for each row.
    QString text(const QString& name);

    void click(const QString& name);
    /// Opens the menu of a MenuButton and clicks one of its actions.
    void pick(const QString& button, const QString& action);
    /// Replaces an editor's text, key by key.
    void type(const QString& name, const QString& text);
    /// Picks the option that starts with `start` from a drop-down list, or that tab.
    void choose(const QString& name, const QString& start);
    /// Clicks the first cell of a table or tree that has `part` in it.
    void clickCell(const QString& name, const QString& part);
    /// Answers the open file dialog.
    void chooseFile(const QString& path);
    /// Confirms the open dialog, and waits for it to close.
    void confirm();

    /// Saves the window and its dialog as NAME.png in the folder that PENSTOCK_SCREENSHOTS names, if that is set.
    void screenshot(const QString& name);

    Worker worker;
    Backend backend{engine};
    Navigator navigator;
    MainWindow window{{backend, navigator}, worker};

private:
    QWidget* front();
    QWidget* inView(const QString& name);
    QWidget* usable(const QString& name);
    void waitFor(const QString& what, const std::function<bool()>& condition);
};

} // namespace penstock::test

/// Waits until the text of the widget has `part` in it.
#define AWAIT_TEXT(console, name, part)                                                                                \
    QVERIFY2(                                                                                                          \
        QTest::qWaitFor([&] { return (console).text(name).contains(part); }, penstock::test::TestConsole::patienceMs), \
        qPrintable((console).text(name)))
