#include "engine/catalog/OutputModes.h"

#include "engine/catalog/StoredTables.h"
#include "tests/engine/catalog/Reading.h"

#include <rapidcheck.h>

using namespace penstock;
using namespace penstock::test;

namespace {

using ModelCell = std::optional<int>;
/// The columns k, a and b.
using ModelRow = std::array<ModelCell, 3>;
using ModelRows = std::vector<ModelRow>;

ModelCell combined(ModelCell old, ModelCell fresh, const Output& output, const char* column)
{
    const auto rule = output.combine.find(column);
    if (rule == output.combine.end() || !old)
        return fresh;
    if (!fresh)
        return old;
    return rule->second == Combine::Sum ? *old + *fresh
        : rule->second == Combine::Min  ? std::min(old, fresh)
                                        : std::max(old, fresh);
}

/// The rules of the manual, on plain rows. Nothing stands for a refusal.
std::optional<ModelRows> modelled(ModelRows layer, const ModelRows& rows, const Output& output)
{
    const auto timesIn = [](const ModelRows& some, const ModelRow& row) {
        return std::ranges::count_if(some, [&](const ModelRow& other) { return other[0] == row[0]; });
    };
    if (output.mode == OutputMode::Replace)
        std::erase_if(layer, [&](const ModelRow& old) { return output.partition.isEmpty() || timesIn(rows, old) > 0; });
    for (const ModelRow& row : rows) {
        const bool merges = output.mode == OutputMode::Merge;
        if (merges && output.combine.size() < 2 && timesIn(rows, row) > 1)
            return std::nullopt;
        if (!merges || timesIn(layer, row) == 0) {
            layer.push_back(row);
            continue;
        }
        for (ModelRow& old : layer) {
            if (old[0] == row[0])
                old = {row[0], combined(old[1], row[1], output, "a"), combined(old[2], row[2], output, "b")};
        }
    }
    return layer;
}

QString modelText(const ModelRow& row, const QString& separator)
{
    return joined(
        row, [](ModelCell cell) { return cell ? QString::number(*cell) : "NULL"; }, separator);
}

} // namespace

class OutputModesTest : public QObject {
    Q_OBJECT

    Reading m_read;

    StoredTable stored(const QString& query) { return storeRows(m_read.connection, query, {}, m_read.folder.path()); }
    StoredTable apply(const std::optional<StoredTable>& layer, const QString& query, const Output& output)
    {
        return applyOutput(m_read.connection, layer, stored(query), output, m_read.folder.path());
    }
    QString rowsOf(const StoredTable& table) { return m_read.rows(selectFromStored(table)); }

    static ModelRows anyRows()
    {
        const auto anyCell = [] {
            const int number = *rc::gen::resize(100, rc::gen::inRange(-1, 4));
            return number < 0 ? ModelCell() : number;
        };
        ModelRows rows(*rc::gen::resize(100, rc::gen::inRange(0, 4)));
        for (ModelRow& row : rows)
            row = {anyCell(), anyCell(), anyCell()};
        return rows;
    }

private slots:
    void everyModeAgreesWithAPlainModel()
    {
        using enum OutputMode;
        const std::vector<Output> outputs{{"t", Replace},
                                          {"t", Replace, {"k"}},
                                          {"t", Append},
                                          {"t", Merge, {}, {"K"}},
                                          {"t", Merge, {}, {"k"}, {{"a", Combine::Max}}},
                                          {"t", Merge, {}, {"k"}, {{"a", Combine::Sum}, {"b", Combine::Min}}}};
        const auto property = [&] {
            std::optional<StoredTable> layer;
            ModelRows model;
            for (int round = 0; round < 5; ++round) {
                const Output output = outputs[*rc::gen::resize(100, rc::gen::inRange<size_t>(0, outputs.size()))];
                const ModelRows rows = anyRows();
                QString query = "select 0 as k, 0 as a, 0 as b where false";
                for (const ModelRow& row : rows)
                    query += " union all select " + modelText(row, ", ");
                const auto expected = modelled(model, rows, output);
                if (!expected) {
                    RC_ASSERT_THROWS_AS(apply(layer, query, output), Failed);
                    continue;
                }
                layer = apply(layer, query, output);
                model = *expected;
                std::ranges::sort(model);
                RC_ASSERT(m_read.rows(selectFromStored(*layer) + " order by all nulls first").toStdString()
                          == joined(
                                 model, [](const ModelRow& row) { return modelText(row, "|"); }, "; ")
                                 .toStdString());
                RC_ASSERT(layer->rows() == std::ssize(model));
            }
        };
        const auto result = rc::detail::checkTestable(property, rc::detail::TestMetadata(),
                                                      rc::detail::TestParams{.seed = 2, .maxSuccess = 25});
        std::ostringstream report;
        rc::detail::printResultMessage(result, report);
        QVERIFY2(result.is<rc::detail::SuccessResult>(), report.str().c_str());
    }

