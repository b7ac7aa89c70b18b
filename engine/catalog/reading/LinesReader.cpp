#include "engine/catalog/SqlParts.h"
#include "engine/catalog/reading/Columns.h"
#include "engine/catalog/reading/TextFile.h"

namespace penstock {
namespace {

/// What DuckDB's reader must be told. It loses text where a file mixes line ends.
struct LineTraits {
    bool hasLf = false;
    bool hasCrLf = false;
    bool hasCr = false;
    qint64 longestBlock = 0;

    void add(const LineTraits& other)
    {
        hasLf |= other.hasLf;
        hasCrLf |= other.hasCrLf;
        hasCr |= other.hasCr;
        longestBlock = std::max(longestBlock, other.longestBlock);
    }
    bool isUniform() const { return !hasCr && !(hasLf && hasCrLf); }
};

LineTraits traitsOfBlock(std::string_view text)
{
    LineTraits traits{.longestBlock = std::ssize(text)};
    size_t start = 0;
    for (size_t end = 0; (end = text.find('\r', start)) != text.npos;) {
        const bool isPair = text.substr(end, 2) == "\r\n";
        (isPair ? traits.hasCrLf : traits.hasCr) = true;
        traits.hasLf |= text.substr(start, end - start).find('\n') != text.npos;
        start = end + (isPair ? 2 : 1);
    }
    traits.hasLf |= text.find('\n', start) != text.npos;
    return traits;
}

LineTraits checkLines(const TextFile& file)
{
    const auto checkPart = [&](ByteRange part) {
        LineTraits traits;
        file.readBlocks(part, [&](const TextBlock& block) {
            traits.add(traitsOfBlock(block.text));
            return block.text.size();
        });
        return traits;
    };
    LineTraits whole;
    for (auto& part : file.inParts(file.content(), checkPart))
        whole.add(part.second.get());
    return whole;
}

/// A `\r\n` becomes two line ends, which does no harm since an empty line is no row.
QString copyWithLineFeeds(const ReadTask& task, const TextFile& file)
{
    CleanCopy copy(task);
    copy.write("\n"); // so that nothing in the first line is taken for a byte-order mark
    file.readBlocks(file.content(), [&](const TextBlock& block) {
        std::string text(block.text);
        std::ranges::replace(text, '\r', '\n');
        copy.write(text);
        return text.size();
    });
    return copy.finish();
}

} // namespace

QString selectFromLines(const ReadTask& task)
{
    const ReadSettings& settings = task.settings;
    checkSettingsFit(task, {"line"});
    if (!settings.columns.empty() && settings.columns[0].type != "VARCHAR")
        throw Invalid("The column of the format lines is text. Cast it in SQL, or read the file as csv.");

    std::vector<std::pair<TextFile, LineTraits>> files;
    LineTraits all;
    for (const QString& path : task.paths) {
        const TextFile file(task, path);
        all.add(files.emplace_back(file, checkLines(file)).second);
    }
    const bool hasCrLf = all.hasCrLf && all.isUniform() && !files[0].first.skipsLines();
    QStringList paths;
    for (const auto& [file, traits] : files) {
        const bool isFit = !traits.hasCr && (hasCrLf || !traits.hasCrLf) && !file.skipsLines();
        paths << (isFit ? file.path() : copyWithLineFeeds(task, file));
    }

    QString values = "line";
    if (!settings.nullText.isEmpty())
        values = phrase("if(line in ({}), null, line) as line", joined(settings.nullText, quotedText));
    if (!settings.fileColumn.isEmpty())
        values += phrase(", {} as {}", fileOfRow(task), quotedName(settings.fileColumn));
    // No line holds a line feed, so with that for a delimiter none is split.
    return phrase("select {} from read_csv({}, columns = {{line: varchar}}, delim = chr(10), quote = '', escape = '', "
                  "header = false, {}) file where file.line is not null",
                  values, fileList(paths), exactCsvOptions(hasCrLf, all.longestBlock));
}

} // namespace penstock
