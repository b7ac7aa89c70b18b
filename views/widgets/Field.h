#pragma once

#include "views/widgets/Basics.h"

namespace penstock {

/// An editor with its problem, if it has one, right under it.
class Field : public QWidget {
    Q_OBJECT

public:
    /// `beside`, such as a Browse button, goes to the editor's right. The problem's label is named after the editor:
    /// `nameProblem` for `name`.
    explicit Field(QWidget* editor, QWidget* beside = nullptr);

    QWidget* editor() const { return m_editor; }

    /// `check` throws an Error for what is wrong. It runs as the user types, so it must not wait for anything.
    void setCheck(std::function<void()> check);
    /// Runs the check and shows its problem. Returns whether there is none.
    bool check();
    /// An empty text clears it. So does the user's next edit.
    void setProblem(const QString& problem);

private:
    QWidget* m_editor;
    Label* m_problem;
    std::function<void()> m_check;
};

} // namespace penstock
