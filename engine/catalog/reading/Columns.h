#pragma once

#include "engine/catalog/reading/ReadTask.h"

/// What the readers share about the columns of several files, and the settings that name them. All throw Invalid.
namespace penstock {

/// The types as DESCRIBE spells them.
Schema resolvedTypes(DuckConnection& connection, const Schema& columns);

/// `columns` may name only what the files have, and `fileColumn` only what they do not.
void checkSettingsFit(const ReadTask& task, const QStringList& names);

/// A later file may add columns, but not lack any.
void checkNoneMissing(const Location& file, const QStringList& names, const QStringList& earlierNames);

/// SQL for the value of `fileColumn`, given SQL for the index of each row's file among the task's paths.
QString fileOfRow(const ReadTask& task, const QString& index = "file_index");

/// Refuses the first of the `rows` in which the `value` meets the SQL condition `isWrong`, as not of the column's type.
/// `locate` finds a row by its index.
void checkValuesFit(const ReadTask& task, const QString& rows, const QString& value, const QString& isWrong,
                    const Column& column, const std::function<Location(qint64)>& locate);

} // namespace penstock
