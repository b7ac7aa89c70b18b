#include "engine/control/JsonText.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

namespace penstock {

Json::Json(const QString& text)
    : m_text(QString::fromUtf8(QJsonDocument(QJsonArray{text}).toJson(QJsonDocument::Compact).sliced(1).chopped(1)))
{
}

Json::Json(Time time)
    : Json(isoText(time))
{
}

Json::Json(const Hrn& hrn)
    : Json(hrn.text())
{
}

Json::Json(const QStringList& texts)
    : Json(std::vector<QString>(texts.begin(), texts.end()))
{
}

Json Json::object(const Fields& fields)
{
    QStringList members;
    for (const auto& [key, value] : fields)
        members << Json(key).text() + ": " + value.text();
    return verbatim('{' + members.join(", ") + '}');
}

Json Json::number(const QString& digits)
{
    static const QRegularExpression shape(R"(\A-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?\z)");
    return shape.match(digits).hasMatch() ? verbatim(digits) : Json();
}

Json Json::verbatim(QString text)
{
    Json json;
    json.m_text = std::move(text);
    return json;
}

Json Json::with(const Fields& fields) const
{
    return verbatim(m_text.chopped(1) + ", " + object(fields).text().sliced(1));
}

} // namespace penstock
