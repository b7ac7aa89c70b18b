#include "engine/workflow/StepContext.h"
#include "engine/workflow/steps/StepKinds.h"

namespace penstock {
namespace {

class SqlStep : public StepAction {
public:
    explicit SqlStep(SqlText query)
        : m_query(std::move(query))
    {
    }

    StepOutline outline() const override
    {
        return {.queries = {m_query}, .counters = {recordsOut, bytesOut}, .hasRows = true};
    }

    void run(StepContext& context) const override
    {
        context.log.log(LogLevel::Debug, "Running the query at {}, line {}:\n{}", m_query.where.file,
                        m_query.where.line, m_query.text.trimmed());
        const qint64 rows = context.tables.keepQuery(context.step.name, m_query.text);
        context.counters[recordsOut] = rows;
        context.log.log(LogLevel::Info, "The query gave {}.", counted(rows, "row"));
    }

private:
    SqlText m_query;
};

std::shared_ptr<const StepAction> readSqlStep(const YamlValue& step, PackageTexts& package)
{
    if (const YamlValue* sql = step.find("sql"))
        return std::make_shared<SqlStep>(readSqlText(*sql));
    return std::make_shared<SqlStep>(step.find("sqlFile")->convert([&](const QString& path) {
        return SqlText{.text = package.read(path), .where = {path, 1}, .keepsLines = true};
    }));
}

} // namespace

StepKind sqlStepKind()
{
    return {.name = "sql", .keys = {"sql", "sqlFile"}, .read = readSqlStep};
}

} // namespace penstock
