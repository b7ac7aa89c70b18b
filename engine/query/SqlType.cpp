#include "engine/query/SqlType.h"

#include "engine/query/Duck.h"

#include <QRegularExpression>

namespace penstock {
namespace {

/// What is between the outer parentheses, split at the commas outside further parentheses and quotes.
QStringList argumentsOf(const QString& type)
{
    QStringList arguments{""};
    int depth = 0;
    QChar quote;
    for (const QChar letter : type.mid(type.indexOf('(') + 1).chopped(1)) {
        if (!quote.isNull())
            quote = letter == quote ? QChar() : quote;
        else if (letter == '"' || letter == '\'')
            quote = letter;
        else if (letter == '(' || letter == ')')
            depth += letter == '(' ? 1 : -1;
        if (letter == ',' && depth == 0 && quote.isNull())
            arguments << "";
        else
            arguments.last() += letter;
    }
    return arguments;
}

SqlType parseField(const QString& text, size_t number)
{
    static const QRegularExpression named(R"(\A("(?:[^"]|"")*"|\w+) (?!WITH TIME ZONE))");
    const auto match = named.match(text);
    SqlType type = SqlType::parse(text.mid(match.capturedLength()));
    const QString name = match.hasMatch() ? match.captured(1) : phrase("v{}", number);
    type.field = name.startsWith('"') ? name : quotedName(name);
    return type;
}

} // namespace

SqlType SqlType::parse(const QString& text)
{
    if (text.endsWith(']')) {
        const qsizetype bracket = text.lastIndexOf('[');
        return {.shape = Shape::List, .spelling = text.mid(bracket), .parts = {parse(text.left(bracket))}};
    }
    if (!text.startsWith("STRUCT(") && !text.startsWith("MAP("))
        return {.spelling = text == "\"NULL\"" ? "INTEGER" : text};
    SqlType type{.shape = text.startsWith("MAP") ? Shape::Map : Shape::Struct};
    for (const QString& argument : argumentsOf(text)) {
        type.parts.push_back(type.shape == Shape::Map ? parse(argument.trimmed())
                                                      : parseField(argument.trimmed(), type.parts.size() + 1));
    }
    return type;
}

QString SqlType::text() const
{
    if (shape == Shape::Plain)
        return spelling;
    if (shape == Shape::List)
        return parts[0].text() + spelling;
    QStringList arguments;
    for (const SqlType& part : parts)
        arguments << (shape == Shape::Map ? part.text() : part.field + ' ' + part.text());
    return phrase("{}({})", shape == Shape::Map ? "MAP" : "STRUCT", arguments.join(", "));
}

SqlType SqlType::withPlainTypes(const std::function<QString(const QString&)>& replace) const
{
    SqlType type = *this;
    if (shape == Shape::Plain)
        type.spelling = replace(spelling);
    for (SqlType& part : type.parts)
        part = part.withPlainTypes(replace);
    return type;
}

QString SqlType::converted(const QString& value, const Converter& convert) const
{
    switch (shape) {
    case Shape::Plain:
        return convert(value, spelling);
    case Shape::List:
        return phrase("list_transform({}, lambda item: {})", value, parts[0].converted("item", convert));
    case Shape::Map:
        return phrase("map(map_keys({0}), list_transform(map_values({0}), lambda item: {1}))", value,
                      parts[1].converted("item", convert));
    case Shape::Struct:
        break;
    }
    QStringList fields;
    for (const SqlType& part : parts) {
        const QString member = phrase("struct_extract_at({}, {})", value, fields.size() + 1);
        fields << phrase("{} := {}", part.field, part.converted(member, convert));
    }
    return phrase("if({} is null, null, struct_pack({}))", value, fields.join(", "));
}

} // namespace penstock
