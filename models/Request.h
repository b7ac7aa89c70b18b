#pragma once

#include "models/Backend.h"

#include <functional>
#include <stop_token>

namespace penstock {

/// Runs a use case off the GUI thread and hands its result or error back on it. Keep one as a member for each
/// question: an answer is dropped once a newer question was asked, or the Request is gone.
class Request {
public:
    using OnError = std::function<void(const QString& message)>;

    explicit Request(Backend& backend);
    ~Request();
    Q_DISABLE_COPY_MOVE(Request)

    /// `work` takes `const Engine&`, and a `std::stop_token` if it can be stopped. It runs on another thread, so it
    /// captures values only. `onResult` takes what it returns. Without `onError`, errors go to `Backend::failed`.
    template <typename Work, typename OnResult>
    void run(Work work, OnResult onResult, OnError onError = {})
    {
        const auto perform = [work = std::move(work)](const Engine& engine, [[maybe_unused]] std::stop_token stop) {
            if constexpr (std::is_invocable_v<const Work&, const Engine&, std::stop_token>)
                return work(engine, std::move(stop));
            else
                return work(engine);
        };
        ask(
            [perform, onResult = std::move(onResult)](const Engine& engine, std::stop_token stop) -> Reply {
                if constexpr (std::is_void_v<decltype(perform(engine, stop))>) {
                    perform(engine, std::move(stop));
                    return onResult;
                } else {
                    return [onResult, result = perform(engine, std::move(stop))] { onResult(result); };
                }
            },
            std::move(onError));
    }

    /// Asks the last question again. An answer that is on its way still arrives, so a slow query is never starved.
    void repeat();
    /// Stops the work, drops its answer and forgets the question.
    void cancel();
    bool isBusy() const;

private:
    using Reply = std::function<void()>;
    using Task = std::function<Reply(const Engine&, std::stop_token)>;
    struct Question;

    void ask(Task task, OnError onError);
    static void start(Backend& backend, const std::shared_ptr<Question>& question);

    Backend& m_backend;
    std::shared_ptr<Question> m_question;
};

} // namespace penstock
