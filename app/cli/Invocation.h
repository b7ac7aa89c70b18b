#pragma once

#include "app/cli/CommandLine.h"
#include "app/cli/Interruption.h"
#include "app/cli/Output.h"
#include "engine/control/Engine.h"
#include "engine/control/Json.h"

namespace penstock::cli {

enum class Format { Text, Json, Quiet };

/// One use of a command: what it was given, the workspace that it works on, and the form that its result takes.
class Invocation {
public:
    explicit Invocation(GivenValues values)
        : m_values(std::move(values))
    {
    }

    /// These take the name of an argument, such as "PIPELINE", or of an option, such as "--limit".
    bool has(const QString& name) const { return m_values.contains(name); }
    QStringList all(const QString& name) const;
    /// Empty if it was not given.
    QString text(const QString& name) const;
    std::optional<QString> optionalText(const QString& name) const;
    /// Whole, and not negative. Throws Invalid.
    std::optional<int> number(const QString& name) const;
    /// Each KEY=VALUE, split at its first `=`. Throws Invalid.
    Fields pairs(const QString& name) const;
    template <Worded Enum>
    std::optional<Enum> choice(const QString& name) const
    {
        return has(name) ? std::optional(fromWord<Enum>(text(name))) : std::nullopt;
    }

    QString workspaceFolder() const;
    /// Opens the workspace on first use.
    Engine& engine();
    /// That `--scope` names.
    ProjectId project();
    /// A command to suggest, with this one's `--workspace` and `--scope`.
    QString suggestion(const QStringList& words) const;

    /// From the first use on, Ctrl-C asks the command to stop, where it would have ended the process.
    const Interruption& interruption();

    Format format() const;
    /// Prints one thing: its ID for `--quiet`, its JSON for `--json`, else by calling `printText`.
    void result(const QString& id, const Json& json, const std::function<void()>& printText) const;
    /// As above, where the text is one sentence on what was done.
    void result(const QString& id, const Json& json, const QString& sentence) const;
    /// Tells a person something on standard error; not so with `--json` or `--quiet`.
    void remark(const QString& lines) const;

private:
    GivenValues m_values;
    std::optional<Interruption> m_interruption;
    std::optional<Engine> m_engine;
};

/// Prints a list as it comes: as a table, a JSON array or IDs.
class Listing {
public:
    Listing(const Invocation& invocation, const QStringList& headings, std::vector<bool> alignRight = {});

    void add(const QString& id, const Json& json, const QStringList& cells);
    /// A person is told `whenEmpty` if there was nothing.
    void finish(const QString& whenEmpty);

private:
    const Invocation& m_invocation;
    Table m_table;
    bool m_isEmpty = true;
};

} // namespace penstock::cli
