#include "engine/definition/TableSettings.h"
#include "engine/packages/PackageStore.h"
#include "engine/system/Files.h"
#include "engine/workflow/StepContext.h"
#include "engine/workflow/steps/CommandOutput.h"
#include "engine/workflow/steps/StepKinds.h"

#include <QDir>
#include <QRegularExpression>

#include <cstring>

namespace penstock {
namespace {

QString whyNotStarted(const Command& command, int error)
{
    const QString& program = command.arguments.first();
    const QFileInfo file(QDir(command.folder), program);
    const bool isPath = program.contains('/');
    if (error == EACCES)
        return phrase("{} is not an executable file. Make it one with chmod +x, or start with its interpreter.",
                      program);
    if (error != ENOENT)
        return phrase("Cannot start {}: {}.", program, std::generic_category().message(error));
    if (file.isFile() && isPath) {
        return phrase("The interpreter of {} was not found. Check its #! line, which must not end in a Windows line "
                      "break.",
                      program);
    }
    if (file.isFile())
        return phrase("The program {0} was not found on the PATH. For the package's own file, write ./{0}.", program);
    if (program.contains(' '))
        return phrase("The program \"{}\" was not found. Make each argument a list item of its own.", program);
    return phrase("The program {} was not found{}.", program,
                  !isPath                             ? " on the PATH"
                      : QDir::isRelativePath(program) ? " in the package"
                                                      : "");
}

QString whyFailed(const Command& command, const ProcessEnd& end)
{
    const QString& program = command.arguments.first();
    if (end.kind == ProcessEnd::Kind::NotStarted)
        return whyNotStarted(command, end.code);
    if (end.kind == ProcessEnd::Kind::Signaled)
        return phrase("The command {} was ended by signal {} ({}).", program, end.code, ::strsignal(end.code));
    return phrase("The command {} ended with exit status {}.", program, end.code);
}

class CommandStep : public StepAction {
public:
    explicit CommandStep(const YamlValue& step)
    {
        readArguments(*step.find("command"));
        if (const YamlValue* env = step.find("env")) {
            for (const YamlValue& variable : env->entries())
                readVariable(variable);
        }
        if (const YamlValue* input = step.find("input"))
            m_input = {input->nonEmptyText(), input->where()};
        if (const YamlValue* format = step.find("format"))
            m_format = format->word<FileFormat>();
        if (const YamlValue* columns = step.find("columns"))
            m_columns = readColumns(*columns);
        else if (m_format == FileFormat::Lines)
            m_columns = {{"line", "VARCHAR"}};
    }

    StepOutline outline() const override
    {
        StepOutline outline{.columns = m_columns, .counters = {recordsOut, bytesOut}, .hasRows = true};
        if (m_input)
            outline.tables.push_back(*m_input);
        return outline;
    }

    void run(StepContext& context) const override
    {
        const ScratchFolder scratch(
            QDir(context.run.scratchFolder).absoluteFilePath("command-" + QUuid::createUuid().toString(QUuid::Id128)));
        Command command{m_arguments, scratch.path() + "/package", m_variables};
        qsizetype longestSecret = 0;
        for (const auto& [variable, secret] : m_secrets) {
            const QString value = context.run.secret(secret);
            longestSecret = std::max(longestSecret, value.size());
            command.environment[variable] = value;
        }
        const QString outputFile = scratch.path() + "/output." + fileEnding();
        command.environment["PWD"] = command.folder;
        command.environment["PENSTOCK_OUTPUT"] = outputFile;
        command.environment["PENSTOCK_INPUT"] = writeInput(context, scratch.path());
        command.environment["PENSTOCK_LOG_LEVEL"] = word(context.log.level());
        for (const auto& [name, value] : context.run.parameters)
            command.environment["PENSTOCK_PARAM_" + name] = value.text.value_or("");
        copyPackage(context.run.packageFolder, command.folder);

        CommandOutput output(context.run.log, context.log, longestSecret);
        try {
            execute(command, output, context);
            keepRows(context, outputFile);
        } catch (const Canceled&) {
            throw;
        } catch (const Error&) {
            output.logHeldBackLines();
            throw;
        }
    }

private:
    void readArguments(const YamlValue& list)
    {
        if (!list.isList() || list.items().empty()) {
            list.refuse("\"command\" is a list of the program and its arguments, such as [python3, clean.py]. For a "
                        "shell, write [sh, -c, 'TEXT'].");
        }
        for (const YamlValue& argument : list.items())
            m_arguments << (m_arguments.isEmpty() ? argument.nonEmptyText() : argument.text());
    }

    void readVariable(const YamlValue& variable)
    {
        static const QRegularExpression setByEngine(R"(\APENSTOCK_(INPUT|OUTPUT|LOG_LEVEL|PARAM_.*)\z)");
        const QString& name = variable.key();
        if (name.isEmpty() || name.contains('='))
            variable.refuse(phrase("\"{}\" cannot be the name of a variable. Write NAME: VALUE.", name));
        if (name.contains(setByEngine))
            variable.refuse(phrase("Penstock sets {} itself. Choose another name.", name));
        if (variable.isMapping()) {
            variable.allowOnly({"secret"});
            m_secrets[name] = variable.require("secret", "The variable").nonEmptyText();
        } else {
            m_variables[name] = variable.text();
        }
    }

    QString fileEnding() const
    {
        return m_format == FileFormat::Json ? "jsonl" : m_format == FileFormat::Lines ? "txt" : word(m_format);
    }

    std::optional<QString> writeInput(StepContext& context, const QString& folder) const
    {
        if (!m_input)
            return std::nullopt;
        const QString file = folder + "/input." + fileEnding();
        context.tables.writeFile(m_input->name, file, m_format);
        context.log.log(LogLevel::Debug, "PENSTOCK_INPUT holds {} as {}, in {}.", m_input->name, word(m_format),
                        counted(QFileInfo(file).size(), "byte"));
        return file;
    }

    static void execute(const Command& command, CommandOutput& output, StepContext& context)
    {
        if (context.stop.stop_requested())
            throw Canceled();
        context.log.log(LogLevel::Debug, "Running [{}] in {}.", command.arguments.join(", "), command.folder);
        const ProcessEnd end =
            ChildProcess(command).wait([&](OutputLine line) { output.add(std::move(line)); }, context.stop);
        if (end != ProcessEnd{})
            throw Failed(whyFailed(command, end) + output.ending());
    }

    void keepRows(StepContext& context, const QString& file) const
    {
        qint64 rows = 0;
        if (QFileInfo(file).size() > 0 || !m_columns.empty()) {
            rows = context.tables.keepFile(context.step.name, file, {.format = m_format, .columns = m_columns});
            context.log.log(LogLevel::Info, "The command gave {}.", counted(rows, "row"));
        } else if (context.step.output) {
            throw Failed("The command wrote nothing to the file that PENSTOCK_OUTPUT names. If it may have no rows, "
                         "give the step \"columns\".");
        }
        context.counters[recordsOut] = rows;
    }

    QStringList m_arguments;
    std::map<QString, std::optional<QString>> m_variables;
    std::map<QString, QString> m_secrets; ///< The secret's name for each variable.
    std::optional<TableReference> m_input;
    FileFormat m_format = FileFormat::Csv;
    Schema m_columns;
};

} // namespace

StepKind commandStepKind()
{
    return {.name = "command",
            .keys = {"command"},
            .settings = {"env", "input", "format", "columns"},
            .read = readStepAction<CommandStep>};
}

} // namespace penstock
