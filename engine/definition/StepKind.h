#pragma once

#include "engine/definition/Workflow.h"
#include "engine/definition/Yaml.h"

namespace penstock {

struct StepContext;

/// A step's rows, or an input `ID.LAYER`, named by a setting.
struct TableReference {
    QString name;
    Location where;
};

/// What a step reads and gives, so that a workflow can be checked without running it.
struct StepOutline {
    std::vector<SqlText> queries;
    std::vector<TableReference> tables;
    Schema columns; ///< Those whose types its settings give.
    QStringList counters;
    bool hasRows = false;
    bool alwaysFails = false;
};

/// What one step does: its kind's settings, read and checked.
class StepAction {
public:
    virtual ~StepAction() = default;

    virtual StepOutline outline() const = 0;
    /// Throws Canceled, or any other Error to fail the step.
    virtual void run(StepContext& context) const = 0;
};

/// Reads a package's definitions, and no file outside it.
class PackageTexts {
public:
    explicit PackageTexts(const QString& folder);

    /// Throws Invalid.
    QString read(const QString& relativePath);

private:
    QString m_folder;
    qint64 m_charactersRead = 0;
};

/// How one kind of step is written.
struct StepKind {
    QString name;
    QStringList keys; ///< A step is of this kind if it has one of these.
    QStringList settings; ///< Its other keys.
    /// Throws Invalid.
    std::shared_ptr<const StepAction> (*read)(const YamlValue& step, PackageTexts& package);
};

/// A StepKind's `read`, for an action that is made from the step's keys alone.
template <typename Action>
std::shared_ptr<const StepAction> readStepAction(const YamlValue& step, PackageTexts&)
{
    return std::make_shared<Action>(step);
}

/// SQL that is written in the YAML file.
SqlText readSqlText(const YamlValue& value);

} // namespace penstock
