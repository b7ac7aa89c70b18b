#include "engine/store/WatchRepository.h"

namespace penstock {
namespace {

/// `w` is what a version watches, and `l` that layer.
constexpr auto watchedLayers = "version_layers w cross join layers l "
                               "on w.writes = 0 and l.catalog = w.catalog and l.folded_name = w.folded_name";
constexpr auto lastChange = "(select max(version) from layer_changes where layer = l.id)";

LayerKey readLayerKey(Statement& row)
{
    LayerKey layer;
    row.read(layer.catalog, layer.name);
    return layer;
}

} // namespace

void WatchRepository::replace(const VersionId& version, const std::set<LayerKey>& reads,
                              const std::set<LayerKey>& writes, bool fromNow)
{
    forget(version);
    for (const auto* layers : {&reads, &writes}) {
        for (const LayerKey& layer : *layers) {
            m_transaction.execute("insert into version_layers values (?, ?, ?, ?, 0)",
                                  {version, layers == &writes, layer.catalog, layer.name});
        }
    }
    if (fromNow) {
        markSeen(version);
    } else if (const auto job = m_transaction.value<JobId>(
                   "select id from jobs where version_id = ? and +state = 'completed' order by seq desc limit 1",
                   {version})) {
        markRead(*job);
    }
}

void WatchRepository::forget(const VersionId& version)
{
    m_transaction.execute("delete from version_layers where version_id = ?", {version});
}

void WatchRepository::carryOver(const VersionId& from, const VersionId& to)
{
    m_transaction.execute(R"(
        update version_layers as w set seen = earlier.seen from version_layers earlier
        where earlier.version_id = ? and w.version_id = ?
          and (w.writes, w.catalog, w.folded_name) = (earlier.writes, earlier.catalog, earlier.folded_name))",
                          {from, to});
}

void WatchRepository::markSeen(const VersionId& version)
{
    m_transaction.execute(R"(
        update version_layers as w
        set seen = (select coalesce(max(number), 0) from catalog_versions where catalog = w.catalog)
        where version_id = ?)",
                          {version});
}

void WatchRepository::markRead(const JobId& job)
{
    m_transaction.execute(R"(
        update version_layers as w set seen = max(seen, input.version)
        from jobs j join job_inputs input on input.job = j.seq join versions v on v.id = j.version_id
        where j.id = ? and w.version_id = v.id and w.catalog = input.catalog and input.version is not null
          and j.output_catalog = v.output_catalog and j.trigger not in ('backfill', 'retry'))",
                          {job});
}

std::vector<LayerKey> WatchRepository::watchedBy(const VersionId& version)
{
    return m_transaction.all("select catalog, folded_name from version_layers where version_id = ? and writes = 0",
                             {version}, readLayerKey);
}

bool WatchRepository::hasChanged(const VersionId& version)
{
    return m_transaction
        .value<bool>(phrase("select 1 from {} where w.version_id = ? and {} > w.seen", watchedLayers, lastChange),
                     {version})
        .has_value();
}

std::vector<VersionId> WatchRepository::changedVersions()
{
    static const QString sql = phrase(R"(
        select id from versions v indexed by versions_on_change
        where cron = '' and paused_at is null and state = 'scheduled'
          and exists (select 1 from {0} where w.version_id = v.id and {1} > w.seen)
          and not exists (select 1 from {0} where w.version_id = v.id and l.kind = 'linked' and l.still_version is not {1})
          and not exists (select 1 from jobs where has_turn = 1 and pipeline_id = v.pipeline_id))",
                                      watchedLayers, lastChange);
    return m_transaction.column<VersionId>(sql);
}

std::vector<Follower> WatchRepository::followersOf(const LayerKey& layer)
{
    return m_transaction.all(
        R"(
        select w.version_id, p.id, p.name
        from versions v join pipelines p on p.id = v.pipeline_id
        join version_layers w on w.version_id = coalesce(v.upgrade_to, v.id)
        where v.cron = '' and w.writes = 0 and w.catalog = ? and w.folded_name = ?)",
        {layer.catalog, layer.name}, [&](Statement& row) {
            Follower follower;
            const auto version = row.take<VersionId>();
            row.read(follower.pipeline, follower.pipelineName);
            follower.writes =
                m_transaction.all("select catalog, folded_name from version_layers where version_id = ? and writes = 1",
                                  {version}, readLayerKey);
            return follower;
        });
}

std::map<LayerKey, std::optional<qint64>> WatchRepository::linkedLayers()
{
    static const QString sql = phrase(R"(
        select l.catalog, l.folded_name, l.still_version from versions v indexed by versions_on_change cross join {}
        where v.cron = '' and v.paused_at is null and w.version_id = v.id and l.kind = 'linked')",
                                      watchedLayers);
    std::map<LayerKey, std::optional<qint64>> layers;
    for (Statement row = m_transaction.query(sql); row.next();)
        row.read(layers[readLayerKey(row)]);
    return layers;
}

std::vector<VersionId> WatchRepository::watchersOf(const LayerKey& layer)
{
    return m_transaction.column<VersionId>(R"(
        select id from versions join version_layers on version_id = id
        where cron = '' and paused_at is null and writes = 0 and catalog = ? and folded_name = ?)",
                                           {layer.catalog, layer.name});
}

void WatchRepository::setStill(const LayerKey& layer, std::optional<qint64> version)
{
    m_transaction.execute("update layers set still_version = ? where catalog = ? and folded_name = ?",
                          {version, layer.catalog, layer.name});
}

} // namespace penstock
