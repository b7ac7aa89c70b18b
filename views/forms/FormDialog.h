#pragma once

#include "views/widgets/Field.h"
#include "views/window/ConsolePage.h"

#include <QDialog>
#include <QFormLayout>

class QProgressBar;
class QScrollArea;

namespace penstock {

/// Labelled fields, one under the other. The labels of all forms are equally wide, so that nested ones line up.
class Form : public QWidget {
public:
    Form();

    Field* addField(const QString& label, QWidget* editor, QWidget* beside = nullptr);
    Field* addField(const QString& label, Field* field);
    QLineEdit* addText(const QString& label, const QString& objectName, const QString& placeholder = {},
                       std::function<void(const QString&)> check = {});
    /// Takes the whole width.
    void addWide(QWidget* widget);
    void clear();

    static Field* fieldOf(QWidget* editor);

private:
    QFormLayout* m_layout;
};

/// A dialog that checks its fields, runs a use case, and stays open with all that was typed if that fails.
/// It deletes itself when it closes, which stops the work.
class FormDialog : public QDialog {
public:
    FormDialog(Console console, QWidget* parent, const QString& objectName, const QString& title, const QString& action,
               ButtonRole role = ButtonRole::Primary);

    Form* form() const { return m_form; }
    Label* addNote(const QString& text);
    /// A choice of the project that is to own the new thing.
    Choice* addProjectChoice();
    void setDismissText(const QString& text);
    /// A further way to go on, between the two usual buttons.
    void addButton(QPushButton* button);

    /// Called when the user confirms and no field has a problem.
    void onSubmit(std::function<void()> submit) { m_submit = std::move(submit); }

    /// Shows progress while `work` runs, then closes and calls `onDone` with its result. An error goes beside
    /// `blamed`, or else above the buttons.
    template <typename Work, typename OnDone>
    void perform(Work work, OnDone onDone, QWidget* blamed = nullptr)
    {
        setBusy(true);
        m_work.run(
            std::move(work),
            [this, onDone](const auto&... result) {
                accept();
                onDone(result...);
            },
            [this, blamed](const QString& message) { showError(message, blamed); });
    }

    /// As `perform`, for work that returns the Place to go to.
    template <typename Work>
    void performAndOpen(Work work, QWidget* blamed = nullptr)
    {
        perform(
            std::move(work), [this](const Place& place) { m_console.navigator.open(place); }, blamed);
    }

    void done(int result) override;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void showEvent(QShowEvent* event) override;

    Console m_console;

private:
    void submit();
    void setBusy(bool busy);
    void showError(const QString& message, QWidget* blamed);
    void fitContent();

    Form* m_form;
    QScrollArea* m_scroll;
    Label* m_problem;
    QProgressBar* m_progress;
    QPushButton* m_dismiss;
    QPushButton* m_confirm;
    QHBoxLayout* m_buttons;
    std::function<void()> m_submit;
    Request m_projects;
    Request m_work;
};

/// Asks before `remove` runs, saying what will be lost. A refusal is shown in the dialog.
void confirmDelete(
    Console console, QWidget* parent, const QString& what, const QString& loss,
    std::function<void(const Engine&)> remove, std::function<void()> onDone = [] {});

} // namespace penstock
