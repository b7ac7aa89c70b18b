#include "engine/definition/Parameters.h"
#include "engine/definition/StepKind.h"
#include "engine/definition/TableSettings.h"
#include "engine/query/SqlOutline.h"
#include "engine/workflow/LoadWorkflow.h"
#include "engine/workflow/StepOrder.h"

#include <QHash>
#include <QSet>

namespace penstock {
namespace {

QString whyUnreadable(Precedence order)
{
    switch (order) {
    case Precedence::MaybeSkipped:
        return "it may have been skipped. Read it inside the same branch, or move it out of the \"if\"";
    case Precedence::Same:
        return "a step cannot read itself";
    case Precedence::Later:
        return "it runs later. Move it up";
    case Precedence::ParallelBranch:
        return "it is in another branch of the fork. Read it after the fork, or move it before";
    case Precedence::OtherOutcome:
        return "it is in the other branch of the \"if\", so it is skipped";
    case Precedence::Done:
        break;
    }
    return {};
}

/// Whether the query can be described here, with no table to know and no file to open.
bool readsNothing(const SqlOutline& outline)
{
    return outline.tables.empty() && outline.tableFunctions.empty();
}

class WorkflowChecker {
public:
    WorkflowChecker(const Workflow& workflow, const QStringList& inputCatalogIds)
        : m_workflow(workflow)
        , m_nodes(placeNodes(workflow.steps))
        , m_parameters(builtInParameters({}, {}))
        , m_catalogIds(inputCatalogIdsOf(workflow) + inputCatalogIds)
    {
        m_parameters.insert(workflow.parameters.begin(), workflow.parameters.end());
        for (const QString& id : std::as_const(m_catalogIds)) {
            checkInputCatalogId(id);
            m_layers.insert(id.toCaseFolded(), {});
        }
        for (const Input& input : workflow.inputs) {
            m_layers[input.catalogId.toCaseFolded()] << input.layer;
            m_inputTables << input.catalogId + '.' + input.layer;
        }
        for (const PlacedNode& placed : m_nodes) {
            if (const auto* step = std::get_if<Step>(placed.node)) {
                m_steps.insert(step->name.toCaseFolded(), &placed);
                m_stepNames << step->name;
            }
        }
    }

    QStringList check()
    {
        for (const Input& input : m_workflow.inputs)
            checkTypes(input.settings.columns, input.where);
        for (const PlacedNode& placed : m_nodes) {
            if (const auto* step = std::get_if<Step>(placed.node))
                checkStep(*step, placed);
            else
                checkCondition(std::get<Condition>(*placed.node).test, placed.place);
        }
        m_inputsRead.removeDuplicates();
        return m_inputsRead;
    }

private:
    void checkStep(const Step& step, const PlacedNode& placed)
    {
        const StepOutline outline = step.action->outline();
        for (const SqlText& query : outline.queries)
            checkSql(query, query.text, placed.place);
        for (const auto& [name, where] : outline.tables)
            checkTable(name.section('.', 0, -2), name.section('.', -1), where, placed.place);
        checkTypes(outline.columns, step.where);
        if (step.output)
            checkWriter(step, placed);
        for (const CustomMetric& metric : step.metrics)
            checkMetric(metric, placed);
    }

    void checkMetric(const CustomMetric& metric, const PlacedNode& placed)
    {
        checkSql(metric.query, metric.query.text, {placed.place.turns, placed.place.order, true});
        const PlacedNode* earlier = std::exchange(m_lastMeasurers[metric.name], &placed);
        if (earlier && precedence(earlier->place, placed.place) != Precedence::OtherOutcome) {
            const Step& other = std::get<Step>(*earlier->node);
            throw Invalid(metric.query.where,
                          phrase("The step {} (line {}) has a metric named {} too. Choose another name.", other.name,
                                 other.where.line, metric.name));
        }
    }

