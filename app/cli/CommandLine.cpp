#include "app/cli/CommandLine.h"

#include "app/cli/Output.h"

// Slow to compile and to lint, so no other file includes it.
#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

namespace penstock::cli {
namespace {

const Command& programCommand()
{
    static const Command program{
        .summary = "Runs data pipelines, and keeps their catalogs and history.",
        .options = {
            {"--workspace", "DIR", "The workspace. Default: $PENSTOCK_WORKSPACE, else penstock in the XDG data folder"},
            {"--scope", "PROJECT", "The project to work in. Default: default"},
            {"--json", "", "Print the result as JSON"},
            {"--quiet", "", "Print only the IDs"},
        }};
    return program;
}

QString calledAs(const Command& command)
{
    return ("penstock " + command.path).trimmed();
}

QString usageOf(const Command& command)
{
    QStringList words{calledAs(command)};
    for (const Argument& argument : command.arguments)
        words << argument.name;
    return words.join(' ') + (command.run ? " [OPTIONS]" : " COMMAND");
}

QString helpSection(const QString& title, const Fields& entries)
{
    qsizetype width = 0;
    for (const auto& [name, help] : entries)
        width = std::max(width, name.size());
    QString section = '\n' + title + ":\n";
    for (const auto& [name, help] : entries)
        section += "  " + name.leftJustified(width + 2) + help + '\n';
    return entries.empty() ? QString() : section;
}

Fields helpEntries(const Options& options)
{
    Fields entries;
    for (const Option& option : options) {
        entries.emplace_back(option.name + ' ' + option.value + (option.takes == Option::Takes::Several ? "..." : ""),
                             option.help + (option.takes == Option::Takes::OneEachTime ? ". May be repeated" : ""));
    }
    return entries;
}

/// Sets CLI11 up from the commands' descriptions, and reads back what it found.
class Parser {
public:
    explicit Parser(const Commands& commands)
        : m_commands(commands)
    {
        // Subcommands inherit these. Falling through lets the program's own options stand anywhere.
        m_program.fallthrough()->allow_extras()->require_subcommand(0, 1);
        m_program.set_version_flag("--version", "penstock " PENSTOCK_VERSION);
        declare(m_program, programCommand());
        for (const Command& command : commands) {
            CLI::App* parent = m_apps.at(parentPath(command));
            declare(*parent->add_subcommand(command.path.section(' ', -1).toStdString()), command);
        }
    }

    std::optional<CommandLine> parse(int argc, char** argv)
    {
        QString fault;
        try {
            m_program.parse(argc, argv);
        } catch (const CLI::CallForHelp&) {
            print(help(chosen()));
            return std::nullopt;
        } catch (const CLI::CallForVersion& version) {
            print(version.what());
            return std::nullopt;
        } catch (const CLI::ParseError& error) {
            fault = QString::fromUtf8(error.what()) + '.';
        }
        const Command& command = chosen();
        if (const QString stray = strayWord(command); !stray.isEmpty())
            fault = stray;
        if (!fault.isEmpty())
            throw WrongUsage(phrase("{}\nUsage: {}\nSee {} --help.", fault, usageOf(command), calledAs(command)));
        if (!command.run)
            throw WrongUsage("Name a command.\n\n" + help(command));

        CommandLine line{command};
        for (const CLI::App* app : {&m_program, m_apps.at(command.path)}) {
            for (const CLI::Option* option : app->get_options()) {
                for (const std::string& value : option->results())
                    line.values[QString::fromStdString(option->get_name())] << QString::fromStdString(value);
            }
        }
        return line;
    }

private:
    static QString parentPath(const Command& command) { return command.path.section(' ', 0, -2); }

    void declare(CLI::App& app, const Command& command)
    {
        m_apps[command.path] = &app;
        for (const Argument& argument : command.arguments) {
            CLI::Option* added =
                app.add_option(QString(argument.name).remove("...").remove('[').remove(']').toStdString());
            added->required(!argument.name.startsWith('['));
            if (argument.name.endsWith("..."))
                added->take_all()->allow_extra_args();
        }
        for (const Option& option : command.options) {
            const std::string name = option.name.toStdString();
            if (option.value.isEmpty())
                app.add_flag(name)->disable_flag_override();
            else if (option.takes == Option::Takes::One)
                app.add_option(name)->take_last();
            else
                app.add_option(name)->take_all()->allow_extra_args(option.takes == Option::Takes::Several);
        }
    }

    const Command& chosen() const
    {
        const auto deepest = std::find_if(m_commands.rbegin(), m_commands.rend(),
                                          [this](const Command& command) { return m_apps.at(command.path)->parsed(); });
        return deepest == m_commands.rend() ? programCommand() : *deepest;
    }

    Fields subcommandsOf(const Command& noun) const
    {
        Fields entries;
        for (const Command& command : m_commands) {
            if (!command.hidden && parentPath(command) == noun.path)
                entries.emplace_back(command.path.section(' ', -1), command.summary);
        }
        return entries;
    }

    /// What is wrong with the first word that nothing took, if there is one.
    QString strayWord(const Command& command) const
    {
        std::vector<std::string> words = m_program.remaining(true);
        std::erase(words, "--");
        if (words.empty())
            return {};
        const QString stray = QString::fromStdString(words.front());
        QStringList known;
        if (stray.startsWith('-')) {
            for (const Option& option : command.options + programCommand().options)
                known << option.name;
            const QString name = stray.section('=', 0, 0);
            return phrase("There is no option {}.{}", name, didYouMean(name, known));
        }
        if (command.run)
            return phrase("\"{}\" is one argument too many. Put quotes around a pattern, or text with spaces.", stray);
        for (const auto& [name, summary] : subcommandsOf(command))
            known << name;
        return phrase("There is no command \"{}\".{}", stray, didYouMean(stray, known));
    }

    QString help(const Command& command) const
    {
        Fields arguments;
        for (const Argument& argument : command.arguments)
            arguments.emplace_back(argument.name, argument.help);
        const bool isProgram = command.path.isEmpty();
        const Command& sample = *std::ranges::find_if(m_commands, [&](const Command& candidate) {
            return candidate.run && (isProgram || (candidate.path + ' ').startsWith(command.path + ' '));
        });
        const Options own = isProgram ? Options{{"--version", "", "Print Penstock's version"}} : command.options;
        return phrase("{}\n\nUsage: {}\n{}{}{}{}\nExample:\n  {}", command.summary, usageOf(command),
                      helpSection("Commands", subcommandsOf(command)), helpSection("Arguments", arguments),
                      helpSection("Options", helpEntries(own)),
                      helpSection("Options of every command",
                                  helpEntries(programCommand().options + Options{{"--help", "", "Print its help"}})),
                      (calledAs(sample) + ' ' + sample.example).trimmed());
    }

    const Commands& m_commands; ///< A noun comes before its commands.
    CLI::App m_program;
    std::map<QString, CLI::App*> m_apps;
};

} // namespace

std::optional<CommandLine> parseCommandLine(const Commands& commands, int argc, char** argv)
{
    return Parser(commands).parse(argc, argv);
}

} // namespace penstock::cli
