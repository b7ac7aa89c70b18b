#pragma once

#include "engine/core/Words.h"

#include <memory>
#include <vector>

namespace penstock {

/// A value in a YAML file, which knows its key and its place. Asking for what it is not throws Invalid, with both.
class YamlValue {
public:
    static constexpr int maxDepth = 200;
    /// These two hold with every alias counted as a copy of what it stands for.
    static constexpr qint64 maxValues = 500'000;
    static constexpr qint64 maxCharacters = 16'000'000;

    /// Reads one document. Throws Invalid, naming the file `shownAs`.
    static YamlValue parse(const QString& text, const QString& shownAs);

    /// Of its entry in a mapping. An item of a list has the list's.
    const QString& key() const { return m_key; }
    /// Where its key is, or where it starts if it has none of its own.
    const Location& where() const { return m_where; }

    bool isNull() const { return m_data->form == Form::Null; }
    bool isList() const { return m_data->form == Form::List; }
    bool isMapping() const { return m_data->form == Form::Mapping; }
    /// Written without quotes, so that it may stand for a number or a date.
    bool isPlain() const { return m_data->form == Form::Plain; }
    /// Written as a `|` block, so that its lines are the file's.
    bool isLiteralBlock() const { return m_data->form == Form::Literal; }

    /// Any single value, as it was written.
    const QString& text() const;
    const QString& nonEmptyText() const;
    /// Where `text()` starts.
    Location whereText() const { return {m_where.file, m_data->line}; }
    int wholeNumber() const;

    template <Worded Enum>
    Enum word() const
    {
        return convert(fromWord<Enum>);
    }

    /// `function(text())`, with this place added to the Invalid that it throws.
    template <typename Function>
    auto convert(Function function) const
    {
        const QString& content = text();
        return here([&] { return function(content); });
    }

    /// `function()`, with this place added to the Invalid that it throws.
    template <typename Function>
    auto here(Function function) const
    {
        try {
            return function();
        } catch (const Invalid& error) {
            refuse(error.message());
        }
    }

    std::vector<YamlValue> items() const;
    /// A list's items, or else this value alone.
    std::vector<YamlValue> oneOrMore() const;

    /// A mapping's values, in the order of the file. No value at all counts as an empty mapping.
    const std::vector<YamlValue>& entries() const;
    /// Refuses any other key, naming the nearest of these.
    void allowOnly(const QStringList& keys) const;
    const YamlValue* find(const QString& key) const;
    /// `owner` starts the message if the key is missing, such as "The step".
    const YamlValue& require(const QString& key, const QString& owner) const;

    [[noreturn]] void refuse(const QString& message) const;

private:
    friend class YamlBuilder;

    enum class Form { Null, Plain, Quoted, Literal, List, Mapping };

    /// Shared between an anchor and its aliases.
    struct Data {
        Form form = Form::Null;
        int line = 0;
        QString text;
        std::vector<YamlValue> children;
    };

    [[noreturn]] void refuseForm(const char* wanted) const;

    std::shared_ptr<const Data> m_data;
    QString m_key;
    Location m_where;
    bool m_isItem = false;
};

} // namespace penstock
