#pragma once

#include "engine/control/Templates.h"
#include "views/window/BrowserPage.h"

class QPlainTextEdit;

namespace penstock {

/// Templates, with the files of their packages and the versions that use them.
class TemplatesPage : public BrowserPage {
public:
    explicit TemplatesPage(Console console);

private:
    struct Selected;

    void select(const QModelIndex& index) override;
    void display(const Selected& selected);
    void showFile();
    void remove();

    Template m_template;
    Label* m_title;
    Label* m_description;
    RowsModel* m_facts;
    RowsModel* m_uses;
    RowsModel* m_files;
    Table* m_fileTable;
    QPlainTextEdit* m_text;
    Request m_fileText;
};

} // namespace penstock
