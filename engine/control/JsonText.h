#pragma once

#include "engine/core/Hrn.h"
#include "engine/core/Time.h"
#include "engine/core/Words.h"

#include <map>
#include <vector>

namespace penstock {

/// A JSON value, as one line of text. Unlike QJsonValue it keeps keys in the order given, and numbers of any width.
class Json {
public:
    using Fields = std::vector<std::pair<QString, Json>>;

    /// `null`.
    Json() = default;
    Json(const QString& text);
    Json(Time time);
    Json(const Hrn& hrn);
    Json(const QStringList& texts);
    template <std::integral Number>
    Json(Number number)
        : m_text(phrase("{}", number))
    {
    }
    template <Worded Enum>
    Json(Enum value)
        : Json(word(value))
    {
    }
    template <typename Tag>
    Json(const Id<Tag>& id)
        : Json(id.text())
    {
    }
    template <typename Thing>
    Json(const std::optional<Thing>& thing)
        : Json(thing ? Json(*thing) : Json())
    {
    }
    template <typename Thing>
    Json(const std::map<QString, Thing>& things)
        : Json(object(Fields(things.begin(), things.end())))
    {
    }
    template <typename Thing>
    Json(const std::vector<Thing>& things)
    {
        QStringList items;
        for (const Thing& thing : things) {
            if constexpr (std::is_convertible_v<Thing, Json>)
                items << Json(thing).text();
            else
                items << toJson(thing).text();
        }
        m_text = '[' + items.join(", ") + ']';
    }

    static Json object(const Fields& fields);
    /// A number from its digits; `null` for what JSON cannot say, such as infinity.
    static Json number(const QString& digits);
    /// Takes text that is JSON already.
    static Json verbatim(QString text);

    /// This object, which is not empty, with further fields.
    Json with(const Fields& fields) const;

    const QString& text() const { return m_text; }

private:
    QString m_text = "null";
};

} // namespace penstock
