#include "views/widgets/Field.h"

#include <QPlainTextEdit>
#include <QStyle>

namespace penstock {

Field::Field(QWidget* editor, QWidget* beside)
    : m_editor(editor)
    , m_problem((new Label({}, Label::Role::Problem, editor->objectName() + "Problem"))->wrapping())
{
    QHBoxLayout* line = row({editor});
    line->setStretch(0, 1);
    if (beside)
        line->addWidget(beside, 0, Qt::AlignTop);
    QVBoxLayout* layout = column(this, 3);
    layout->addLayout(line);
    layout->addWidget(m_problem);
    m_problem->hide();
    setFocusProxy(editor);

    if (auto* text = qobject_cast<QLineEdit*>(editor))
        connect(text, &QLineEdit::textChanged, this, &Field::check);
    else if (auto* lines = qobject_cast<QPlainTextEdit*>(editor))
        connect(lines, &QPlainTextEdit::textChanged, this, &Field::check);
    else if (auto* choice = qobject_cast<QComboBox*>(editor))
        connect(choice, &QComboBox::currentIndexChanged, this, &Field::check);
}

void Field::setCheck(std::function<void()> check)
{
    m_check = std::move(check);
}

bool Field::check()
{
    try {
        if (m_check)
            m_check();
    } catch (const Error& error) {
        setProblem(error.message());
        return false;
    }
    setProblem({});
    return true;
}

void Field::setProblem(const QString& problem)
{
    m_problem->setText(problem);
    m_problem->setHidden(problem.isEmpty());
    m_editor->setAccessibleDescription(problem);
    m_editor->setProperty("invalid", !problem.isEmpty());
    m_editor->style()->polish(m_editor);
}

} // namespace penstock
