#include "engine/definition/HoconSyntax.h"

#include "engine/system/Files.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>

#include <tao/pegtl.hpp>
#include <tao/pegtl/contrib/json.hpp>
#include <tao/pegtl/contrib/limit_depth.hpp>
#include <tao/pegtl/contrib/parse_tree.hpp>

namespace penstock::hocon {
namespace {

constexpr int maxIncludes = 100;

namespace grammar {

using namespace tao::pegtl;

constexpr char unexpected[] = "{} is not expected here. Text that holds punctuation goes in double quotes.";
constexpr char noValue[] = "Expected a value, but found {}.";
constexpr char noAssignment[] = "Expected =, : or {{ after the key, but found {}.";
constexpr char keyAlone[] = "This key has no value. Write KEY = VALUE.";
constexpr char openObject[] = "The {{ on this line is never closed.";
constexpr char openArray[] = "The [ on this line is never closed.";
constexpr char openQuote[] = "The quote on this line is never closed.";
constexpr char badEscape[] = "A backslash in quotes starts an escape such as \\n. Write \\\\ for a backslash.";
constexpr char badSubstitution[] = "A substitution is written ${{path}} or ${{?path}}.";
constexpr char badInclude[] = "Only local files can be included: include \"NAME\", file(\"NAME\") or required(...).";

/// Ends the parse with a message, in which `{}` is what comes next.
template <const char* Message>
struct Fault {
    using rule_t = Fault;
    using subs_t = empty_list;

    template <typename Input>
    static bool match(Input& input)
    {
        const QString next = QString::fromUtf8(input.current(), std::min<qsizetype>(input.size(), 4)).left(1);
        const QString found = next.isEmpty() || next == "\n" ? "the end of the line" : phrase("\"{}\"", next);
        throw Invalid({QString::fromStdString(input.source()), static_cast<int>(input.line())},
                      phrase(fmt::runtime(Message), found));
    }
};

// clang-format off
    struct Space : utf8::ranges<0x09, 0x09, 0x0B, 0x0D, 0x1C, 0x20, 0xA0, 0xA0, 0x1680, 0x1680, 0x2000, 0x200A,
                                0x2028, 0x2029, 0x202F, 0x202F, 0x205F, 0x205F, 0x3000, 0x3000, 0xFEFF, 0xFEFF> {};
    struct Comment : seq<sor<one<'#'>, two<'/'>>, star<not_one<'\n'>>> {};
    struct Blank : star<sor<Space, one<'\n'>, Comment>> {};
    struct Gap : plus<Space> {};

    struct Plain : seq<not_at<sor<Space, two<'/'>>>, utf8::not_one<'\n', '$', '"', '{', '}', '[', ']', ':', '=', ',',
                                                                   '+', '#', '`', '^', '?', '!', '@', '*', '&', '\\'>> {};
    struct Number : seq<json::number, not_at<Plain>> {};
    struct Boolean : seq<sor<json::true_, json::false_>, not_at<Plain>> {};
    struct Null : seq<json::null, not_at<Plain>> {};
    struct Unquoted : plus<Plain> {};
    struct Escape : seq<one<'\\'>, sor<json::escaped, Fault<badEscape>>> {};
    struct Quoted : seq<one<'"'>, until<one<'"'>, sor<Escape, not_one<'\n'>, Fault<openQuote>>>> {};
    struct Verbatim : seq<three<'"'>, sor<until<seq<three<'"'>, not_at<one<'"'>>>>, Fault<openQuote>>> {};

    template <typename Piece>
    struct Spaced : seq<Piece, star<opt<Gap>, Piece>> {};
    struct Path : Spaced<sor<Verbatim, Quoted, Unquoted>> {};
    struct Optional : one<'?'> {};
    struct Reference : seq<string<'$', '{'>, sor<seq<opt<Optional>, pad<Path, Space>, one<'}'>>, Fault<badSubstitution>>> {};

    struct Braces;
    struct Brackets;
    struct Joined : Spaced<sor<Verbatim, Quoted, Reference, Braces, Brackets, Number, Boolean, Null, Unquoted>> {};

    template <typename Name, typename Inner>
    struct Call : seq<Name, one<'('>, Blank, Inner, Blank, one<')'>> {};
    struct Local : sor<Quoted, Call<TAO_PEGTL_STRING("file"), Quoted>> {};
    struct Required : Call<TAO_PEGTL_STRING("required"), Local> {};
    struct Include : seq<TAO_PEGTL_STRING("include"), not_at<Plain>, Blank, sor<Required, Local, Fault<badInclude>>> {};

