#include "engine/catalog/reading/JsonRecords.h"

#include <rapidjson/error/en.h>
#include <rapidjson/reader.h>

namespace penstock {
namespace {

constexpr int deepestJson = 64;

/// A file as RapidJSON reads it, which dictates the names.
class JsonStream {
public:
    using Ch = char;

    explicit JsonStream(const TextFile& file)
        : m_file(file)
        , m_offset(file.content().from)
    {
        refill();
    }

    char Peek() const { return *m_next; }
    char Take()
    {
        const char taken = *m_next;
        lineFeeds += taken == '\n';
        if (m_next != m_end && ++m_next == m_end)
            refill();
        return taken;
    }
    size_t Tell() const { return m_offset - (m_end - m_next); }
    // Only parsing in place would call these.
    char* PutBegin() { return nullptr; }
    void Put(char) {}
    size_t PutEnd(char*) { return 0; }

    bool isAtEnd() const { return m_next == m_end; }

    qint64 lineFeeds = 0;
    qint64 recordStart = -1;

private:
    void refill()
    {
        if (recordStart >= 0 && m_offset - recordStart >= maxRecordBytes - step)
            m_file.refuseLength(recordStart);
        m_bytes = m_file.bytesAt(m_offset, std::min(step, m_file.content().to - m_offset));
        m_offset += m_bytes.size();
        m_next = m_bytes.constData();
        m_end = m_next + m_bytes.size();
    }

    static constexpr qint64 step = 64 << 10;
    const TextFile& m_file;
    qint64 m_offset;
    QByteArray m_bytes; ///< Qt ends it with a zero, which RapidJSON takes for the end of the file.
    const char* m_next = nullptr;
    const char* m_end = nullptr;
};

/// Passes on what is within records, and keeps to itself the array around them.
class JsonRelay : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, JsonRelay> {
public:
    JsonRelay(const TextFile& file, JsonStream& stream, JsonListener& listener)
        : m_file(file)
        , m_stream(stream)
        , m_listener(listener)
    {
    }

    bool Null() { return scalar(JsonListener::Scalar::Null, "null"); }
    bool Bool(bool value) { return scalar(JsonListener::Scalar::Boolean, value ? "true" : "false"); }
    bool RawNumber(const char* text, unsigned size, bool) { return scalar(JsonListener::Scalar::Number, {text, size}); }
    bool String(const char* text, unsigned size, bool) { return scalar(JsonListener::Scalar::Text, {text, size}); }
    bool Key(const char* text, unsigned size, bool)
    {
        listener().key({text, size});
        return true;
    }

    bool StartObject()
    {
        if (m_depth == 0) {
            m_stream.recordStart = offset();
            sharesLines |= m_stream.lineFeeds == m_recordLine;
            m_recordLine = m_stream.lineFeeds;
            hasLooseRecords |= !m_isInArray;
        }
        return open('{');
    }
    bool EndObject(unsigned)
    {
        listener().close('}');
        if (--m_depth == 0) {
            m_stream.recordStart = -1;
            sharesLines |= m_stream.lineFeeds != m_recordLine;
        }
        return true;
    }

    bool StartArray()
    {
        if (m_depth == 0 && !std::exchange(m_isInArray, true))
            return ++arrays;
        checkIsInRecord("a list");
        return open('[');
    }
    bool EndArray(unsigned)
    {
        if (m_depth == 0) {
            m_isInArray = false;
        } else {
            listener().close(']');
            --m_depth;
        }
        return true;
    }

    int arrays = 0;
    bool hasLooseRecords = false;
    bool sharesLines = false; ///< Some record has not exactly one line to itself.

private:
    qint64 offset() const { return static_cast<qint64>(m_stream.Tell()); }

    JsonListener& listener()
    {
        m_listener.offset = offset() - 1;
        return m_listener;
    }

    void checkIsInRecord(const QString& what) const
    {
        if (m_depth == 0) {
            throw Invalid(
                m_file.locate(offset() - 1),
                phrase("Here is {} where a row should be. Each row is an object, in an array or on a line of its own.",
                       what));
        }
    }

    bool scalar(JsonListener::Scalar kind, std::string_view text)
    {
        if (m_depth == 0)
            checkIsInRecord(shownValue(text));
        listener().scalar(kind, text);
        return true;
    }

    bool open(char bracket)
    {
        if (++m_depth > deepestJson)
            throw Invalid(m_file.locate(offset()),
                          phrase("The JSON is nested deeper than the limit of {}.", deepestJson));
        listener().open(bracket);
        return true;
    }

    const TextFile& m_file;
    JsonStream& m_stream;
    JsonListener& m_listener;
    int m_depth = 0;
    bool m_isInArray = false;
    qint64 m_recordLine = -1;
};

} // namespace

JsonFraming readJsonRecords(const TextFile& file, JsonListener& listener)
{
    using namespace rapidjson;
    constexpr unsigned flags =
        kParseStopWhenDoneFlag | kParseNumbersAsStringsFlag | kParseValidateEncodingFlag | kParseNanAndInfFlag;
    JsonStream stream(file);
    JsonRelay relay(file, stream, listener);
    Reader reader;
    for (SkipWhitespace(stream); !stream.isAtEnd(); SkipWhitespace(stream)) {
        const ParseResult result = reader.Parse<flags>(stream, relay);
        if (result)
            continue;
        const auto offset = static_cast<qint64>(result.Offset());
        if (result.Code() == kParseErrorStringInvalidEncoding && !stream.isAtEnd())
            file.refuseEncoding(offset);
        if (stream.isAtEnd()) {
            throw Invalid(file.locate(stream.recordStart >= 0 ? stream.recordStart : offset),
                          "The JSON that starts here never ends. Is the file cut off?");
        }
        throw Invalid(file.locate(offset),
                      phrase("The JSON is wrong at {}: {}",
                             shownValue(file.bytesAt(offset, 20).split('\n')[0].toStdString()),
                             GetParseError_En(result.Code())));
    }
    if (relay.arrays == 0)
        return relay.sharesLines ? JsonFraming::Other : JsonFraming::Lines;
    return relay.arrays == 1 && !relay.hasLooseRecords ? JsonFraming::Array : JsonFraming::Other;
}

} // namespace penstock
