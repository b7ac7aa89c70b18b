#pragma once

#include "engine/core/Catalog.h"
#include "views/forms/Fields.h"

class QCheckBox;
class QPlainTextEdit;

namespace penstock {

/// Brings users' files into a catalog: copied into a table layer, or linked to be read in place.
class AddFilesDialog : public FormDialog {
public:
    AddFilesDialog(Console console, QWidget* parent, Catalog catalog, LayerKind kind);

private:
    void addReadSettings();
    void suggestLayer();
    QStringList files() const;
    ReadSettings settings() const;
    void add();

    Catalog m_catalog;
    QPlainTextEdit* m_files;
    QLineEdit* m_layer = nullptr;
    Choice* m_format;
    QCheckBox* m_append = nullptr; ///< Only where files are put.
    QLineEdit* m_columns = nullptr;
    QLineEdit* m_nullText = nullptr;
    QSpinBox* m_skip = nullptr;
    std::vector<std::pair<QString ReadSettings::*, QLineEdit*>> m_texts;
};

} // namespace penstock