    /// In the order of the file, writers exclude each other if each excludes the one before it.
    void checkWriter(const Step& step, const PlacedNode& placed)
    {
        const PlacedNode* earlier = std::exchange(m_lastWriters[step.output->layer.toCaseFolded()], &placed);
        if (!earlier || precedence(earlier->place, placed.place) == Precedence::OtherOutcome)
            return;
        const Step& other = std::get<Step>(*earlier->node);
        throw Invalid(step.where,
                      phrase("The steps {} (line {}) and {} could both write the layer {} in one job. Write another "
                             "layer, or join their rows in one step.",
                             other.name, other.where.line, step.name, step.output->layer));
    }

    void checkCondition(const SqlText& test, const TreePlace& place)
    {
        const QString query = "select " + subquery(test.text);
        const SqlOutline outline = checkSql(test, query, place);
        if (outline.outerColumns.empty() && readsNothing(outline))
            checkBareCondition(query, test.where);
        for (const SqlName& counter : outline.outerColumns) {
            const Location where = test.placeOf(counter.line);
            if (!m_steps.contains(counter.qualifier.toCaseFolded())) {
                throw Invalid(
                    where,
                    phrase("There is no step {}.{}", counter.qualifier, didYouMean(counter.qualifier, m_stepNames)));
            }
            const Step& step = finishedStep(counter.qualifier, where, place);
            const QStringList counters = step.action->outline().counters;
            if (!counters.contains(counter.name, Qt::CaseInsensitive)) {
                throw Invalid(where,
                              phrase("The step {} has no counter {}.{} It has {}.", step.name, counter.name,
                                     didYouMean(counter.name, counters),
                                     counters.isEmpty() ? "none" : listed(counters)));
            }
        }
    }

    /// Finds a counter without its step, or a parameter without its `$`.
    void checkBareCondition(const QString& query, const Location& where)
    {
        try {
            connection().describe(query, m_parameters);
        } catch (const QueryFailed& error) {
            throw Invalid(where,
                          phrase("A condition reads STEP.COUNTER, $PARAMETER and subqueries. {}", error.message()));
        }
    }

    SqlOutline checkSql(const SqlText& sql, const QString& query, const TreePlace& place)
    {
        SqlOutline outline;
        try {
            outline = outlineSql(connection(), query);
        } catch (const SqlSyntaxError& error) {
            throw Invalid(sql.placeOf(std::min(error.line, lastLineOf(sql.text))),
                          error.message() + adviceOnHyphens(query));
        }
        for (const SqlName& table : outline.tables)
            checkTable(table.qualifier, table.name, sql.placeOf(table.line), place);
        for (const SqlName& parameter : outline.parameters) {
            if (m_parameters.contains(parameter.name))
                continue;
            const QString nearest = didYouMean(parameter.name, parameterNames(m_parameters));
            throw Invalid(sql.placeOf(parameter.line),
                          phrase("There is no parameter ${}.{}", parameter.name,
                                 nearest.isEmpty() ? " Give it a default under \"parameters\"." : nearest));
        }
        return outline;
    }

    /// A fault at the end of the SQL belongs to its last line that holds any.
    static int lastLineOf(QStringView sql)
    {
        return static_cast<int>(QStringView(sql.begin(), sql.trimmed().end()).count(u'\n')) + 1;
    }

    QString adviceOnHyphens(const QString& query) const
    {
        for (const QString& name : m_catalogIds + m_inputTables + m_stepNames) {
            const QString part = name.section('.', -1);
            if (part.contains('-') && query.count(part) > query.count(quotedName(part)))
                return phrase(" In SQL, a name with a hyphen needs double quotes: {}.", quotedName(part));
        }
        return {};
    }

    void checkTable(const QString& qualifier, const QString& name, const Location& where, const TreePlace& place)
    {
        if (!qualifier.isEmpty()) {
            m_inputsRead << qualifier + '.' + name;
            checkInputTable(qualifier, name, where);
            return;
        }
        if (!m_steps.contains(name.toCaseFolded()))
            throw Invalid(where, phrase("There is no table {}.{}", name, adviceOnTable(name)));
        const Step& step = finishedStep(name, where, place);
        if (!step.action->outline().hasRows)
            throw Invalid(where, phrase("{} is a {} step, which has no rows to read.", step.name, step.kind));
    }

