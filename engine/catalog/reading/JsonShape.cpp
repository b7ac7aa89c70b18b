#include "engine/catalog/reading/JsonShape.h"

#include "engine/catalog/SqlParts.h"
#include "engine/catalog/Widening.h"

namespace penstock {
namespace {

constexpr size_t mostFieldsOfStruct = 200;

void learnFromShape(TypeChooser& chooser, const JsonShape& shape)
{
    chooser.learnFrom(shape.scalars);
    for (const auto& field : shape.fields)
        learnFromShape(chooser, *field);
    if (shape.items)
        learnFromShape(chooser, *shape.items);
}

} // namespace

bool JsonShape::isOpaque() const
{
    const bool hasScalars = hasText || hasNumbers || hasBooleans;
    return hasManyKeys || hasScalars + hasObjects + (items != nullptr) > 1 || (hasObjects && fields.empty())
        || (declared && declared->type == "JSON");
}

JsonShapeFinder::JsonShapeFinder(const ReadSettings& settings)
    : m_settings(settings)
    , m_nulls(settings)
    , m_dateFormat(settings.dateFormat.toStdString())
{
}

JsonFraming JsonShapeFinder::read(const TextFile& file)
{
    m_file = &file;
    m_levels = {{.next = &records}};
    return readJsonRecords(file, *this);
}

void JsonShapeFinder::scalar(Scalar kind, std::string_view text)
{
    JsonShape* shape = m_levels.back().next;
    if (!shape || kind == Scalar::Null)
        return;
    if (m_nulls.contains(text)) {
        needsRewriting = true;
        return;
    }
    (kind == Scalar::Text ? shape->hasText : kind == Scalar::Number ? shape->hasNumbers : shape->hasBooleans) = true;
    shape->hasLongNumbers |= kind == Scalar::Number && text.size() > std::numeric_limits<double>::digits10;
    const FoundValue value{text, m_file, offset};
    if (kind == Scalar::Text && !shape->declared)
        shape->scalars.addText(value, m_dateFormat);
    else
        shape->scalars.add(value, m_dateFormat, shape->declared && isDateOrTimestamp(shape->declared->type));
}

JsonShape* JsonShapeFinder::fieldOf(JsonShape& object, std::string_view spelling)
{
    if (const auto known = object.fieldBySpelling.find(spelling); known != object.fieldBySpelling.end())
        return known->second;
    const bool isColumn = &object == &records;
    object.hasManyKeys |= !isColumn && object.fields.size() == mostFieldsOfStruct;
    if (object.hasManyKeys)
        return nullptr;
    if (++m_keys > maxColumns)
        throw Invalid(m_file->locate(offset),
                      phrase("The records have more than {} different keys.", grouped(maxColumns)));

    const QString name = spelling.empty() ? "unnamed" : textFrom(spelling).replace(QChar::Null, ' ');
    auto field = std::ranges::find_if(
        object.fields, [&](const auto& other) { return other->name.compare(name, Qt::CaseInsensitive) == 0; });
    if (field == object.fields.end()) {
        field = object.fields.insert(field, std::make_unique<JsonShape>());
        (*field)->name = name;
        (*field)->declared = isColumn ? findColumn(m_settings.columns, name) : nullptr;
    }
    needsRewriting |= (*field)->name.toStdString() != spelling;
    return object.fieldBySpelling[std::string(spelling)] = field->get();
}

void JsonShapeFinder::key(std::string_view name)
{
    Level& level = m_levels.back();
    level.next = level.container ? fieldOf(*level.container, name) : nullptr;
    if (level.next && std::exchange(level.next->lastObject, level.object) == level.object) {
        throw Invalid(m_file->locate(offset),
                      phrase("An object has the key {} twice, whatever its letter case. Rename or delete one.",
                             shownValue(name)));
    }
}

void JsonShapeFinder::open(char bracket)
{
    JsonShape* shape = m_levels.back().next;
    if (shape && bracket == '{')
        shape->hasObjects = true;
    else if (shape && !shape->items)
        shape->items = std::make_unique<JsonShape>();
    m_levels.push_back({shape, shape ? shape->items.get() : nullptr, ++m_objects});
}

void JsonShapeFinder::close(char)
{
    m_levels.pop_back();
}

void JsonShapeFinder::chooseTypes()
{
    TypeChooser chooser(m_settings, {});
    learnFromShape(chooser, records);
    for (const auto& column : records.fields)
        chooseType(*column, column->name, chooser);
}

void JsonShapeFinder::chooseType(JsonShape& shape, const QString& path, const TypeChooser& chooser)
{
    if (shape.declared && (shape.hasObjects || shape.items)) {
        shape.reading = {.type = shape.declared->type, .castFrom = "JSON"};
    } else if (shape.isOpaque()) {
        shape.reading.type = "JSON";
    } else if (shape.items) {
        chooseType(*shape.items, path + "[]", chooser);
        shape.reading.type = shape.items->reading.type + "[]";
    } else if (shape.hasObjects) {
        shape.reading.type = phrase("STRUCT({})", joined(shape.fields, [&](const auto& field) {
                                        chooseType(*field, path + '.' + field->name, chooser);
                                        return quotedName(field->name) + ' ' + field->reading.type;
                                    }));
    } else {
        chooseScalarType(shape, path, chooser);
    }
}

void JsonShapeFinder::chooseScalarType(JsonShape& shape, const QString& path, const TypeChooser& chooser)
{
    ColumnProfile& profile = shape.scalars;
    if (shape.hasNumbers && !shape.hasText) {
        // JSON has one way to write a number, and does not use it for codes.
        ReadSettings settings{.decimal = "."};
        profile.bareExponents = {};
        shape.reading = TypeChooser(settings, {}).choose(path, profile, shape.declared);
    } else {
        shape.reading = chooser.choose(path, profile, shape.declared);
    }
    const QString type = shape.reading.typeToRead();
    needsRewriting |= shape.reading.respelling != ColumnReading::Respelling::None
        || (shape.hasNumbers && (type == "VARCHAR" || (shape.hasLongNumbers && type.startsWith("DECIMAL"))));
}

} // namespace penstock
