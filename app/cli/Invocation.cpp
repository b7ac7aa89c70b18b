#include "app/cli/Invocation.h"

#include "engine/control/Projects.h"

#include <QRegularExpression>

namespace penstock::cli {

QStringList Invocation::all(const QString& name) const
{
    return has(name) ? m_values.at(name) : QStringList();
}

QString Invocation::text(const QString& name) const
{
    return optionalText(name).value_or(QString());
}

std::optional<QString> Invocation::optionalText(const QString& name) const
{
    return has(name) ? std::optional(m_values.at(name).last()) : std::nullopt;
}

std::optional<int> Invocation::number(const QString& name) const
{
    if (!has(name))
        return std::nullopt;
    bool isNumber = false;
    const int value = text(name).toInt(&isNumber);
    if (!isNumber || value < 0)
        throw Invalid(phrase("{} takes a whole number, such as 2, not \"{}\".", name, text(name)));
    return value;
}

Fields Invocation::pairs(const QString& name) const
{
    Fields pairs;
    for (const QString& pair : all(name)) {
        const qsizetype sign = pair.indexOf('=');
        if (sign < 1)
            throw Invalid(phrase("{} takes a name, = and a value, not \"{}\".", name, pair));
        pairs.emplace_back(pair.first(sign), pair.sliced(sign + 1));
    }
    return pairs;
}

QString Invocation::workspaceFolder() const
{
    if (has("--workspace") && text("--workspace").isEmpty())
        throw Invalid("--workspace is empty. Give it a folder.");
    return optionalText("--workspace").value_or(Workspace::defaultFolder());
}

Engine& Invocation::engine()
{
    if (!m_engine)
        m_engine.emplace(workspaceFolder());
    return *m_engine;
}

ProjectId Invocation::project()
{
    return has("--scope") ? Projects(engine()).find(text("--scope")).id : defaultProject();
}

QString Invocation::suggestion(const QStringList& words) const
{
    QStringList line = QStringList{"penstock"} + words;
    for (const char* option : {"--workspace", "--scope"}) {
        if (has(option))
            line << option << text(option);
    }
    static const QRegularExpression special(R"([^\w./:=-])");
    for (QString& word : line) {
        if (word.contains(special))
            word = '\'' + word.replace('\'', "'\\''") + '\'';
    }
    return line.join(' ');
}

const Interruption& Invocation::interruption()
{
    return m_interruption ? *m_interruption : m_interruption.emplace();
}

Format Invocation::format() const
{
    return has("--json") ? Format::Json : has("--quiet") ? Format::Quiet : Format::Text;
}

void Invocation::result(const QString& id, const Json& json, const std::function<void()>& printText) const
{
    if (format() == Format::Text)
        printText();
    else
        print(format() == Format::Json ? json.text() : id);
}

void Invocation::result(const QString& id, const Json& json, const QString& sentence) const
{
    result(id, json, [&] { print(sentence); });
}

void Invocation::remark(const QString& lines) const
{
    if (format() == Format::Text)
        tell(lines);
}

Listing::Listing(const Invocation& invocation, const QStringList& headings, std::vector<bool> alignRight)
    : m_invocation(invocation)
    , m_table(headings, std::move(alignRight))
{
}

void Listing::add(const QString& id, const Json& json, const QStringList& cells)
{
    const bool isFirst = std::exchange(m_isEmpty, false);
    if (m_invocation.format() == Format::Json)
        printBytes((isFirst ? "[\n" : ",\n") + harmless(json.text()).toStdString());
    else if (m_invocation.format() == Format::Quiet)
        print(id);
    else
        m_table.add(cells);
}

void Listing::finish(const QString& whenEmpty)
{
    if (m_invocation.format() == Format::Json)
        print(m_isEmpty ? "[]" : "\n]");
    else if (m_isEmpty)
        m_invocation.remark(whenEmpty);
    else if (m_invocation.format() == Format::Text)
        m_table.finish();
}

} // namespace penstock::cli