    void checkInputTable(const QString& id, const QString& layer, const Location& where) const
    {
        const QString table = id + '.' + layer;
        const auto layers = m_layers.find(id.toCaseFolded());
        if (layers == m_layers.end()) {
            const QString nearest = didYouMean(id, m_catalogIds);
            throw Invalid(where,
                          phrase("There is no table {}, since {} is not an input catalog ID.{}", table, id,
                                 nearest.isEmpty() ? " Declare the table under \"inputs\"." : nearest));
        }
        if (layers->contains(layer, Qt::CaseInsensitive))
            return;
        if (const auto nearest = nearestName(layer, *layers)) {
            throw Invalid(where,
                          phrase("There is no table {}. Did you mean {}.{}? If not, declare it under \"inputs\".",
                                 table, id, *nearest));
        }
    }

    QString adviceOnTable(const QString& name) const
    {
        for (const QString& table : m_inputTables) {
            if (table.section('.', -1).compare(name, Qt::CaseInsensitive) == 0)
                return phrase(" Did you mean {}?", table);
        }
        if (const PlacedNode* writer = m_lastWriters.value(name.toCaseFolded()))
            return phrase(" That is a layer; its new rows are the table {}.", std::get<Step>(*writer->node).name);
        const QString nearest = didYouMean(name, m_stepNames + m_inputTables);
        return nearest.isEmpty() ? " A table is an earlier step, or ID.LAYER from \"inputs\"." : nearest;
    }

    const Step& finishedStep(const QString& name, const Location& where, const TreePlace& place) const
    {
        const PlacedNode& placed = *m_steps.value(name.toCaseFolded());
        const Step& step = std::get<Step>(*placed.node);
        if (const Precedence order = precedence(placed.place, place); order != Precedence::Done)
            throw Invalid(where, phrase("The step {} cannot be read here: {}.", step.name, whyUnreadable(order)));
        return step;
    }

    void checkTypes(const Schema& columns, const Location& where)
    {
        for (const auto& [name, type] : columns) {
            if (!m_knownTypes.contains(type) && !isType(type)) {
                const QStringList usual{"varchar", "integer", "bigint", "double",
                                        "decimal", "boolean", "date",   "timestamp"};
                throw Invalid(where,
                              phrase("\"{}\", given for the column {}, is not a SQL type.{}", type, name,
                                     didYouMean(type, usual)));
            }
            m_knownTypes.insert(type);
        }
    }

    bool isType(const QString& text)
    {
        const QString query = phrase("select cast(null as {})", text);
        try {
            return readsNothing(outlineSql(connection(), query)) && connection().describe(query).size() == 1;
        } catch (const Error&) {
            return false;
        }
    }

    DuckConnection& connection()
    {
        if (!m_connection)
            m_connection.emplace(m_database.emplace(DuckOptions{.leavesNoTrace = true}));
        return *m_connection;
    }

    const Workflow& m_workflow;
    const std::vector<PlacedNode> m_nodes;
    Parameters m_parameters;
    QStringList m_catalogIds;
    QStringList m_inputTables;
    QStringList m_inputsRead;
    QStringList m_stepNames;
    // These three are keyed by case-folded names.
    QHash<QString, QStringList> m_layers;
    QHash<QString, const PlacedNode*> m_steps;
    QHash<QString, const PlacedNode*> m_lastWriters;
    QSet<QString> m_knownTypes;
    QHash<QString, const PlacedNode*> m_lastMeasurers; ///< By metric.
    std::optional<DuckDatabase> m_database;
    std::optional<DuckConnection> m_connection;
};

} // namespace

QStringList checkWorkflow(const Workflow& workflow, const QStringList& inputCatalogIds)
{
    return WorkflowChecker(workflow, inputCatalogIds).check();
}

} // namespace penstock