    void storesEveryTypeExactly()
    {
        for (const char* value :
             {"sum(9223372036854775807) * 4", "340282366920938463463374607431768211455::uhugeint",
              "-99999999999999999999999999999999999999::hugeint", "1234567890123456789012345678.0123456789",
              "interval '1 month 2 microseconds'", "interval '-3 days'", "'10:00:00+02'::timetz",
              "'2026-03-17 10:00:00.123456789'::timestamp_ns", "'b'::enum('a', 'b')",
              "[{'wide': 18446744073709551617::hugeint}]", "map {'k': [1, null]}", "[1, 2]::int[2]", "'\\xFF'::blob",
              "null"}) {
            const QString query = phrase("select {} as v", value);
            const StoredTable table = stored(query);
            QCOMPARE(rowsOf(table), m_read.rows(query));
            QCOMPARE(m_read.rows(phrase("select typeof(v) from ({}) where v is not null", selectFromStored(table))),
                     m_read.rows(phrase("select typeof(v) from ({}) where v is not null", query)));
        }
        VERIFY_THROWS(QueryFailed, "DECIMAL(38,0)", stored("select 170141183460469231731687303715884105727::hugeint"));
    }

    void sumsOutgrowTheirType()
    {
        const Output sums{"t", OutputMode::Merge, {}, {"k"}, {{"n", Combine::Sum}, {"d", Combine::Sum}}};
        const QString row = "select 1 as k, 2147483647 as n, 9.99 as d";
        QCOMPARE(rowsOf(apply(apply({}, row, sums), row, sums)), "1|4294967294|19.98");
    }

    void nestedColumnsWidenToo()
    {
        const Output append{"t", OutputMode::Append};
        const StoredTable first = stored("select {'a': 1} as s, [1] as l");
        QCOMPARE(rowsOf(apply(first, "select {'b': 'x', 'a': 0.5} as s, [3000000000] as l", append)),
                 "{'a': 1.0, 'b': NULL}|[1]; {'a': 0.5, 'b': x}|[3000000000]");
        VERIFY_THROWS(Failed, "The column l is INTEGER[]", apply(first, "select {'a': 1} as s, ['x'] as l", append));
    }

    void rewritesOnlyTheFilesThatItMeets()
    {
        const Output byDay{"t", OutputMode::Replace, {"d"}};
        const StoredTable two = apply(stored("select 1 as d, 'a' as v"), "select 2 as d, 'b' as v", byDay);
        const StoredTable changed = apply(two, "select 2 as d, 'c' as v", byDay);
        QCOMPARE(rowsOf(changed), "1|a; 2|c");
        QCOMPARE(changed.files.front().path, two.files.front().path);
        QCOMPARE(rowsOf(two), "1|a; 2|b");
        VERIFY_THROWS(Failed, "names the column d", apply(two, "select 1 as day", byDay));
    }
};

PENSTOCK_TEST(OutputModesTest)
#include "OutputModesTest.moc"
