#pragma once

#include "engine/core/Job.h"
#include "engine/definition/Workflow.h"

#include <stop_token>

namespace penstock {

class Logger;

/// One step's, or one condition's, access to the job's tables. Throws Canceled once its stop token says so.
class TableSession {
public:
    virtual ~TableSession() = default;

    /// Keeps a query's rows as the table `name`, and returns how many there are.
    virtual qint64 keepQuery(const QString& name, const QString& query) = 0;
    /// Keeps a file's rows as the table `name`. A missing or empty file has none, and `settings.columns`.
    virtual qint64 keepFile(const QString& name, const QString& path, const ReadSettings& settings) = 0;
    /// Writes a step's table, or an input `ID.LAYER`, to a file.
    virtual void writeFile(const QString& table, const QString& path, FileFormat format) = 0;
    /// Readies the table `name` for publishing when the job completes.
    virtual void stageOutput(const QString& name, const Output& output) = 0;
    /// A SQL condition, which may read the finished steps' counters. Nothing stands for NULL.
    virtual std::optional<bool> evaluate(const QString& condition, const std::map<QString, Counters>& counters) = 0;
    /// The digits of the one number that a query gives. Nothing stands for NULL, and for no row.
    virtual std::optional<QString> number(const QString& query) = 0;
    /// The size of a step's table as it is stored, if that is known.
    virtual std::optional<qint64> bytesOf(const QString& name) = 0;

    /// How far the running query has come, if that is known. For any thread.
    virtual std::optional<int> percentDone() const = 0;
};

/// The tables of one job, on whichever engine runs its SQL. Sessions may be used at the same time.
class JobTables {
public:
    virtual ~JobTables() = default;

    /// Cheap until the session is used.
    virtual std::unique_ptr<TableSession> open(std::stop_token stop, Logger& log) = 0;
};

} // namespace penstock
