#pragma once

#include "views/window/ConsolePage.h"

namespace penstock {

/// The built-in examples, each with a button that runs it and opens its job.
class ExampleList : public QWidget {
public:
    explicit ExampleList(Console console);

private:
    void run(const QString& name);

    Console m_console;
    Label* m_problem;
    Request m_start;
};

/// A button that offers the examples in a dialog.
QPushButton* makeExamplesButton(Console console, QWidget* page);

} // namespace penstock
