#include "engine/definition/Yaml.h"

#include <QHash>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <sstream>

namespace penstock {

/// Makes YamlValues from yaml-cpp's events. Its own tree would allow duplicate keys and endless aliases, and would not
/// tell how a text was written.
class YamlBuilder : public YAML::EventHandler {
public:
    YamlBuilder(const QString& text, QString file)
        : m_source(text.toStdString() + "\n" + endComment + "\n")
        , m_file(std::move(file))
        , m_lastLine(static_cast<int>(text.count('\n')) + (text.endsWith('\n') ? 0 : 1))
    {
    }

    YamlValue build()
    {
        std::istringstream stream(m_source);
        try {
            YAML::Parser parser(stream);
            while (parser.HandleNextDocument(*this)) {}
        } catch (const YAML::Exception& error) {
            throw Invalid(placeOf(error.mark), phrase("This is not valid YAML: {}.{}", error.msg, adviceOn(error)));
        }
        if (!m_root || m_root->isNull())
            throw Invalid({m_file}, "The file is empty.");
        return *m_root;
    }

private:
    using Form = YamlValue::Form;

    /// yaml-cpp lets a quote that is never closed run to the end of the file. That text then ends in this.
    static constexpr auto endComment = "#end-of-the-yaml-source";

    /// What a value amounts to with its aliases written out.
    struct Extent {
        qint64 values = 0;
        qint64 characters = 0;
        int depth = 0;
    };

    struct Anchored {
        std::shared_ptr<const YamlValue::Data> data;
        Extent extent;
    };

    /// A list or mapping whose end has not come yet.
    struct Open {
        YamlValue::Data data;
        YAML::anchor_t anchor = YAML::NullAnchor;
        Extent before;
        int depth = 1;
        std::optional<YamlValue> key;
        QHash<QString, int> keyLines;
        std::vector<YamlValue> merged;
    };

    void OnDocumentStart(const YAML::Mark& mark) override
    {
        // A last "---" starts a document that holds nothing.
        if (++m_documents > 2)
            refuseSecondDocument(placeOf(mark));
    }

    void OnDocumentEnd() override {}

    void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override
    {
        addScalar({.line = placeOf(mark).line}, placeOf(mark), anchor);
    }

    void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  const std::string& value) override
    {
        const Location where = placeOf(mark);
        checkTag(tag, where);
        if (value.find(endComment) != std::string::npos)
            throw Invalid(where, "The quote that opens here is never closed.");
        if (value.find('\0') != std::string::npos)
            throw Invalid(where, "Text cannot hold the character \\0.");
        const char style = firstCharacter(mark);
        const Form form = tag == "?" ? Form::Plain : style == '|' ? Form::Literal : Form::Quoted;
        const int line = where.line + (style == '|' || style == '>' ? 1 : 0);
        addScalar({form, line, QString::fromStdString(value)}, where, anchor);
    }

    void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override
    {
        const auto found = m_anchors.find(anchor);
        if (found == m_anchors.end())
            throw Invalid(placeOf(mark), "An alias cannot stand inside the value that it refers to.");
        count(found->second.extent, placeOf(mark));
        add(found->second, placeOf(mark), YAML::NullAnchor);
    }

