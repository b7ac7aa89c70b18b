#include "views/forms/FormDialog.h"

#include "engine/control/Projects.h"

#include <QEvent>
#include <QProgressBar>
#include <QScrollArea>

namespace penstock {
namespace {

constexpr int formLabelWidth = 140;
constexpr int dialogWidth = 640;

/// Tab goes through the fields as they are laid out, also those that were added late.
void chainTabs(const QLayout* layout, QWidget*& previous)
{
    for (int index = 0; index < layout->count(); ++index) {
        QLayoutItem* item = layout->itemAt(index);
        QWidget* widget = item->widget();
        if (widget && (widget->focusPolicy() & Qt::TabFocus))
            QWidget::setTabOrder(std::exchange(previous, widget), widget);
        else if (const QLayout* inner = widget ? widget->layout() : item->layout())
            chainTabs(inner, previous);
    }
}

} // namespace

Form::Form()
    : m_layout(new QFormLayout(this))
{
    m_layout->setContentsMargins({});
    m_layout->setSpacing(itemGap);
    m_layout->setLabelAlignment(Qt::AlignLeft | Qt::AlignTop);
}

Field* Form::addField(const QString& label, QWidget* editor, QWidget* beside)
{
    return addField(label, new Field(editor, beside));
}

Field* Form::addField(const QString& label, Field* field)
{
    field->editor()->setAccessibleName(label);
    auto* name = new Label(label, Label::Role::Muted);
    name->setFixedSize(formLabelWidth, 30);
    m_layout->addRow(name, field);
    show();
    return field;
}

QLineEdit* Form::addText(const QString& label, const QString& objectName, const QString& placeholder,
                         std::function<void(const QString&)> check)
{
    auto* text = new QLineEdit;
    text->setObjectName(objectName);
    text->setPlaceholderText(placeholder);
    Field* field = addField(label, text);
    if (check)
        field->setCheck([text, check = std::move(check)] { check(text->text()); });
    return text;
}

void Form::addWide(QWidget* widget)
{
    m_layout->addRow(widget);
}

void Form::clear()
{
    while (m_layout->rowCount() > 0)
        m_layout->removeRow(0);
    hide();
}

Field* Form::fieldOf(QWidget* editor)
{
    return qobject_cast<Field*>(editor->parentWidget());
}

FormDialog::FormDialog(Console console, QWidget* parent, const QString& objectName, const QString& title,
                       const QString& action, ButtonRole role)
    : QDialog(parent->window())
    , m_console(console)
    , m_form(new Form)
    , m_scroll(new QScrollArea)
    , m_problem((new Label({}, Label::Role::Problem, "dialogProblem"))->wrapping())
    , m_progress(named(new QProgressBar, "progress", "Working"))
    , m_dismiss(makeButton("Cancel", "dismiss", this, [this] { reject(); }))
    , m_confirm(makeButton(
          action, "confirm", this, [this] { submit(); }, role))
    , m_buttons(row({m_progress, nullptr, m_dismiss, m_confirm}))
    , m_projects(console.backend)
    , m_work(console.backend)
{
    named(this, objectName, title);
    setWindowTitle(title);
    setAttribute(Qt::WA_DeleteOnClose);
    m_form->setObjectName("content");
    m_scroll->setWidget(m_form);
    m_scroll->setWidgetResizable(true);
    m_scroll->setFocusPolicy(Qt::NoFocus);
    m_scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_scroll->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_form->installEventFilter(this);
    m_progress->setRange(0, 0);
    m_progress->setTextVisible(false);
    m_confirm->setHidden(action.isEmpty());
    // Enter must not destroy anything.
    (role == ButtonRole::Danger ? m_dismiss : m_confirm)->setDefault(true);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(20, 18, 20, 18);
    layout->setSpacing(cardGap);
    layout->addWidget(new Label(title, Label::Role::Subtitle));
    layout->addWidget(m_scroll, 1);
    layout->addWidget(m_problem);
    layout->addLayout(m_buttons);
    m_problem->hide();
    m_progress->hide();
    resize(dialogWidth, 200);
}

Label* FormDialog::addNote(const QString& text)
{
    Label* note = (new Label(text, Label::Role::Body, "note"))->wrapping();
    m_form->addWide(note);
    return note;
}

Choice* FormDialog::addProjectChoice()
{
    const QString current = m_console.navigator.project().text();
    auto* choice = new Choice("project", {}, {{current, current}});
    m_form->addField("Project", choice);
    m_projects.run([](const Engine& engine) { return Projects(engine).list(); },
                   [choice](const std::vector<Project>& projects) {
                       std::vector<Choice::Option> options;
                       for (const Project& project : projects)
                           options.push_back({project.id.text(), project.name});
                       choice->setOptions(options);
                   });
    return choice;
}

void FormDialog::setDismissText(const QString& text)
{
    m_dismiss->setText(text);
}

void FormDialog::addButton(QPushButton* button)
{
    m_buttons->insertWidget(m_buttons->indexOf(m_confirm), button);
}

void FormDialog::done(int result)
{
    m_work.cancel();
    QDialog::done(result);
}

void FormDialog::submit()
{
    Field* firstWrong = nullptr;
    for (Field* field : m_form->findChildren<Field*>()) {
        if (field->isVisibleTo(this) && field->editor()->isEnabled() && !field->check() && !firstWrong)
            firstWrong = field;
    }
    if (!firstWrong)
        return m_submit();
    firstWrong->setFocus();
    m_scroll->ensureWidgetVisible(firstWrong);
}

void FormDialog::setBusy(bool busy)
{
    m_problem->hide();
    m_progress->setVisible(busy);
    m_confirm->setEnabled(!busy);
}

void FormDialog::showError(const QString& message, QWidget* blamed)
{
    setBusy(false);
    if (blamed) {
        Form::fieldOf(blamed)->setProblem(message);
        blamed->setFocus();
    } else {
        m_problem->setText(message);
        m_problem->show();
        fitContent();
    }
}

bool FormDialog::eventFilter(QObject* watched, QEvent* event)
{
    if (watched == m_form && event->type() == QEvent::LayoutRequest)
        fitContent();
    return false;
}

void FormDialog::showEvent(QShowEvent* event)
{
    fitContent();
    move(parentWidget()->geometry().center().x() - width() / 2, parentWidget()->geometry().top() + 40);
    m_scroll->setFocus();
    focusNextChild();
    QDialog::showEvent(event);
}

void FormDialog::fitContent()
{
    QWidget* previous = m_scroll;
    chainTabs(m_form->layout(), previous);
    chainTabs(m_buttons, previous);

    const QMargins margins = layout()->contentsMargins();
    const auto heightOf = [](const QLayout* inner, int room) {
        return inner->hasHeightForWidth() ? inner->totalHeightForWidth(room) : inner->totalSizeHint().height();
    };
    const int wanted =
        heightOf(layout(), width()) + heightOf(m_form->layout(), width() - margins.left() - margins.right());
    resize(width(), std::min(wanted + 2, parentWidget()->height() - 70));
}

void confirmDelete(Console console, QWidget* parent, const QString& what, const QString& loss,
                   std::function<void(const Engine&)> remove, std::function<void()> onDone)
{
    auto* dialog =
        new FormDialog(console, parent, "confirmDelete", phrase("Delete {}?", what), "Delete", ButtonRole::Danger);
    dialog->addNote(loss);
    dialog->onSubmit(
        [dialog, remove = std::move(remove), onDone = std::move(onDone)] { dialog->perform(remove, onDone); });
    dialog->open();
}

} // namespace penstock
