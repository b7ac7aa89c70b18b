#include "engine/definition/CustomMetrics.h"

#include "engine/core/Names.h"
#include "engine/definition/StepKind.h"
#include "engine/query/SqlOutline.h"

#include <QRegularExpression>

namespace penstock {

std::vector<CustomMetric> readCustomMetrics(const YamlValue& metrics, const Step& step)
{
    static const QRegularExpression plainName(R"(\A[\p{L}_][\p{L}\p{M}\p{N}_]*\z)");
    static const QRegularExpression queryStart(R"(\A(\s|--[^\n]*+|/\*(?s:.*?)\*/)*+(select|with|from|values)\b)",
                                               QRegularExpression::CaseInsensitiveOption);
    const StepOutline outline = step.action->outline();
    if (outline.alwaysFails)
        metrics.refuse(phrase("A {} step never completes, so its metrics would never be measured.", step.kind));

    std::vector<CustomMetric> all;
    for (const YamlValue& entry : metrics.entries()) {
        if (!entry.key().contains(plainName)) {
            entry.refuse(
                phrase("\"{}\" is not a valid metric name. Use letters, digits and _, and start with a letter.{}",
                       entry.key(), entry.isNull() ? " SQL with a comma needs quotes between { and }." : ""));
        }
        entry.here([&] { checkName("metric name", entry.key()); });
        SqlText sql = readSqlText(entry);
        if (!sql.text.contains(queryStart)) {
            // The empty grouping makes it one row, whatever the expression.
            sql.text = "select " + subquery(sql.text)
                + (outline.hasRows ? phrase(" from {} group by ()", quotedName(step.name)) : QString());
        }
        all.push_back({entry.key(), std::move(sql)});
    }
    return all;
}

} // namespace penstock