    void OnSequenceStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                         YAML::EmitterStyle::value) override
    {
        open(Form::List, placeOf(mark), tag, anchor);
    }

    void OnMapStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                    YAML::EmitterStyle::value) override
    {
        open(Form::Mapping, placeOf(mark), tag, anchor);
    }

    void OnSequenceEnd() override { close(); }
    void OnMapEnd() override { close(); }

    void addScalar(YamlValue::Data data, const Location& where, YAML::anchor_t anchor)
    {
        const Extent extent{1, data.text.size(), 0};
        count(extent, where);
        add({std::make_shared<YamlValue::Data>(std::move(data)), extent}, where, anchor);
    }

    void open(Form form, const Location& where, const std::string& tag, YAML::anchor_t anchor)
    {
        checkTag(tag, where);
        const Extent before = m_total;
        count({1, 0, 1}, where);
        m_open.push_back({.data = {form, where.line}, .anchor = anchor, .before = before});
    }

    void close()
    {
        Open closed = std::move(m_open.back());
        m_open.pop_back();
        for (const YamlValue& entry : closed.merged) {
            if (!closed.keyLines.contains(entry.key())) {
                closed.keyLines.insert(entry.key(), entry.where().line);
                closed.data.children.push_back(entry);
            }
        }
        const Location where{m_file, closed.data.line};
        const Extent extent{m_total.values - closed.before.values, m_total.characters - closed.before.characters,
                            closed.depth};
        add({std::make_shared<YamlValue::Data>(std::move(closed.data)), extent}, where, closed.anchor);
    }

    void add(const Anchored& content, const Location& where, YAML::anchor_t anchor)
    {
        if (anchor != YAML::NullAnchor)
            m_anchors[anchor] = content;
        YamlValue value;
        value.m_data = content.data;
        value.m_where = where;
        if (m_open.empty()) {
            if (!m_root)
                m_root = value;
            else if (!value.isNull())
                refuseSecondDocument(where);
            return;
        }
        Open& parent = m_open.back();
        parent.depth = std::max(parent.depth, content.extent.depth + 1);
        if (parent.data.form == Form::List)
            parent.data.children.push_back(std::move(value));
        else if (!parent.key)
            parent.key = std::move(value);
        else
            addEntry(parent, *std::exchange(parent.key, std::nullopt), std::move(value));
    }

    static void addEntry(Open& mapping, const YamlValue& key, YamlValue value)
    {
        if (key.isNull() || key.isList() || key.isMapping())
            key.refuse("A key must be a name. Put a key named null, and text that starts with {, in quotes.");
        value.m_key = key.text();
        value.m_where = key.where();
        if (const int earlier = mapping.keyLines.value(value.key()))
            key.refuse(phrase("The key \"{}\" is already on line {}. Remove one of them.", value.key(), earlier));
        mapping.keyLines.insert(value.key(), key.where().line);
        if (key.isPlain() && value.key() == "<<") {
            for (const YamlValue& source : value.oneOrMore())
                std::ranges::copy(source.entries(), std::back_inserter(mapping.merged));
        } else {
            mapping.data.children.push_back(std::move(value));
        }
    }

    void count(const Extent& extent, const Location& where)
    {
        m_total.values += extent.values;
        m_total.characters += extent.characters;
        if (std::ssize(m_open) + extent.depth > YamlValue::maxDepth)
            throw Invalid(where, phrase("Values are nested deeper than the limit of {} levels.", YamlValue::maxDepth));
        if (m_total.values > YamlValue::maxValues || m_total.characters > YamlValue::maxCharacters) {
            throw Invalid(where,
                          phrase("With its aliases written out, the file is over the limit of {} values or {} "
                                 "characters.",
                                 grouped(YamlValue::maxValues), grouped(YamlValue::maxCharacters)));
        }
    }

    static void checkTag(const std::string& tag, const Location& where)
    {
        if (tag != "?" && tag != "!" && tag != "tag:yaml.org,2002:str")
            throw Invalid(where, phrase("The tag {} is not supported. Put text that starts with ! in quotes.", tag));
    }

    [[noreturn]] static void refuseSecondDocument(const Location& where)
    {
        throw Invalid(where, "The file must hold one YAML document, but more follows here. Check the indentation.");
    }

    /// Of a value, after its anchor and tag.
    char firstCharacter(const YAML::Mark& mark) const
    {
        size_t at = mark.pos;
        while (at < m_source.size() && (m_source[at] == '&' || m_source[at] == '!'))
            at = m_source.find_first_not_of(' ', m_source.find_first_of(" \n", at));
        return at < m_source.size() ? m_source[at] : '\n';
    }

    QString adviceOn(const YAML::Exception& error) const
    {
        const QString line = QString::fromStdString(m_source).section('\n', error.mark.line, error.mark.line);
        if (line.first(line.indexOf(line.trimmed())).contains('\t'))
            return " Indent with spaces, not tabs.";
        // The parser may stumble only on the line after.
        for (int number = std::max(0, error.mark.line - 1); number <= error.mark.line; ++number) {
            if (QString::fromStdString(m_source).section('\n', number, number).contains(u":\u00a0"))
                return phrase(" Line {} has a no-break space after a colon. Type a plain space.", number + 1);
        }
        if (error.msg == YAML::ErrorMsg::MAP_VALUE)
            return " Check the indentation, and put text that holds \": \" in quotes or in a | block.";
        if (error.msg == YAML::ErrorMsg::END_OF_MAP || error.msg == YAML::ErrorMsg::END_OF_SEQ)
            return " Check the indentation and the quotes.";
        if (!m_open.empty() && QString::fromStdString(error.msg).contains("flow"))
            return phrase(" Check the brackets from line {} on.", m_open.back().data.line);
        return {};
    }

    Location placeOf(const YAML::Mark& mark) const { return {m_file, std::min(mark.line + 1, m_lastLine)}; }

    std::string m_source;
    QString m_file;
    int m_lastLine;
    int m_documents = 0;
    Extent m_total;
    std::vector<Open> m_open;
    std::map<YAML::anchor_t, Anchored> m_anchors;
    std::optional<YamlValue> m_root;
};

YamlValue YamlValue::parse(const QString& text, const QString& shownAs)
{
    return YamlBuilder(text, shownAs).build();
}

} // namespace penstock
