#pragma once

#include "tests/support/Test.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QProcess>

namespace penstock::test {

/// How a run of `penstock` ended.
struct Outcome {
    int status = -1; ///< -1 if it was killed, or did not end within a minute.
    QString out;
    QString err;

    QJsonValue json() const;
};

/// Runs the `penstock` that is beside the test program, as a user would, in a temporary folder.
class Shell : public Folder {
public:
    /// With no workspace given, it has one of its own.
    explicit Shell(const QString& workspace = {});

    /// A line is split at spaces, except within double quotes.
    std::unique_ptr<QProcess> start(const QString& line) const;
    static Outcome finish(QProcess& process);
    Outcome run(const QString& line) const;
    /// Runs a line of `sh`, in which `penstock` is the program under test.
    Outcome script(const QString& line) const;

    /// These fail the test unless the command exits with 0. `json` adds `--json`.
    QString output(const QString& line) const;
    QJsonValue json(const QString& line) const;

private:
    std::unique_ptr<QProcess> spawn(const QString& program, const QStringList& arguments) const;

    QString m_workspace;
};

} // namespace penstock::test

/// Passes if the outcome has that exit status, and `part` in its message.
#define VERIFY_EXIT(outcome, expectedStatus, part)                                                                     \
    do {                                                                                                               \
        const penstock::test::Outcome seen = (outcome);                                                                \
        QVERIFY2(seen.status == (expectedStatus) && seen.err.contains(part),                                           \
                 qPrintable(penstock::phrase("Exit status {}: {}", seen.status, seen.err)));                           \
    } while (false)
