#pragma once

#include "engine/control/Templates.h"
#include "views/forms/FormDialog.h"

class QSpinBox;

namespace penstock {

/// Opens a file dialog without waiting in it.
enum class Pick { File, Files, Folder, NewFile };
void pickPaths(QWidget* parent, Pick kind, const QString& title, const QString& nameFilter,
               std::function<void(const QStringList&)> onPicked);
/// A button that puts the path that the user picks into `target`.
QPushButton* makeBrowseButton(const QString& text, QLineEdit* target, Pick kind);
/// Two of those, for a package's folder or archive.
QWidget* makePackageButtons(QLineEdit* target);

/// A whole number, where 0 stands for "not set" and reads `unset`.
QSpinBox* makeOptionalNumber(const QString& objectName, const QString& unset, int highest);
std::optional<int> numberIn(const QSpinBox* box);

/// The path of a package, checked in the background as it is typed.
class PackageField : public Field {
public:
    struct Source {
        QString package;
        QString entryPoint;
    };

    /// `onChecked` gets the workflow, or nothing while the path is empty or wrong.
    PackageField(Backend& backend, std::function<void(const std::optional<WorkflowSummary>&)> onChecked);

    QString path() const { return m_path->text().trimmed(); }
    /// The path of a workflow file stands for its folder, with that entry point.
    Source source() const;
    void setEntryPoint(const QString& entryPoint);
    void setInputCatalogIds(const QStringList& ids);
    void setRequired() { m_isRequired = true; }

private:
    PackageField(Backend& backend, QLineEdit* path);
    void validate();

    QLineEdit* m_path;
    QString m_entryPoint = "pipeline.yaml";
    QStringList m_inputCatalogIds;
    QString m_fault;
    bool m_isRequired = false;
    std::function<void(const std::optional<WorkflowSummary>&)> m_onChecked;
    QTimer m_pause;
    Request m_validation;
};

/// A field for each parameter of a workflow.
class ParameterFields : public Form {
public:
    ParameterFields();

    /// What the user has typed for a name is kept.
    void setParameters(const Parameters& defaults, const RuntimeConfig& preset = {});
    /// Those that differ from their default.
    RuntimeConfig values() const;

private:
    Parameters m_defaults;
    RuntimeConfig m_typed;
    std::map<QString, QLineEdit*> m_editors;
};

/// Workers, units and profiles.
class ResourceFields : public Form {
public:
    ResourceFields();

    void setEnvironment(const Environment& environment);
    void setCluster(const ClusterConfiguration& cluster);
    ClusterConfiguration cluster() const;

private:
    QSpinBox* m_workers;
    QSpinBox* m_workerUnits;
    Choice* m_workerProfile;
    QSpinBox* m_supervisorUnits;
    Choice* m_supervisorProfile;
};

} // namespace penstock
