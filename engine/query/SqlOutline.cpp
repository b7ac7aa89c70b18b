#include "engine/query/SqlOutline.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

namespace penstock {
namespace {

/// The words, quoted texts and signs of SQL, without its comments.
std::vector<QStringView> tokensOf(const QString& sql)
{
    static const QRegularExpression token(R"(
        (?<comment> --[^\r\n]*+ | (?<block> /\* (?: [^*/]++ | \*(?!/) | /(?!\*) | (?&block) )*+ \*/ ) )
        | [eE]' (?: [^'\\]++ | \\. | '' )*+ '
        | '[^']*+' | "[^"]*+"
        | (?<tag> \$ (?: [^\W\d]\w*+ )? \$ ) .*? \k<tag>
        | \$?\w[\w$]*+ | \S )",
                                          QRegularExpression::ExtendedPatternSyntaxOption
                                              | QRegularExpression::DotMatchesEverythingOption
                                              | QRegularExpression::UseUnicodePropertiesOption);
    std::vector<QStringView> tokens;
    for (const QRegularExpressionMatch& match : token.globalMatch(sql)) {
        if (match.capturedLength(u"comment") == 0)
            tokens.push_back(QStringView(sql).mid(match.capturedStart(), match.capturedLength()));
    }
    return tokens;
}

int lineOfToken(const QString& sql, QStringView token)
{
    return static_cast<int>(QStringView(sql.constData(), token.constData()).count('\n')) + 1;
}

/// The line of the first token that is `word`.
std::optional<int> lineOfWord(const QString& sql, const QString& word)
{
    for (const QStringView token : tokensOf(sql)) {
        if (token.compare(word, Qt::CaseInsensitive) == 0)
            return lineOfToken(sql, token);
    }
    return std::nullopt;
}

[[noreturn]] void throwSyntaxError(const QString& sql, const QJsonObject& parsed)
{
    const QString message = parsed["error_message"].toString();
    if (message.startsWith("Only SELECT")) {
        if (const auto line = lineOfWord(sql, "pivot"))
            throw SqlSyntaxError(*line, "PIVOT needs its values listed, as in ON year IN (2025, 2026).");
        throw SqlSyntaxError(1, "Only a query is allowed here: one SELECT, which changes nothing.");
    }
    // The position counts code points. At the end of the SQL it lies past any blank lines.
    const qsizetype lastWord = sql.lastIndexOf(QRegularExpression("\\S"));
    const auto before = sql.left(lastWord + 1).toUcs4().mid(0, parsed["position"].toString().toInt());
    throw SqlSyntaxError(static_cast<int>(before.count(uint('\n'))) + 1,
                         phrase("The SQL does not parse: {}.", message.section('\n', 0, 0).left(200)));
}

/// Collects the names in DuckDB's syntax tree.
class Outliner {
public:
    explicit Outliner(const QString& sql)
        : m_bytes(sql.toUtf8())
    {
    }

    void visit(const QJsonValue& value, const QStringList& defined, bool outer)
    {
        if (value.isObject())
            visitNode(value.toObject(), defined, outer);
        for (const QJsonValue item : value.toArray())
            visit(item, defined, outer);
    }

    SqlOutline outline;

private:
    void visitNode(const QJsonObject& node, QStringList defined, bool outer)
    {
        // Each WITH clause sees only those before it, so `with t as (from t)` still reads a table.
        for (const QJsonValue clause : node["cte_map"]["map"].toArray()) {
            visit(clause["value"], defined, false);
            defined << clause["key"].toString();
        }
        note(node, defined, outer);
        for (auto child = node.begin(); child != node.end(); ++child) {
            const QString key = child.key();
            if (key == "right" && node["type"] == "RECURSIVE_CTE_NODE")
                visit(*child, defined + QStringList(node["cte_name"].toString()), false);
            else if (key != "cte_map")
                visit(*child, defined, outer && key != "subquery");
        }
    }

    void note(const QJsonObject& node, const QStringList& defined, bool outer)
    {
        const QString type = node["type"].toString();
        if (type == "BASE_TABLE") {
            QStringList qualifiers{node["catalog_name"].toString(), node["schema_name"].toString()};
            qualifiers.removeAll("");
            const SqlName table{qualifiers.join('.'), node["table_name"].toString(), lineOf(node)};
            const bool mayBeDefined = table.qualifier.isEmpty() || table.qualifier == "recurring";
            if (!mayBeDefined || !defined.contains(table.name, Qt::CaseInsensitive))
                outline.tables.push_back(table);
        } else if (type == "TABLE_FUNCTION") {
            const QJsonValue call = node["function"];
            outline.tableFunctions.push_back(
                {call["schema"].toString(), call["function_name"].toString(), lineOf(node)});
        } else if (type == "SHOW_REF" && !node.contains("query")) {
            outline.listsTables = true;
        } else if (type == "COLUMN_REF" && outer) {
            if (const QJsonArray names = node["column_names"].toArray(); names.size() >= 2)
                outline.outerColumns.push_back({names[0].toString(), names[1].toString(), lineOf(node)});
        }
    }

    int lineOf(const QJsonObject& node) const
    {
        return static_cast<int>(m_bytes.left(node["query_location"].toInteger(0)).count('\n')) + 1;
    }

    QByteArray m_bytes;
};

} // namespace

SqlOutline outlineSql(DuckConnection& connection, const QString& query)
{
    if (query.contains(QChar::Null))
        throw SqlSyntaxError(1, "The SQL holds a NUL character.");
    const auto rows = connection.run("select json_serialize_sql($sql::varchar, skip_null := true, skip_empty := true)",
                                     {{"sql", {Value::Type::Text, query}}});
    QJsonParseError jsonError;
    const QJsonObject parsed = QJsonDocument::fromJson(rows.at(0).at(0).value_or("").toUtf8(), &jsonError).object();
    if (jsonError.error != QJsonParseError::NoError)
        throw SqlSyntaxError(1, "The SQL is nested too deeply, or holds a number beyond all ranges.");
    if (parsed["error"].toBool())
        throwSyntaxError(query, parsed);
    const QJsonArray statements = parsed["statements"].toArray();
    if (statements.isEmpty())
        throw SqlSyntaxError(1, "The SQL is empty. Give one query.");
    if (statements.size() > 1) {
        throw SqlSyntaxError(lineOfWord(query, ";").value_or(1),
                             phrase("The SQL has {} statements. Give one query.", statements.size()));
    }

    Outliner outliner(query);
    outliner.visit(statements[0]["node"], {}, true);
    SqlOutline outline = std::move(outliner.outline);
    for (const QJsonValue parameter : statements[0]["named_param_map"].toArray()) {
        const QString name = parameter["key"].toString();
        outline.parameters.push_back({{}, name, lineOfWord(query, '$' + name).value_or(1)});
    }
    for (auto* names : {&outline.tables, &outline.tableFunctions, &outline.parameters, &outline.outerColumns})
        std::ranges::stable_sort(*names, {}, &SqlName::line);
    return outline;
}

QString subquery(const QString& sql)
{
    QString inner = sql;
    if (sql.contains(';')) {
        const std::vector<QStringView> tokens = tokensOf(sql);
        for (auto token = tokens.rbegin(); token != tokens.rend() && *token == u";"; ++token)
            inner[token->constData() - sql.constData()] = ' ';
    }
    return '(' + inner + "\n)";
}

} // namespace penstock
