#include "engine/definition/PipelineConfig.h"

#include "engine/core/Names.h"
#include "engine/definition/Hocon.h"

namespace penstock {
namespace {

/// A value of the file, with its path for messages. Keys that Penstock has no use for, such as `billing-tag`, are
/// let be.
struct ConfigEntry {
    const HoconValue& value;
    QString path;

    QString pathOf(const QString& key) const { return path.isEmpty() ? key : path + '.' + key; }

    std::vector<ConfigEntry> fields() const
    {
        if (value.kind != HoconValue::Kind::Object)
            throw Invalid(value.where, phrase("{} must be an object, in {{ }}.", path.isEmpty() ? "The file" : path));
        std::vector<ConfigEntry> entries;
        for (const HoconValue& child : value.children)
            entries.push_back({child, pathOf(child.key)});
        return entries;
    }

    std::optional<ConfigEntry> find(const QString& key) const
    {
        const std::vector<ConfigEntry> entries = fields();
        for (const ConfigEntry& entry : entries) {
            if (entry.value.key == key)
                return entry;
        }
        for (const ConfigEntry& entry : entries) {
            if (nearestName(entry.value.key,
                            {"pipeline", "config", "input-catalogs", "output-catalog", "hrn", "catalog-versions",
                             "processing-type", "version", "since-version"})
                == key)
                throw Invalid(entry.value.where, phrase("The key {} is not known. Did you mean {}?", entry.path, key));
        }
        return std::nullopt;
    }

    ConfigEntry at(const QString& key) const
    {
        if (const auto entry = find(key))
            return *entry;
        throw Invalid(value.where, phrase("The key {} is missing.", pathOf(key)));
    }

    /// Gives what `check` throws this value's place.
    auto located(auto check) const
    {
        try {
            return check();
        } catch (const Invalid& error) {
            throw Invalid(value.where, error.message());
        }
    }

    qint64 versionNumber() const
    {
        bool isWhole = false;
        const qint64 number = value.text.toLongLong(&isWhole);
        if (!isWhole || number < 0)
            throw Invalid(value.where, phrase("{} must be the number of a catalog version.", path));
        return number;
    }

    InputPin pin() const
    {
        InputPin read{at("version").versionNumber()};
        if (const auto type = find("processing-type"))
            read.processing = type->located([&] { return fromWord<Processing>(type->value.text); });
        if (read.processing == Processing::Changes) {
            const ConfigEntry since = at("since-version");
            read.sinceVersion = since.versionNumber();
            if (read.sinceVersion > read.version)
                throw Invalid(since.value.where, phrase("{} is later than the version.", since.path));
        }
        return read;
    }

    Hrn catalog() const
    {
        if (value.kind != HoconValue::Kind::Object)
            throw Invalid(value.where, phrase("Write {} as {{ hrn = \"hrn:local:data:::ID\" }}.", path));
        const ConfigEntry hrn = at("hrn");
        if (hrn.value.kind != HoconValue::Kind::Text)
            throw Invalid(hrn.value.where, phrase("{} must be text, such as \"hrn:local:data:::sales\".", hrn.path));
        return hrn.located([&] { return Hrn::parseCatalog(hrn.value.text); });
    }
};

} // namespace

CatalogBinding readPipelineConfig(const QString& path)
{
    const HoconValue document = readHocon(path);
    const ConfigEntry config = ConfigEntry{document}.at("pipeline").at("config");
    CatalogBinding binding{.output = config.at("output-catalog").catalog()};
    if (const auto inputs = config.find("input-catalogs")) {
        for (const ConfigEntry& input : inputs->fields()) {
            input.located([&] { checkIdentifier("input catalog ID", input.value.key); });
            binding.inputs[input.value.key] = input.catalog();
        }
    }
    return binding;
}

InputPins readPipelineJobConfig(const QString& path)
{
    const HoconValue document = readHocon(path);
    const ConfigEntry versions = ConfigEntry{document}.at("pipeline").at("job").at("catalog-versions");
    InputPins pins;
    if (const auto inputs = versions.find("input-catalogs")) {
        for (const ConfigEntry& input : inputs->fields())
            pins[input.value.key] = input.pin();
    }
    return pins;
}

} // namespace penstock
