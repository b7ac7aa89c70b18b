#include "engine/definition/Yaml.h"

namespace penstock {

void YamlValue::refuse(const QString& message) const
{
    throw Invalid(m_where, message);
}

void YamlValue::refuseForm(const char* wanted) const
{
    const QString subject =
        m_key.isEmpty() ? QString("This") : phrase("{}\"{}\"", m_isItem ? "Each item of " : "", m_key);
    const char* found = isNull() ? "empty" : isList() ? "a list" : isMapping() ? "a mapping" : "a single value";
    refuse(phrase("{} must be {}, but it is {}.", subject, wanted, found));
}

const QString& YamlValue::text() const
{
    if (isNull())
        refuse(phrase("\"{}\" lacks a value. To mean the word null, or text that starts with #, use quotes.", m_key));
    if (isList() || isMapping())
        refuseForm("a single value (in quotes, if it holds \": \" or starts with [ or {)");
    return m_data->text;
}

const QString& YamlValue::nonEmptyText() const
{
    if (text().isEmpty())
        refuse(phrase("\"{}\" is empty.", m_key));
    return m_data->text;
}

int YamlValue::wholeNumber() const
{
    bool isNumber = false;
    const int number = text().toInt(&isNumber);
    if (!isNumber || number < 0)
        refuse(phrase("\"{}\" must be a whole number from 0 up, not \"{}\".", m_key, text()));
    return number;
}

std::vector<YamlValue> YamlValue::items() const
{
    if (!isList())
        refuseForm("a list");
    std::vector<YamlValue> items = m_data->children;
    for (YamlValue& item : items) {
        item.m_key = m_key;
        item.m_isItem = true;
    }
    return items;
}

std::vector<YamlValue> YamlValue::oneOrMore() const
{
    return isList() ? items() : std::vector{*this};
}

const std::vector<YamlValue>& YamlValue::entries() const
{
    if (!isMapping() && !isNull())
        refuseForm("a mapping of keys to values");
    return m_data->children;
}

void YamlValue::allowOnly(const QStringList& keys) const
{
    for (const YamlValue& entry : entries()) {
        if (keys.contains(entry.key()))
            continue;
        QString advice = didYouMean(entry.key(), keys);
        if (entry.isNull() && (advice.isEmpty() || entry.key().contains(' ')))
            advice = " Between { and }, a value that holds a comma needs quotes.";
        entry.refuse(phrase("Unknown key \"{}\".{} The keys here are {}.", entry.key(), advice, listed(keys)));
    }
}

const YamlValue* YamlValue::find(const QString& key) const
{
    const auto found = std::ranges::find(entries(), key, &YamlValue::key);
    return found == entries().end() ? nullptr : &*found;
}

const YamlValue& YamlValue::require(const QString& key, const QString& owner) const
{
    const YamlValue* value = find(key);
    if (!value)
        refuse(phrase("{} needs the key \"{}\".", owner, key));
    return *value;
}

} // namespace penstock
