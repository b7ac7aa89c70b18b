#include "engine/logging/LogFilter.h"

#include "engine/logging/LogFormat.h"

#include <QtEndian>

#include <bit>
#include <cstring>

namespace penstock {
namespace {

using Lanes = char __attribute__((vector_size(16)));
constexpr char caseBit = 0x20;

char lowerAscii(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter | caseBit) : letter;
}

} // namespace

LineMatcher::LineMatcher(const LogFilter& filter)
    : m_level(filter.level)
    , m_logger(logformat::escaped(filter.logger))
    , m_text(logformat::escaped(filter.text))
{
    std::ranges::transform(m_text, m_text.begin(), lowerAscii);
}

bool LineMatcher::forEach(std::string_view lines, const std::function<bool(std::string_view)>& visit) const
{
    for (size_t from = 0; from < lines.size();) {
        size_t begin = from;
        if (!m_text.empty()) {
            from = findText(lines, from);
            if (from == std::string_view::npos)
                break;
            const auto* lineBreak = static_cast<const char*>(::memrchr(lines.data(), '\n', from));
            begin = lineBreak ? static_cast<size_t>(lineBreak - lines.data()) + 1 : 0;
            if (from < begin + logformat::levelColumn) {
                from = std::min(begin + logformat::levelColumn, lines.find('\n', from) + 1);
                continue;
            }
        }
        const size_t end = lines.find('\n', from);
        const std::string_view line = lines.substr(begin, end - begin);
        if (hasLevelAndLogger(line) && !visit(line))
            return false;
        from = end + 1;
    }
    return true;
}

/// The C library's search that ignores case is many times slower than the disk cache. This one tests the text's first,
/// middle and last byte at 64 places at once, and compares in full only where all three fit.
size_t LineMatcher::findText(std::string_view lines, size_t from) const
{
    const std::string_view text = m_text;
    const auto isAt = [&](size_t at) {
        return std::ranges::equal(lines.substr(at, text.size()), text, {}, lowerAscii);
    };
    const auto fits = [&](size_t offset) {
        const Lanes wanted = (Lanes{} + text[offset]) | caseBit;
        return [wanted, bytes = lines.data() + offset](size_t at) {
            Lanes found;
            std::memcpy(&found, bytes + at, sizeof found);
            return (found | caseBit) == wanted;
        };
    };
    const auto first = fits(0);
    const auto middle = fits(text.size() / 2);
    const auto last = fits(text.size() - 1);
    const auto candidates = [&](size_t at) { return first(at) & middle(at) & last(at); };

    for (constexpr size_t stride = 4 * sizeof(Lanes); from + text.size() + stride <= lines.size(); from += stride) {
        const std::array found{candidates(from), candidates(from + 16), candidates(from + 32), candidates(from + 48)};
        const auto any = std::bit_cast<std::array<quint64, 2>>(found[0] | found[1] | found[2] | found[3]);
        if ((any[0] | any[1]) == 0) [[likely]]
            continue;
        size_t start = from;
        for (const quint64 eight : std::bit_cast<std::array<quint64, 8>>(found)) {
            for (quint64 bits = qFromLittleEndian(eight) & 0x0101010101010101; bits != 0; bits &= bits - 1) {
                if (const size_t at = start + static_cast<size_t>(std::countr_zero(bits)) / 8; isAt(at))
                    return at;
            }
            start += 8;
        }
    }
    for (; from + text.size() <= lines.size(); ++from) {
        if (isAt(from))
            return from;
    }
    return std::string_view::npos;
}

bool LineMatcher::hasLevelAndLogger(std::string_view line) const
{
    if (m_level != LogLevel::Debug && logformat::levelOf(line) < m_level)
        return false;
    if (m_logger.empty())
        return true;
    const size_t end = logformat::loggerColumn + m_logger.size();
    return end < line.size() && (line[end] == '\t' || line[end] == '.')
        && line.substr(logformat::loggerColumn).starts_with(m_logger);
}

} // namespace penstock
