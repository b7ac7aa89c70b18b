#pragma once

#include "models/Request.h"
#include "models/logs/LogLevelsModel.h"
#include "views/widgets/Basics.h"

#include <QStringListModel>

namespace penstock {

class Field;
class Table;

/// The card in which a version's log levels are seen and changed.
class LogLevelEditor : public Card {
    Q_OBJECT

public:
    explicit LogLevelEditor(Backend& backend);

    /// Edits that are not saved wait for the user to come back to their version.
    void setVersion(const VersionId& version);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QLayout* makeAddRow();
    void load();
    void offerLevels(int row);
    void remove(int row);
    void add();
    void save();
    void showState();

    VersionId m_version;
    std::map<VersionId, LevelChanges> m_unsaved;
    LogLevelsModel m_model;
    QStringListModel m_completions;
    Table* m_table;
    Label* m_unmatched;
    QLineEdit* m_name;
    Field* m_nameField = nullptr;
    Choice* m_level;
    Label* m_status;
    QPushButton* m_revert;
    QPushButton* m_save;
    Request m_classes, m_levels, m_saving;
};

} // namespace penstock