    struct Append : string<'+', '='> {};
    struct Assignment : sor<seq<Blank, sor<at<one<'{'>>, Append, one<':', '='>>>,
                            seq<star<Space>, sor<seq<at<sor<eolf, Comment>>, Fault<keyAlone>>, Fault<noAssignment>>>> {};
    struct Field : seq<Path, Assignment, sor<seq<Blank, Joined>, seq<star<Space>, Fault<noValue>>>> {};

    struct Separator : sor<seq<Blank, one<','>>, seq<star<Space>, opt<Comment>, one<'\n'>>> {};
    template <typename Item>
    struct Items : seq<Blank, opt<Item, star<Separator, Blank, Item>, opt<Separator>, Blank>> {};
    struct Fields : Items<sor<Include, Field>> {};

    template <char Open, typename Content, char Close, const char* Unclosed>
    struct Enclosed : seq<one<Open>, sor<seq<Content, not_at<tao::pegtl::eof>, sor<one<Close>, Fault<unexpected>>>,
                                         Fault<Unclosed>>> {};
    struct Braces : Enclosed<'{', Fields, '}', openObject> {};
    struct Brackets : Enclosed<'[', Items<Joined>, ']', openArray> {};
    struct Bare : Fields {};
    struct Document : seq<Blank, sor<Braces, Brackets, Bare>, Blank, sor<tao::pegtl::eof, Fault<unexpected>>> {};

    template <typename Rule>
    using Kept = parse_tree::selector<Rule,
        parse_tree::store_content::on<Gap, Number, Boolean, Null, Unquoted, Quoted, Verbatim, Path, Optional, Reference,
                                      Joined, Required, Include, Append, Field, Braces, Brackets, Bare>>;

    template <typename Rule> struct Limits : nothing<Rule> {};
    template <> struct Limits<Joined> : limit_depth<maxNesting> {};
// clang-format on

} // namespace grammar

using SyntaxNode = tao::pegtl::parse_tree::node;

[[noreturn]] void throwTooDeep(const Location& where)
{
    throw Invalid(where, phrase("Values are nested more than {} deep.", maxNesting));
}

QString textOf(const SyntaxNode& node)
{
    QString written = QString::fromStdString(node.string());
    if (node.is_type<grammar::Verbatim>())
        return written.sliced(3).chopped(3);
    if (node.is_type<grammar::Quoted>())
        return QJsonDocument::fromJson('[' + written.toUtf8() + ']').array().at(0).toString();
    return written;
}

Location placeOf(const SyntaxNode& node)
{
    return {QString::fromUtf8(node.source.data(), node.source.size()), static_cast<int>(node.m_begin.line)};
}

QStringList pathOf(const SyntaxNode& node)
{
    std::vector<std::optional<QString>> keys(1);
    for (const auto& piece : node.children) {
        const QStringList parts =
            piece->is_type<grammar::Unquoted>() ? textOf(*piece).split('.') : QStringList{textOf(*piece)};
        for (qsizetype index = 0; index < parts.size(); ++index) {
            if (index > 0)
                keys.emplace_back();
            if (!parts[index].isEmpty() || !piece->is_type<grammar::Unquoted>())
                keys.back() = keys.back().value_or(QString()) + parts[index];
        }
    }
    QStringList path;
    for (const auto& key : keys) {
        if (!key)
            throw Invalid(placeOf(node),
                          phrase("The path {} has a stray dot. Remove it, or use quotes.", textOf(node)));
        path << *key;
    }
    return path;
}

/// Where in the document a value stands.
struct Position {
    QStringList path; ///< Inside an array, an empty key stands for the item.
    QStringList includedAt;
    bool inArray = false;
};

/// Turns the parse trees of a file and its includes into expressions.
class Builder {
public:
    std::shared_ptr<Expression> file(const QString& path, const Position& position)
    {
        const std::string text = readTextFile(path, path).toStdString();
        m_bytes += text.size();
        if (m_bytes > maxDefinitionBytes)
            throw Invalid({path},
                          phrase("With this file, the includes pass the limit of {} MiB.", maxDefinitionBytes >> 20));
        tao::pegtl::memory_input input(text, path.toStdString());
        std::unique_ptr<SyntaxNode> tree;
        try {
            tree = tao::pegtl::parse_tree::parse<grammar::Document, grammar::Kept, grammar::Limits>(input);
        } catch (const tao::pegtl::parse_error& error) {
            throwTooDeep({path, static_cast<int>(error.positions().front().line)});
        }
        m_openFiles << QFileInfo(path).canonicalFilePath();
        auto root = expression(*tree->children.front(), position);
        m_openFiles.removeLast();
        return root;
    }

private:
    std::shared_ptr<Expression> expression(const SyntaxNode& node, const Position& position)
    {
        if (position.path.size() > maxNesting)
            throwTooDeep(placeOf(node));
        if (node.is_type<grammar::Joined>() && node.children.size() == 1)
            return expression(*node.children.front(), position);
        return std::make_shared<Expression>(Expression{form(node, position), placeOf(node)});
    }

