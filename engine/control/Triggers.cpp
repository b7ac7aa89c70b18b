#include "engine/control/Triggers.h"

#include "engine/catalog/CatalogStorage.h"
#include "engine/catalog/LinkedFiles.h"
#include "engine/control/Activations.h"
#include "engine/control/JobLifecycle.h"
#include "engine/store/TickRepository.h"
#include "engine/store/VersionRepository.h"

#include <QElapsedTimer>

namespace penstock {
namespace {

constexpr std::chrono::seconds stillness(2);
constexpr Duration shortestScanInterval(1000);
constexpr Duration longestScanInterval(60'000);
/// Large folders are looked at less often, so that watching them takes a small share of one core.
constexpr int scanIntervalPerCost = 100;
/// Timers stand still while the machine sleeps, and know nothing of a clock that is set.
constexpr Duration longestTickWait(10'000);

} // namespace

std::optional<Duration> Triggers::fire()
{
    fireTicks();
    std::optional<Duration> wait = watchFiles();
    fireChanges();
    const Time now = m_context.clock.now();
    auto transaction = m_context.store.read();
    if (const auto tick = TickRepository(transaction).nextTickAfter(m_firedUntil))
        wait = std::min({*tick - now, longestTickWait, wait.value_or(longestTickWait)});
    return wait;
}

void Triggers::fireTicks()
{
    m_firedUntil = m_context.clock.now();
    std::vector<VersionId> due;
    {
        auto look = m_context.store.read();
        due = TickRepository(look).dueVersions(m_firedUntil);
    }
    if (due.empty())
        return;
    scanInputsOf(due);
    auto transaction = m_context.store.write();
    for (const VersionId& id : TickRepository(transaction).dueVersions(m_firedUntil)) {
        Activations(transaction, std::max(m_firedUntil, m_context.clock.now()))
            .fireTick(VersionRepository(transaction).get(id), TickRepository(transaction).isBusy(id),
                      inputHasChanged(transaction, id));
    }
    transaction.commit();
}

void Triggers::scanInputsOf(const std::vector<VersionId>& versions)
{
    std::set<LayerKey> layers;
    {
        auto look = m_context.store.read();
        for (const VersionId& id : versions) {
            if (VersionRepository(look).get(id).activation.schedule->onChange)
                std::ranges::move(WatchRepository(look).watchedBy(id), std::inserter(layers, layers.end()));
        }
    }
    m_unreadable.clear();
    for (const LayerKey& layer : layers) {
        try {
            CatalogStorage(m_context.store, m_context.clock).pinNewest(layer.catalog, QStringList(layer.name));
        } catch (const Invalid&) {
            m_unreadable.insert(layer);
        }
    }
}

bool Triggers::inputHasChanged(Transaction& transaction, const VersionId& id) const
{
    // Files that cannot be looked at count as changed, so that a job fails and says why.
    WatchRepository watches(transaction);
    return watches.hasChanged(id) || std::ranges::any_of(watches.watchedBy(id), [this](const LayerKey& layer) {
               return m_unreadable.contains(layer);
           });
}

void Triggers::fireChanges()
{
    if (auto look = m_context.store.read(); WatchRepository(look).changedVersions().empty())
        return;
    auto transaction = m_context.store.write();
    for (const VersionId& id : WatchRepository(transaction).changedVersions())
        submitForChange(transaction, id);
    transaction.commit();
}

void Triggers::submitForChange(Transaction& transaction, const VersionId& id)
{
    WatchRepository(transaction).markSeen(id);
    JobLifecycle(transaction, m_context.clock.now())
        .submit(VersionRepository(transaction).get(id), {.trigger = Trigger::Change});
}

std::optional<Duration> Triggers::watchFiles()
{
    const Time now = m_context.clock.now();
    if (!m_sightings.empty() && now >= m_lastScan && now < m_lastScan + m_scanInterval)
        return m_lastScan + m_scanInterval - now;
    QElapsedTimer cost;
    cost.start();
    std::map<LayerKey, std::optional<qint64>> layers;
    {
        auto look = m_context.store.read();
        layers = WatchRepository(look).linkedLayers();
    }
    std::erase_if(m_sightings, [&](const auto& sighting) { return !layers.contains(sighting.first); });
    for (const auto& [layer, stillVersion] : layers)
        watchLayer(layer, stillVersion);
    m_lastScan = now;
    m_scanInterval =
        std::clamp<Duration>(Duration(cost.elapsed()) * scanIntervalPerCost, shortestScanInterval, longestScanInterval);
    return layers.empty() ? std::nullopt : std::optional(m_scanInterval);
}

void Triggers::watchLayer(const LayerKey& key, std::optional<qint64> stillVersion)
{
    const Time now = m_context.clock.now();
    CatalogStorage storage(m_context.store, m_context.clock);
    const auto setStill = [&](std::optional<qint64> version) {
        if (version == stillVersion)
            return;
        auto transaction = m_context.store.write();
        WatchRepository(transaction).setStill(key, version);
        transaction.commit();
    };

    const CatalogSnapshot catalog = storage.snapshot(key.catalog, std::nullopt, QStringList(key.name));
    if (!catalog.layer(key.name))
        return;
    const Layer& recorded = *catalog.layer(key.name);
    Sighting& sighting = m_sightings.try_emplace(key, Sighting{recorded.content.files, now}).first->second;
    std::vector<DataFile> files;
    try {
        files = pinFiles(matchingFiles(recorded.patterns, m_context.store.workspace().folder()), sighting.files);
    } catch (const Invalid&) {
        // One job is started, to fail and say why. Otherwise nobody would hear that no file can be seen any more.
        if (!std::exchange(sighting.unreadable, true)) {
            auto transaction = m_context.store.write();
            for (const VersionId& id : WatchRepository(transaction).watchersOf(key))
                submitForChange(transaction, id);
            transaction.commit();
        }
        return;
    }
    sighting.unreadable = false;
    if (files != sighting.files || now < sighting.since) {
        sighting = {std::move(files), now};
        setStill(std::nullopt);
    } else if (now - sighting.since >= stillness
               && (files != recorded.content.files || stillVersion != recorded.changedInVersion)) {
        const CatalogSnapshot pinned = storage.pinNewest(key.catalog, QStringList(key.name));
        if (const Layer* layer = pinned.layer(key.name); layer && layer->content.files == files)
            setStill(layer->changedInVersion);
    }
}

} // namespace penstock
