#include "engine/store/LayerRepository.h"

#include "engine/store/JsonColumns.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace penstock {
namespace {

constexpr std::pair<const char*, QString ReadSettings::*> textSettings[] = {
    {"fileColumn", &ReadSettings::fileColumn}, {"delimiter", &ReadSettings::delimiter},
    {"decimal", &ReadSettings::decimal},       {"dateFormat", &ReadSettings::dateFormat},
    {"encoding", &ReadSettings::encoding},
};

QString settingsToJson(const ReadSettings& settings)
{
    QJsonObject json{{"columns", column::from(settings.columns)},
                     {"nullText", QJsonArray::fromStringList(settings.nullText)}};
    if (settings.format)
        json["format"] = word(*settings.format);
    if (settings.skip)
        json["skip"] = *settings.skip;
    for (const auto& [name, member] : textSettings)
        json[name] = settings.*member;
    return QString::fromUtf8(QJsonDocument(json).toJson(QJsonDocument::Compact));
}

ReadSettings settingsFromJson(const QJsonObject& json)
{
    ReadSettings settings{.columns = column::toSchema(json["columns"].toString()),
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
    Layer layer;
    row.read(layer.name, layer.kind, layer.writer, layer.writerName, layer.changedInVersion);
    layer.content.schema = column::toSchema(row.take<QString>());
    layer.patterns = column::toList(row.take<QString>());
    layer.settings = settingsFromJson(QJsonDocument::fromJson(row.take<QString>().toUtf8()).object());
    return layer;
}

DataFile readDataFile(Statement& row)
{
    DataFile file;
    row.read(file.path, file.bytes, file.rows, file.identity, file.fingerprint);
    return file;
}

/// A path inside the workspace is stored relative to it, so that the workspace can be moved.
QString toStored(const QString& path, const Workspace& workspace)
{
    return path.startsWith(workspace.folder() + '/') ? path.mid(workspace.folder().size() + 1) : path;
}

QString fromStored(const QString& path, const Workspace& workspace)
{
    return path.startsWith('/') ? path : workspace.folder() + '/' + path;
}

} // namespace

std::vector<Layer> LayerRepository::at(const Hrn& catalog, qint64 version)
{
    std::vector<Layer> layers = m_transaction.all(R"(
        select l.name, l.kind, l.writer, coalesce(p.name, ''), c.version, c.schema, c.patterns, c.settings
        from layers l
        join layer_changes c
          on c.layer = l.id and c.version = (select max(version) from layer_changes where layer = l.id and version <= ?2)
        left join pipelines p on p.id = l.writer
        where l.catalog = ?1 order by l.folded_name)",
                                                  {catalog, version}, readLayer);
    for (Layer& layer : layers) {
        for (QString& pattern : layer.patterns)
            pattern = fromStored(pattern, m_workspace);
    }
    return layers;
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
    for (DataFile& file : files)
        file.path = fromStored(file.path, m_workspace);
    if (layer.kind == LayerKind::Linked)
        std::ranges::sort(files, {}, &DataFile::path);
    return files;
}

void LayerRepository::save(const Hrn& catalog, const Layer& layer)
{
    m_transaction.execute(R"(
        insert into layers (catalog, name, folded_name, kind, writer) values (?, ?, ?, ?, ?)
        on conflict (catalog, folded_name) do update set writer = excluded.writer)",
                          {catalog, layer.name, layer.name.toCaseFolded(), layer.kind, layer.writer});
    const qint64 id = idOf(catalog, layer.name);
    QStringList patterns;
    for (const QString& pattern : layer.patterns)
        patterns.append(toStored(pattern, m_workspace));
    m_transaction.execute("insert into layer_changes values (?, ?, ?, ?, ?)",
                          {id, layer.changedInVersion, column::from(layer.content.schema), column::from(patterns),
                           settingsToJson(layer.settings)});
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
        file.path = toStored(file.path, m_workspace);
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
        {file.identity, idOf(catalog, layer), toStored(file.path, m_workspace), file.fingerprint});
}

qint64 LayerRepository::idOf(const Hrn& catalog, const QString& layer)
{
    return m_transaction
        .value<qint64>("select id from layers where catalog = ? and folded_name = ?", {catalog, layer.toCaseFolded()})
        .value_or(0);
}

} // namespace penstock
