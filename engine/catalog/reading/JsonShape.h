#pragma once

#include "engine/catalog/reading/ColumnTypes.h"
#include "engine/catalog/reading/JsonRecords.h"

namespace penstock {

/// What all records hold at one place: the records themselves, one of their keys, or the items of a list.
struct JsonShape {
    QString name; ///< As first spelled, since SQL ignores letter case.
    const Column* declared = nullptr;
    ColumnProfile scalars;
    bool hasText = false;
    bool hasNumbers = false;
    bool hasBooleans = false;
    bool hasLongNumbers = false; ///< That DuckDB would round on the way to a DECIMAL.
    bool hasObjects = false;
    bool hasManyKeys = false; ///< So its keys are values rather than names, and are not followed.
    std::vector<std::unique_ptr<JsonShape>> fields;
    std::map<std::string, JsonShape*, std::less<>> fieldBySpelling;
    std::unique_ptr<JsonShape> items;
    qint64 lastObject = 0; ///< The number of the last object that had this key.
    ColumnReading reading;

    /// Its values have no one shape, and are kept as JSON.
    bool isOpaque() const;
};

/// Finds the shape of records. Throws Invalid for a key that an object has twice.
class JsonShapeFinder : public JsonListener {
public:
    explicit JsonShapeFinder(const ReadSettings& settings);

    JsonFraming read(const TextFile& file);
    /// Sets each shape's `reading`.
    void chooseTypes();

    JsonShape records;
    bool needsRewriting = false; ///< DuckDB would not read the files as they stand in the way that was chosen.

private:
    void scalar(Scalar kind, std::string_view text) override;
    void key(std::string_view name) override;
    void open(char bracket) override;
    void close(char bracket) override;

    JsonShape* fieldOf(JsonShape& object, std::string_view spelling);
    void chooseType(JsonShape& shape, const QString& path, const TypeChooser& chooser);
    void chooseScalarType(JsonShape& shape, const QString& path, const TypeChooser& chooser);

    struct Level {
        JsonShape* container = nullptr; ///< Nothing within what is not followed.
        JsonShape* next = nullptr; ///< Of the value to come.
        qint64 object = 0;
    };

    const ReadSettings& m_settings;
    NullTexts m_nulls;
    std::string m_dateFormat;
    const TextFile* m_file = nullptr;
    std::vector<Level> m_levels;
    qint64 m_objects = 0;
    int m_keys = 0;
};

} // namespace penstock
