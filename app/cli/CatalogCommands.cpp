#include "app/cli/Invocation.h"
#include "engine/control/CatalogQueries.h"
#include "engine/control/Catalogs.h"

#include <QRegularExpression>

namespace penstock::cli {
namespace {

Catalog givenCatalog(Invocation& call)
{
    return Catalogs(call.engine()).find(call.project(), call.text("CATALOG"));
}

Options readOptions()
{
    return {
        {"--format", "FORMAT", listed(allWords<FileFormat>(), "or") + ". Default: by the file's ending"},
        {"--columns", "NAME=TYPE", "The SQL type of a column", Option::Takes::OneEachTime},
        {"--file-column", "NAME", "Adds a column with each row's file"},
        {"--delimiter", "TEXT", "What separates the values of a CSV file"},
        {"--decimal", "CHARACTER", "The decimal sign: . or ,"},
        {"--date-format", "FORMAT", "How dates are written, such as %d/%m/%Y"},
        {"--encoding", "NAME", "The encoding of the text. Default: UTF-8"},
        {"--skip", "N", "The number of lines above the header"},
        {"--null-text", "TEXT", "A value that stands for NULL", Option::Takes::OneEachTime},
    };
}

ReadSettings givenReadSettings(const Invocation& call)
{
    Schema columns;
    for (const auto& [name, type] : call.pairs("--columns"))
        columns.push_back({name, type});
    return {.format = call.choice<FileFormat>("--format"),
            .columns = columns,
            .fileColumn = call.text("--file-column"),
            .delimiter = call.text("--delimiter"),
            .decimal = call.text("--decimal"),
            .dateFormat = call.text("--date-format"),
            .encoding = call.text("--encoding"),
            .skip = call.number("--skip"),
            .nullText = call.all("--null-text")};
}

QString sizeText(const Layer& layer)
{
    return layer.kind == LayerKind::Linked ? counted(std::ssize(layer.content.files), "file")
                                           : counted(layer.content.rows(), "row");
}

void printLayers(const CatalogSnapshot& snapshot)
{
    if (snapshot.layers.empty())
        return;
    print({});
    Table table({"LAYER", "KIND", "SIZE", "WRITER", "COLUMNS OR FILES"}, {false, false, true});
    for (const Layer& layer : snapshot.layers) {
        QStringList content = layer.patterns;
        for (const Column& column : layer.content.schema)
            content << column.name + ' ' + column.type;
        table.add({layer.name, word(layer.kind), sizeText(layer), layer.writerName, content.join(", ")});
    }
    table.finish();
}

void createCatalog(Invocation& call)
{
    const Hrn hrn = Hrn::forCatalog(call.text("ID_OR_HRN"));
    const Catalog catalog = Catalogs(call.engine()).create(call.project(), hrn);
    call.result(hrn.text(), toJson(catalog), phrase("Created catalog {}.", hrn.text()));
}

void listCatalogs(Invocation& call)
{
    std::vector<Catalog> catalogs = Catalogs(call.engine()).list(call.project());
    std::ranges::stable_sort(catalogs, std::greater(), &Catalog::created);
    Listing listing(call, {"HRN", "PROJECT", "VERSION", "CREATED"}, {false, false, true});
    for (const Catalog& catalog : catalogs) {
        listing.add(
            catalog.hrn.text(), toJson(catalog),
            {catalog.hrn.text(), catalog.project.text(), QString::number(catalog.version), localText(catalog.created)});
    }
    listing.finish("No catalogs.");
}

void showCatalog(Invocation& call)
{
    Catalog catalog = givenCatalog(call);
    const CatalogSnapshot snapshot = Catalogs(call.engine()).snapshot(catalog.hrn);
    catalog.version = snapshot.version;
    call.result(catalog.hrn.text(), toJson(catalog).with({{"layers", snapshot.layers}}), [&] {
        printFields({{"Catalog", catalog.hrn.text()},
                     {"Project", catalog.project.text()},
                     {"Created", localText(catalog.created)},
                     {"Version", QString::number(catalog.version)}});
        printLayers(snapshot);
    });
}

void deleteCatalog(Invocation& call)
{
    const Catalog catalog = givenCatalog(call);
    Catalogs(call.engine()).remove(call.project(), catalog.hrn);
    call.result(catalog.hrn.text(), toJson(catalog), phrase("Deleted catalog {}.", catalog.hrn.text()));
}

/// Runs what brings files into LAYER, which returns the catalog's version, and reports the layer.
void changeLayer(Invocation& call, const std::function<qint64(const Hrn&, std::stop_token)>& change)
{
    Catalog catalog = givenCatalog(call);
    {
        const StatusLine status("Reading the files");
        catalog.version = change(catalog.hrn, call.interruption().token());
    }
    const CatalogSnapshot snapshot = Catalogs(call.engine()).snapshot(catalog.hrn, catalog.version);
    const Layer& layer = *snapshot.layer(call.text("LAYER"));
    call.result(catalog.hrn.text(), toJson(catalog).with({{"layer", toJson(layer)}}),
                phrase("Layer {} has {} in version {} of {}.", layer.name, sizeText(layer), catalog.version,
                       catalog.hrn.text()));
}

void putFiles(Invocation& call)
{
    changeLayer(call, [&](const Hrn& catalog, std::stop_token stop) {
        const PutRequest request{catalog, call.text("LAYER"), call.all("FILE"), givenReadSettings(call),
                                 call.has("--append")};
        return Catalogs(call.engine()).put(call.project(), request, std::move(stop));
    });
}

void linkFiles(Invocation& call)
{
    changeLayer(call, [&](const Hrn& catalog, std::stop_token stop) {
        const LinkRequest request{catalog, call.text("LAYER"), call.all("GLOB"), givenReadSettings(call)};
        return Catalogs(call.engine()).link(call.project(), request, std::move(stop));
    });
}

void printQueryRows(Invocation& call, const CatalogQuery& query)
{
    std::optional<Table> table;
    const auto onColumns = [&](const Schema& columns) {
        static const QRegularExpression numeric(
            R"(\A(U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER|FLOAT|DOUBLE|DECIMAL\(.*\))\z)");
        QStringList names;
        std::vector<bool> alignRight;
        for (const Column& column : columns) {
            names << column.name;
            alignRight.push_back(numeric.match(column.type).hasMatch());
        }
        if (call.format() == Format::Text)
            table.emplace(names, alignRight);
    };
    const auto onRow = [&](const std::vector<std::optional<QString>>& values) {
        QStringList cells;
        for (const auto& value : values)
            cells << harmless(value.value_or("NULL"));
        if (table)
            table->add(cells);
        else
            printBytes((cells.join('\t') + '\n').toStdString());
    };
    CatalogQueries(call.engine()).rows(query, {onColumns, onRow}, call.interruption().token());
    if (table)
        table->finish();
}

void queryCatalog(Invocation& call)
{
    const CatalogQuery query{givenCatalog(call).hrn, call.text("SQL"), call.number("--version")};
    CatalogQueries queries(call.engine());
    const std::stop_token stop = call.interruption().token();
    if (const auto file = call.optionalText("--out")) {
        const qint64 rows = queries.save(query, *file, stop);
        call.result(*file, Json::object({{"file", *file}, {"rows", rows}}),
                    phrase("Wrote {} to {}.", counted(rows, "row"), *file));
    } else if (call.format() == Format::Json) {
        Listing listing(call, {});
        queries.jsonRows(
            query, [&](const QString& row) { listing.add({}, Json::verbatim(row), {}); }, stop);
        listing.finish({});
    } else {
        printQueryRows(call, query);
    }
}

void listCatalogVersions(Invocation& call)
{
    Listing listing(call, {"VERSION", "CREATED", "JOB", "CAUSE", "CHANGED LAYERS"}, {true});
    for (const CatalogVersion& version : Catalogs(call.engine()).versions(givenCatalog(call).hrn)) {
        const QString number = QString::number(version.number);
        listing.add(number, toJson(version),
                    {number, localText(version.created), version.job.value_or(JobId()).brief(), version.cause,
                     version.changedLayers.join(", ")});
    }
    listing.finish("The catalog is empty.");
}

void showCatalogVersion(Invocation& call)
{
    Catalogs catalogs(call.engine());
    const Hrn catalog = givenCatalog(call).hrn;
    const qint64 number = *call.number("VERSION");
    const std::vector<CatalogVersion> versions = catalogs.versions(catalog);
    const auto version = std::ranges::find(versions, number, &CatalogVersion::number);
    if (version == versions.end())
        throw NotFound(phrase("The catalog {} has no version {}.", catalog.text(), number));
    const CatalogSnapshot snapshot = catalogs.snapshot(catalog, number);
    call.result(QString::number(number), toJson(*version).with({{"layers", snapshot.layers}}), [&] {
        printFields({{"Catalog", catalog.text()},
                     {"Version", QString::number(number)},
                     {"Created", localText(version->created)},
                     {"Cause", version->cause},
                     {"Job", version->job.value_or(JobId()).text()},
                     {"Changed layers", version->changedLayers.join(", ")}});
        printLayers(snapshot);
    });
}

} // namespace

Commands catalogCommands()
{
    const Argument catalog{"CATALOG", "The catalog's ID or HRN"};
    const Argument layer{"LAYER", "The layer's name"};
    return {
        {"catalog", "Catalogs: named layers of data, versioned together."},
        {"catalog create",
         "Creates an empty catalog.",
         "shop",
         {{"ID_OR_HRN", "An ID, for hrn:local:data:::ID, or any full catalog HRN"}},
         {},
         createCatalog},
        {"catalog list", "Lists the catalogs that the project owns or has linked.", "", {}, {}, listCatalogs},
        {"catalog show", "Shows a catalog and its layers.", "shop", {catalog}, {}, showCatalog},
        {"catalog put",
         "Copies the rows of files into a layer.",
         "shop prices prices.csv --columns 'price=DECIMAL(9,2)'",
         {catalog, layer, {"FILE...", "The files to read"}},
         Options{{"--append", "", "Add to the layer's rows, rather than replace them"}} + readOptions(),
         putFiles},
        {"catalog link",
         "Makes a layer of the files that match a pattern, read where they are.",
         "shop purchaseEvents 'logs/*.txt' --format lines",
         {catalog, layer, {"GLOB...", "A pattern. In quotes, it also matches files that come later"}},
         readOptions(),
         linkFiles},
        {"catalog query",
         "Runs a query, in which each layer is a table.",
         "shop 'select * from prices limit 10'",
         {catalog, {"SQL", "One SELECT"}},
         {{"--version", "N", "The catalog's version. Default: the newest"},
          {"--out", "FILE", "Write the rows to a .csv, .jsonl or .parquet file"}},
         queryCatalog},
        {"catalog delete", "Deletes a catalog that nothing uses, with its data.", "shop", {catalog}, {}, deleteCatalog},
        {"catalog version", "The history of a catalog."},
        {"catalog version list", "Lists a catalog's versions.", "shop", {catalog}, {}, listCatalogVersions},
        {"catalog version show",
         "Shows a catalog's layers at one version.",
         "shop 3",
         {catalog, {"VERSION", "The version's number"}},
         {},
         showCatalogVersion},
    };
}

} // namespace penstock::cli
