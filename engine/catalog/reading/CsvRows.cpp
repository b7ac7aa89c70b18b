#include "engine/catalog/reading/CsvRows.h"

#include <deque>
#include <experimental/simd>

namespace penstock {
namespace {

class CsvSplitter {
public:
    CsvSplitter(const TextFile& file, const std::string& delimiter)
        : m_file(file)
        , m_delimiter(delimiter)
    {
        traits.isUntidy = delimiter.size() != 1 || delimiter == " ";
    }

    /// Returns how many bytes the whole rows took, or nothing once `onRow` has had enough.
    std::optional<size_t> split(const TextBlock& block, const std::function<bool(const CsvRow&)>& onRow)
    {
        m_block = block;
        m_end = block.text.data() + block.text.size();
        const char* start = block.text.data();
        while (start < m_end) {
            m_row.offset = offsetOf(start);
            const char* next = takeRow(start);
            if (!next)
                break;
            traits.longestRow = std::max<qint64>(traits.longestRow, next - start);
            start = next;
            if (std::ranges::all_of(m_row.values, &std::string_view::empty))
                traits.isUntidy |= m_row.values.size() > 1 || m_hadQuotes;
            else if (!onRow(m_row))
                return std::nullopt;
        }
        return start - block.text.data();
    }

    CsvTraits traits;

private:
    static bool isLineEnd(char letter) { return letter == '\n' || letter == '\r'; }
    qint64 offsetOf(const char* place) const { return m_block.offset + (place - m_block.text.data()); }

    bool isDelimiter(const char* place) const
    {
        return !m_delimiter.empty() && *place == m_delimiter[0]
            && (m_delimiter.size() == 1 || std::string_view(place, m_end).starts_with(m_delimiter));
    }

    bool isPadding(const char* place) const { return (*place == ' ' || *place == '\t') && !isDelimiter(place); }

    const char* pastPadding(const char* place)
    {
        for (; isPadding(place); ++place)
            traits.isUntidy = true;
        return place;
    }

    /// Each of these returns the place after what it took, or nothing if that goes on in the next block.
    const char* takeRow(const char* place)
    {
        m_row.values.clear();
        m_hadQuotes = false;
        if (!m_unescaped.empty())
            m_unescaped.clear();
        while (true) {
            place = pastPadding(place);
            place = *place == '"' ? takeQuoted(place) : takeBare(place);
            if (!place || place == m_end)
                return place;
            if (isLineEnd(*place))
                break;
            place += m_delimiter.size();
        }
        const bool isPair = *place == '\r' && place + 1 < m_end && place[1] == '\n';
        (isPair ? traits.hasCrLf : *place == '\n' ? traits.hasLf : traits.isUntidy) = true;
        return place + (isPair ? 2 : 1);
    }

    /// The next quote, line end or start of a delimiter.
    const char* nextSign(const char* place) const
    {
        using Bytes = std::experimental::simd<char, std::experimental::simd_abi::deduce_t<char, 16>>;
        const Bytes delimiter(m_delimiter.empty() ? '"' : m_delimiter[0]);
        for (; m_end - place >= static_cast<std::ptrdiff_t>(Bytes::size()); place += Bytes::size()) {
            const Bytes bytes(place, std::experimental::element_aligned);
            if (const auto signs = bytes == delimiter || bytes == '"' || bytes == '\n' || bytes == '\r'; any_of(signs))
                return place + find_first_set(signs);
        }
        while (*place != delimiter[0] && *place != '"' && !isLineEnd(*place))
            ++place;
        return place;
    }

    const char* takeBare(const char* start)
    {
        const char* place = start;
        for (;; ++place) {
            place = nextSign(place);
            if (isDelimiter(place) || isLineEnd(*place))
                break;
            traits.isUntidy = true;
        }
        const char* end = place;
        for (; end > start && (end[-1] == ' ' || end[-1] == '\t'); --end)
            traits.isUntidy = true;
        m_row.values.emplace_back(start, end);
        return place;
    }

    const char* takeQuoted(const char* opening)
    {
        m_hadQuotes = true;
        std::string* unescaped = nullptr;
        const char* start = opening + 1;
        const char* closing = nullptr;
        while ((closing = static_cast<const char*>(std::memchr(start, '"', m_end - start))) && closing[1] == '"') {
            unescaped = unescaped ? unescaped : &m_unescaped.emplace_back();
            unescaped->append(start, closing + 1);
            start = closing + 2;
        }
        if (!closing && !m_block.isLast)
            return nullptr;
        if (!closing)
            throw Invalid(m_file.locate(offsetOf(opening)),
                          "A quote opens here and never closes. Is the file cut off?");
        for (const char* sign = opening; !traits.hasLineEndsInValues && (sign = nextSign(sign + 1)) < closing;)
            traits.hasLineEndsInValues = isLineEnd(*sign);
        const char* after = pastPadding(closing + 1);
        if (isDelimiter(after) || isLineEnd(*after)) {
            m_row.values.push_back(unescaped ? std::string_view(unescaped->append(start, closing))
                                             : std::string_view(start, closing));
            return after;
        }
        // Many who write tabs quote nothing, so a value may well start with a quotation.
        if (m_delimiter == "\t")
            return takeBare(opening);
        throw Invalid(m_file.locate(offsetOf(opening)),
                      phrase("The value {} goes on after its closing quote. Write a quote within quotes as \"\".",
                             shownValue({opening + 1, closing})));
    }

    const TextFile& m_file;
    std::string m_delimiter;
    TextBlock m_block;
    const char* m_end = nullptr;
    CsvRow m_row;
    bool m_hadQuotes = false;
    std::deque<std::string> m_unescaped;
};

} // namespace

void CsvTraits::add(const CsvTraits& other)
{
    hasLf |= other.hasLf;
    hasCrLf |= other.hasCrLf;
    hasLineEndsInValues |= other.hasLineEndsInValues;
    isUntidy |= other.isUntidy;
    longestRow = std::max(longestRow, other.longestRow);
}

CsvTraits readCsvRows(const TextFile& file, ByteRange range, const std::string& delimiter,
                      const std::function<bool(const CsvRow&)>& onRow)
{
    CsvSplitter splitter(file, delimiter);
    file.readBlocks(range, [&](const TextBlock& block) { return splitter.split(block, onRow); });
    return splitter.traits;
}

} // namespace penstock
