#include "views/forms/Preview.h"

using namespace std::chrono_literals;

namespace penstock {

Preview::Preview(Backend& backend)
    : m_headline((new Label({}, Label::Role::Heading, "previewHeadline"))->wrapping())
    , m_lines((new Label({}, Label::Role::Body, "previewLines"))->wrapping())
    , m_problem((new Label({}, Label::Role::Problem, "previewProblem"))->wrapping())
    , m_request(backend)
{
    named(this, "preview", "Preview");
    QVBoxLayout* layout = column(this, 4);
    layout->setContentsMargins(12, 10, 12, 10);
    for (Label* label : {m_headline, m_lines, m_problem})
        layout->addWidget(label);
    m_pause.setSingleShot(true);
    m_pause.setInterval(120ms);
    connect(&m_pause, &QTimer::timeout, this, [this] {
        m_request.run(
            m_work, [this](const Text& text) { tell(text, {}); },
            [this](const QString& problem) { tell({}, problem); });
    });
    hide();
}

void Preview::ask(std::function<Text(const Engine&)> work)
{
    m_work = std::move(work);
    m_request.cancel();
    m_pause.start();
}

void Preview::clear()
{
    m_pause.stop();
    m_request.cancel();
    hide();
}

void Preview::tell(const Text& text, const QString& problem)
{
    m_headline->setText(text.headline);
    m_lines->setText(text.lines.join('\n'));
    m_problem->setText(problem);
    for (Label* label : {m_headline, m_lines, m_problem})
        label->setHidden(label->text().isEmpty());
    show();
}

} // namespace penstock
