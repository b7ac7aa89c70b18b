#include "engine/control/RuleChecks.h"

#include "engine/alerts/AlertText.h"
#include "engine/alerts/Rules.h"
#include "engine/control/CatalogQueries.h"
#include "engine/query/SqlOutline.h"
#include "engine/store/CatalogRepository.h"
#include "engine/store/RuleRepository.h"
#include "engine/store/VersionRepository.h"
#include "engine/system/Wakeup.h"

#include <thread>

using namespace std::chrono_literals;

namespace penstock {
namespace {

constexpr int rowsInAlert = 5;
constexpr Duration ruleQueryLimit = 1min;

std::vector<AlertRule> allRules(Context context)
{
    auto transaction = context.store.read();
    return RuleRepository(transaction).in({});
}

/// Nothing while the pipeline has published nothing: a rule may be made before its first job.
std::optional<Hrn> catalogToQuery(Context context, const PipelineId& pipeline)
{
    auto transaction = context.store.read();
    const auto version = VersionRepository(transaction).current(pipeline);
    if (!version || CatalogRepository(transaction).get(version->catalogs.output).version == 0)
        return std::nullopt;
    return version->catalogs.output;
}

QStringList firstRows(Context context, const CatalogQuery& query, const std::stop_token& stop)
{
    std::stop_source limit;
    const std::jthread timer([&](const std::stop_token& done) {
        Wakeup().wait(done, ruleQueryLimit);
        limit.request_stop();
    });
    const std::stop_callback passOn(stop, [&] { limit.request_stop(); });

    Schema columns;
    QStringList rows;
    const auto addRow = [&](const std::vector<std::optional<QString>>& row) {
        QStringList values;
        for (size_t index = 0; index < row.size(); ++index)
            values << columns[index].name + " = " + row[index].value_or("NULL");
        rows << values.join(", ");
    };
    CatalogQueries(context).rows(query, {[&](const Schema& schema) { columns = schema; }, addRow}, limit.get_token());
    return rows;
}

RuleFinding queryFinding(Context context, const Hrn& catalog, const QString& sql, const std::stop_token& stop)
{
    using enum RuleFinding::Verdict;
    try {
        const QStringList rows =
            firstRows(context, {catalog, phrase("from {} limit {}", subquery(sql), rowsInAlert + 1)}, stop);
        if (rows.isEmpty())
            return {Clear, "The query returns no rows."};
        const QString count = rows.size() > rowsInAlert ? phrase("more than {} rows. The first are", rowsInAlert)
                                                        : counted(rows.size(), "row");
        return {Holds, phrase("The query returns {}:\n{}", count, rows.mid(0, rowsInAlert).join('\n'))};
    } catch (const Canceled&) {
        if (stop.stop_requested())
            throw;
        return {Unknown, phrase("The query was stopped after {}.", shortDurationText(ruleQueryLimit))};
    } catch (const Error& error) {
        return {Unknown, error.message()};
    }
}

void checkQueryRule(Context context, const AlertRule& rule, const std::stop_token& stop)
{
    const auto catalog = catalogToQuery(context, rule.pipeline);
    if (!catalog)
        return;
    const RuleFinding finding = queryFinding(context, *catalog, rule.condition.expression, stop);
    if (!isNews(rule, finding))
        return;
    auto transaction = context.store.write();
    if (const auto current = RuleRepository(transaction).find(rule.id))
        applyFinding(transaction, *current, finding, context.clock.now());
    transaction.commit();
}

} // namespace

std::optional<Time> checkTimedRules(Context context)
{
    std::optional<Time> next;
    {
        auto look = context.store.read();
        for (const AlertRule& rule : RuleRepository(look).in({})) {
            if (const auto firing = nextFiring(look, rule))
                next = earlier(next, firing->first);
        }
    }
    if (next && *next <= context.clock.now()) {
        // Judged again under the write lock, since a job may have ended in between.
        auto transaction = context.store.write();
        const Time now = context.clock.now();
        for (const AlertRule& rule : RuleRepository(transaction).in({})) {
            if (const auto firing = nextFiring(transaction, rule); firing && firing->first <= now)
                applyFinding(transaction, rule, firing->second, now);
        }
        transaction.commit();
    }
    return next;
}

std::optional<Time> QueryRules::check(const std::stop_token& stop)
{
    std::map<RuleId, Time> due;
    std::optional<Time> next;
    for (const AlertRule& rule : allRules(m_context)) {
        if (rule.condition.kind != RuleKind::Query)
            continue;
        Time& time = due[rule.id] = m_due[rule.id];
        if (const Time now = m_context.clock.now(); time <= now) {
            time = now + rule.condition.duration;
            checkQueryRule(m_context, rule, stop);
        }
        next = earlier(next, time);
    }
    m_due = std::move(due);
    return next;
}

std::optional<Time> earlier(std::optional<Time> first, std::optional<Time> second)
{
    return first && (!second || *first < *second) ? first : second;
}

} // namespace penstock