    decltype(Expression::form) form(const SyntaxNode& node, const Position& position)
    {
        using enum HoconValue::Kind;
        if (node.is_type<grammar::Joined>())
            return Concatenation{childrenOf(node, position)};
        if (node.is_type<grammar::Brackets>())
            return hocon::Array{childrenOf(node, {position.path + QStringList{QString()}, position.includedAt, true})};
        if (node.is_type<grammar::Reference>())
            return Substitution{pathOf(*node.children.back()), position.includedAt, node.children.size() > 1};
        if (node.is_type<grammar::Braces>() || node.is_type<grammar::Bare>()) {
            hocon::Object object;
            for (const auto& member : node.children) {
                if (member->is_type<grammar::Include>())
                    include(object, *member, position);
                else
                    field(object, *member, position);
            }
            return object;
        }
        const HoconValue::Kind kind = node.is_type<grammar::Number>() ? Number
            : node.is_type<grammar::Boolean>()                        ? Boolean
            : node.is_type<grammar::Null>()                           ? Null
                                                                      : Text;
        return Scalar{kind, textOf(node), node.is_type<grammar::Gap>()};
    }

    Expressions childrenOf(const SyntaxNode& node, const Position& position)
    {
        Expressions children;
        for (const auto& child : node.children)
            children.push_back(expression(*child, position));
        return children;
    }

    void field(Object& object, const SyntaxNode& node, Position position)
    {
        const auto written = [&](auto what) {
            return std::make_shared<Expression>(Expression{std::move(what), placeOf(node)});
        };
        QStringList keys = pathOf(*node.children.front());
        position.path += keys;
        const bool appends = node.children[1]->is_type<grammar::Append>();
        if (appends && position.inArray)
            throw Invalid(placeOf(node), "+= cannot be used inside an array.");
        position.inArray |= appends;

        ExpressionPtr value = expression(*node.children.back(), position);
        if (appends)
            value = written(Concatenation{{written(Substitution{position.path, {}, true}), written(Array{{value}})}});
        while (keys.size() > 1)
            value = written(Object{{{keys.takeLast(), {value}}}});
        object.fields[keys.first()].push_back(value);
    }

    void include(Object& object, const SyntaxNode& node, const Position& position)
    {
        const Location where = placeOf(node);
        const bool required = node.children.front()->is_type<grammar::Required>();
        const QString name = textOf(*(required ? *node.children.front() : node).children.front());
        if (name.contains("://"))
            throw Invalid(where, grammar::badInclude);
        const QString path = QFileInfo(where.file).dir().filePath(name);
        QStringList files = QFileInfo(path).isFile() ? QStringList{path} : QStringList{path + ".json", path + ".conf"};
        files.removeIf([](const QString& candidate) { return !QFileInfo(candidate).isFile(); });
        if (files.isEmpty() && required)
            throw Invalid(where, phrase("The included file {} is missing.", path));

        for (const QString& included : files) {
            if (m_openFiles.contains(QFileInfo(included).canonicalFilePath()))
                throw Invalid(where, phrase("Including {} makes a cycle.", name));
            if (++m_includes > maxIncludes)
                throw Invalid(where, phrase("More than {} files are included.", maxIncludes));
            if (included.endsWith(".properties"))
                throw Invalid(where, phrase("{} cannot be included: only HOCON and JSON files can.", name));
            const auto root = file(included, {position.path, position.path, position.inArray});
            const auto* content = std::get_if<Object>(&root->form);
            if (!content)
                throw Invalid(where, phrase("{} holds an array. Only objects can be included.", name));
            for (const auto& [key, definitions] : content->fields)
                std::ranges::copy(definitions, std::back_inserter(object.fields[key]));
        }
    }

    QStringList m_openFiles;
    int m_includes = 0;
    qint64 m_bytes = 0;
};

} // namespace

ExpressionPtr parseFile(const QString& path)
{
    return Builder().file(path, {});
}

} // namespace penstock::hocon
