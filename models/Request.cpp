#include "models/Request.h"

namespace penstock {

struct Request::Question {
    Task task;
    OnError onError;
    std::stop_source stop;
    bool busy = false;
    bool askAgain = false;
};

Request::Request(Backend& backend)
    : m_backend(backend)
{
}

Request::~Request()
{
    cancel();
}

void Request::ask(Task task, OnError onError)
{
    cancel();
    if (!onError)
        onError = [backend = &m_backend](const QString& message) { emit backend->failed(message); };
    m_question = std::make_shared<Question>();
    m_question->task = std::move(task);
    m_question->onError = std::move(onError);
    start(m_backend, m_question);
}

void Request::repeat()
{
    if (isBusy())
        m_question->askAgain = true;
    else if (m_question)
        start(m_backend, m_question);
}

void Request::cancel()
{
    if (const auto question = std::exchange(m_question, nullptr))
        question->stop.request_stop();
}

bool Request::isBusy() const
{
    return m_question && m_question->busy;
}

void Request::start(Backend& backend, const std::shared_ptr<Question>& question)
{
    question->busy = true;
    backend.m_threads.start([&backend, question] {
        Reply reply;
        try {
            reply = question->task(backend.m_engine, question->stop.get_token());
        } catch (const std::exception& error) {
            reply = [question, message = QString::fromUtf8(error.what())] { question->onError(message); };
        }
        auto deliver = [&backend, question, reply = std::move(reply)] {
            if (question->stop.stop_requested())
                return;
            question->busy = false;
            if (std::exchange(question->askAgain, false))
                start(backend, question);
            reply();
        };
        QMetaObject::invokeMethod(&backend, std::move(deliver), Qt::QueuedConnection);
    });
}

} // namespace penstock
