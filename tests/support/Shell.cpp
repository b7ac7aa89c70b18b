#include "tests/support/Shell.h"

#include <QJsonDocument>

namespace penstock::test {

QJsonValue Outcome::json() const
{
    const QJsonDocument document = QJsonDocument::fromJson(out.toUtf8());
    return document.isArray() ? QJsonValue(document.array()) : document.isObject() ? document.object() : QJsonValue();
}

Shell::Shell(const QString& workspace)
    : m_workspace(workspace.isEmpty() ? filePath("workspace") : workspace)
{
}

std::unique_ptr<QProcess> Shell::spawn(const QString& program, const QStringList& arguments) const
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("PENSTOCK_WORKSPACE", m_workspace);
    environment.insert("PATH", QCoreApplication::applicationDirPath() + ':' + environment.value("PATH"));
    auto process = std::make_unique<QProcess>();
    process->setProcessEnvironment(environment);
    process->setWorkingDirectory(path());
    process->start(program, arguments);
    return process;
}

std::unique_ptr<QProcess> Shell::start(const QString& line) const
{
    return spawn(QCoreApplication::applicationDirPath() + "/penstock", QProcess::splitCommand(line));
}

Outcome Shell::finish(QProcess& process)
{
    process.closeWriteChannel();
    process.waitForFinished(60'000);
    const bool exited = process.state() == QProcess::NotRunning && process.error() == QProcess::UnknownError;
    return {exited ? process.exitCode() : -1, process.readAllStandardOutput(), process.readAllStandardError()};
}

Outcome Shell::run(const QString& line) const
{
    return finish(*start(line));
}

Outcome Shell::script(const QString& line) const
{
    return finish(*spawn("sh", {"-c", line}));
}

QString Shell::output(const QString& line) const
{
    const Outcome outcome = run(line);
    if (outcome.status != 0)
        QTest::qFail(qPrintable(phrase("penstock {} exited with {}: {}", line, outcome.status, outcome.err)), __FILE__,
                     __LINE__);
    return outcome.out.trimmed();
}

QJsonValue Shell::json(const QString& line) const
{
    return Outcome{.out = output("--json " + line)}.json();
}

} // namespace penstock::test
