#pragma once

#include "models/Request.h"
#include "views/widgets/Basics.h"

namespace penstock {

/// Says what a form would do as it stands, or why it cannot. Hidden until it is first asked.
class Preview : public QFrame {
public:
    struct Text {
        QString headline;
        QStringList lines;
    };

    explicit Preview(Backend& backend);

    /// `work` runs off the GUI thread once the user stops typing. Its error is shown in place of its text.
    void ask(std::function<Text(const Engine&)> work);
    void clear();

private:
    void tell(const Text& text, const QString& problem);

    Label* m_headline;
    Label* m_lines;
    Label* m_problem;
    std::function<Text(const Engine&)> m_work;
    QTimer m_pause;
    Request m_request;
};

} // namespace penstock
