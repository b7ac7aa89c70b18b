#pragma once

#include "engine/catalog/reading/ColumnProfile.h"

namespace penstock {

/// How one column's values become values of its type.
struct ColumnReading {
    enum class Respelling { None, Number, Date, Timestamp };

    QString type = "VARCHAR";
    /// Set where the type is the user's choice: values are read as this one, for `selectTyped` to check and cast.
    QString castFrom;
    Respelling respelling = Respelling::None;
    char decimalSign = '.';
    DayOrder order = DayOrder::DayFirst;

    /// The type to ask DuckDB's reader for.
    QString typeToRead() const { return castFrom.isEmpty() ? type : castFrom; }
    /// A value as SQL reads it.
    std::string respelled(std::string_view value, const std::string& dateFormat) const;
};

/// Chooses the types of a table's columns, so that every value is kept as it is. What one column leaves in doubt,
/// such as whether the day comes first, another may settle.
class TypeChooser {
public:
    /// `delimiter` is that of a CSV file.
    TypeChooser(const ReadSettings& settings, QString delimiter);

    /// Call for each column before any `choose`.
    void learnFrom(const ColumnProfile& profile);
    /// Throws Invalid where values are ambiguous, or do not fit the type that the user `declared`.
    ColumnReading choose(const QString& name, const ColumnProfile& profile, const Column* declared) const;

private:
    ColumnReading inferred(const QString& name, const ColumnProfile& profile) const;
    ColumnReading asDeclared(const QString& name, const ColumnProfile& profile, const QString& type) const;
    ColumnReading asNumbers(const QString& name, const ColumnProfile& profile) const;
    ColumnReading asDates(const QString& name, const DateProfile& dates) const;
    char decimalSign(const QString& name, const ColumnProfile& profile) const;

    const ReadSettings& m_settings;
    QString m_delimiter;
    bool m_sawPoint = false;
    bool m_sawComma = false;
    bool m_sawDayFirst = false;
    bool m_sawMonthFirst = false;
};

/// A column of the `rows` that `selectTyped` is given.
struct ColumnToSelect {
    QString name;
    QString source; ///< SQL.
    ColumnReading reading;
};

/// The SELECT for checked files, once the values that need a cast are found to fit. `locate` finds a row by its index.
QString selectTyped(const ReadTask& task, const QString& rows, const std::vector<ColumnToSelect>& columns,
                    const std::function<Location(qint64)>& locate);

} // namespace penstock
