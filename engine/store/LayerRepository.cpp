#include "engine/store/LayerRepository.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace penstock {
namespace {

template <typename Json>
QString layerJsonText(const Json& json)
{
    return QString::fromUtf8(QJsonDocument(json).toJson(QJsonDocument::Compact));
}

QJsonArray schemaToJson(const Schema& schema)
{
    QJsonArray columns;
    for (const Column& column : schema)
        columns.append(QJsonArray{column.name, column.type});
    return columns;
}

Schema schemaFromJson(const QJsonArray& columns)
{
    Schema schema;
    for (const QJsonValue column : columns)
        schema.push_back({column[0].toString(), column[1].toString()});
    return schema;
}

constexpr std::pair<const char*, QString ReadSettings::*> textSettings[] = {
    {"fileColumn", &ReadSettings::fileColumn}, {"delimiter", &ReadSettings::delimiter},
    {"decimal", &ReadSettings::decimal},       {"dateFormat", &ReadSettings::dateFormat},
    {"encoding", &ReadSettings::encoding},
};

QJsonObject settingsToJson(const ReadSettings& settings)
{
    QJsonObject json{{"columns", schemaToJson(settings.columns)},
                     {"nullText", QJsonArray::fromStringList(settings.nullText)}};
    if (settings.format)
        json["format"] = word(*settings.format);
    if (settings.skip)
        json["skip"] = *settings.skip;
    for (const auto& [name, member] : textSettings)
        json[name] = settings.*member;
    return json;
}

ReadSettings settingsFromJson(const QJsonObject& json)
{
    ReadSettings settings{.columns = schemaFromJson(json["columns"].toArray()),
                          .nullText = json["nullText"].toVariant().toStringList()};
    if (json.contains("format"))
        settings.format = fromWord<FileFormat>(json["format"].toString());
    if (json.contains("skip"))
        settings.skip = json["skip"].toInt();
    for (const auto& [name, member] : textSettings)
        settings.*member = json[name].toString();
    return settings;
}

Layer readLayer(Statement& row)
{
    const auto takeJson = [&] { return QJsonDocument::fromJson(row.take<QString>().toUtf8()); };
    Layer layer;
    row.read(layer.name, layer.kind, layer.writer, layer.writerName, layer.changedInVersion);
    layer.content.schema = schemaFromJson(takeJson().array());
    layer.patterns = takeJson().toVariant().toStringList();
    layer.settings = settingsFromJson(takeJson().object());
    return layer;
}

DataFile readDataFile(Statement& row)
{
    DataFile file;
    row.read(file.path, file.bytes, file.rows, file.identity, file.fingerprint);
    return file;
}

} // namespace

std::vector<Layer> LayerRepository::at(const Hrn& catalog, qint64 version)
{
    return m_transaction.all(R"(
        select l.name, l.kind, l.writer, coalesce(p.name, ''), c.version, c.schema, c.patterns, c.settings
        from layers l
        join layer_changes c
          on c.layer = l.id and c.version = (select max(version) from layer_changes where layer = l.id and version <= ?2)
        left join pipelines p on p.id = l.writer
        where l.catalog = ?1 order by l.folded_name)",
                             {catalog, version}, readLayer);
}

std::vector<DataFile> LayerRepository::files(const Hrn& catalog, const Layer& layer)
{
    // The two halves of the union each use the index, however many files earlier versions had.
    std::vector<DataFile> files = m_transaction.all(R"(
        select path, bytes, rows, identity, fingerprint, id from layer_files
        where layer = ?1 and removed is null and added <= ?2
        union all
        select path, bytes, rows, identity, fingerprint, id from layer_files
        where layer = ?1 and removed > ?2 and added <= ?2
        order by id)",
                                                    {idOf(catalog, layer.name), layer.changedInVersion}, readDataFile);
    if (layer.kind == LayerKind::Linked) {
        std::ranges::sort(files, {}, &DataFile::path);
    } else {
        for (DataFile& file : files)
            file.path.prepend(m_workspace.folder() + '/');
    }
    return files;
}

void LayerRepository::save(const Hrn& catalog, const Layer& layer)
{
    m_transaction.execute(R"(
        insert into layers (catalog, name, folded_name, kind, writer) values (?, ?, ?, ?, ?)
        on conflict (catalog, folded_name) do update set writer = excluded.writer)",
                          {catalog, layer.name, layer.name.toCaseFolded(), layer.kind, layer.writer});
    const qint64 id = idOf(catalog, layer.name);
    m_transaction.execute("insert into layer_changes values (?, ?, ?, ?, ?)",
                          {id, layer.changedInVersion, layerJsonText(schemaToJson(layer.content.schema)),
                           layerJsonText(QJsonArray::fromStringList(layer.patterns)),
                           layerJsonText(settingsToJson(layer.settings))});
    saveFiles(id, layer);
}

void LayerRepository::saveFiles(qint64 id, const Layer& layer)
{
    std::map<QString, std::pair<DataFile, qint64>> earlier;
    for (Statement rows = m_transaction.query(
             "select path, bytes, rows, identity, fingerprint, id from layer_files where layer = ? and removed is null",
             {id});
         rows.next();) {
        const DataFile file = readDataFile(rows);
        earlier[file.path] = {file, rows.take<qint64>()};
    }
    for (DataFile file : layer.content.files) {
        if (layer.kind == LayerKind::Table)
            file.path.remove(0, m_workspace.folder().size() + 1);
        if (const auto same = earlier.find(file.path); same != earlier.end() && same->second.first == file) {
            earlier.erase(same);
            continue;
        }
        m_transaction.execute(
            "insert into layer_files values (null, ?, ?, null, ?, ?, ?, ?, ?)",
            {id, layer.changedInVersion, file.path, file.bytes, file.rows, file.identity, file.fingerprint});
    }
    for (const auto& [path, gone] : earlier)
        m_transaction.execute("update layer_files set removed = ? where id = ?", {layer.changedInVersion, gone.second});
}

void LayerRepository::updateIdentity(const Hrn& catalog, const QString& layer, const DataFile& file)
{
    m_transaction.execute(
        "update layer_files set identity = ? where layer = ? and removed is null and path = ? and fingerprint = ?",
        {file.identity, idOf(catalog, layer), file.path, file.fingerprint});
}

qint64 LayerRepository::idOf(const Hrn& catalog, const QString& layer)
{
    return m_transaction
        .value<qint64>("select id from layers where catalog = ? and folded_name = ?", {catalog, layer.toCaseFolded()})
        .value_or(0);
}

} // namespace penstock
