#include "engine/alerts/Transfer.h"

#include "engine/core/Error.h"
#include "engine/system/Descriptor.h"

#include <QBuffer>
#include <QLibrary>
#include <curl/curl.h>

#include <arpa/inet.h>
#include <fcntl.h>
#include <list>
#include <mutex>

namespace penstock {
namespace {

constexpr long connectSeconds = 30;
constexpr long silenceSeconds = 60;
constexpr long totalSeconds = 300;
constexpr qsizetype maxReplyBytes = 2000;

/// libcurl brings thirty libraries along. Loading them with the program would slow down every command.
struct CurlLibrary {
    CurlLibrary() { find<decltype(curl_global_init)>("curl_global_init")(CURL_GLOBAL_DEFAULT); }

    template <typename Function>
    Function* find(const char* name)
    {
        const QFunctionPointer function = library.resolve(name);
        if (!function)
            throw Failed(phrase("Sending alerts needs libcurl. {}", library.errorString()));
        return reinterpret_cast<Function*>(function);
    }

    QLibrary library{"curl", 4};
    decltype(curl_easy_init)* init = find<decltype(curl_easy_init)>("curl_easy_init");
    decltype(curl_easy_setopt)* set = find<decltype(curl_easy_setopt)>("curl_easy_setopt");
    decltype(curl_easy_perform)* perform = find<decltype(curl_easy_perform)>("curl_easy_perform");
    decltype(curl_easy_getinfo)* info = find<decltype(curl_easy_getinfo)>("curl_easy_getinfo");
    decltype(curl_easy_strerror)* explain = find<decltype(curl_easy_strerror)>("curl_easy_strerror");
    decltype(curl_easy_cleanup)* cleanUp = find<decltype(curl_easy_cleanup)>("curl_easy_cleanup");
    decltype(curl_slist_append)* append = find<decltype(curl_slist_append)>("curl_slist_append");
    decltype(curl_slist_free_all)* freeList = find<decltype(curl_slist_free_all)>("curl_slist_free_all");
};

const CurlLibrary& libcurl()
{
    static const CurlLibrary loaded;
    return loaded;
}

TransferResult::Fault faultOf(CURLcode code)
{
    using enum TransferResult::Fault;
    switch (code) {
    case CURLE_OK:
        return None;
    case CURLE_COULDNT_RESOLVE_HOST:
    case CURLE_COULDNT_CONNECT:
        return Connection;
    case CURLE_OPERATION_TIMEDOUT:
        return Timeout;
    case CURLE_PEER_FAILED_VERIFICATION:
        return Certificate;
    case CURLE_SSL_CONNECT_ERROR:
        return Handshake;
    case CURLE_USE_SSL_FAILED:
        return NoTls;
    case CURLE_LOGIN_DENIED:
        return Login;
    default:
        return Other;
    }
}

/// One transfer's libcurl handle, with what its callbacks work on.
class CurlSession {
public:
    CurlSession(const Transfer& transfer, std::stop_token stop)
        : m_transfer(transfer)
        , m_stop(std::move(stop))
    {
        setUpConnection();
        if (transfer.mailTo.isEmpty())
            setUpHttp();
        else
            setUpSmtp();
    }

    TransferResult run()
    {
        // libcurl asks whether to go on only once a second, and not at all while it says goodbye.
        const std::stop_callback hangUp(m_stop, [this] {
            const std::lock_guard lock(m_mutex);
            for (const Descriptor& socket : m_sockets)
                ::shutdown(socket.get(), SHUT_RDWR);
        });
        const CURLcode code = libcurl().perform(m_handle.get());
        if (code != CURLE_OK && m_stop.stop_requested())
            throw Canceled();
        long status = m_reply.left(3).toInt();
        if (m_transfer.mailTo.isEmpty())
            libcurl().info(m_handle.get(), CURLINFO_RESPONSE_CODE, &status);
        return {faultOf(code), QString::fromUtf8(m_error[0] ? m_error.data() : libcurl().explain(code)),
                static_cast<int>(status), QString::fromUtf8(m_reply)};
    }

private:
    template <typename Value>
    void set(CURLoption option, Value value)
    {
        if (const CURLcode code = libcurl().set(m_handle.get(), option, value); code != CURLE_OK)
            throw Failed(phrase("The installed libcurl cannot send this: {}.", libcurl().explain(code)));
    }

    void setText(CURLoption option, const QString& text)
    {
        if (!text.isEmpty())
            set(option, text.toUtf8().constData());
    }

    void setList(CURLoption option, const QStringList& items)
    {
        for (const QString& item : items)
            m_list.reset(libcurl().append(m_list.release(), item.toUtf8()));
        set(option, m_list.get());
    }

    void setUpConnection()
    {
        setText(CURLOPT_URL, m_transfer.url.toString(QUrl::FullyEncoded));
        setText(CURLOPT_USERNAME, m_transfer.user);
        setText(CURLOPT_PASSWORD, m_transfer.password);
        setText(CURLOPT_CAINFO,
                m_transfer.caFile.isEmpty() ? qEnvironmentVariable("SSL_CERT_FILE") : m_transfer.caFile);
        if (isLoopback(m_transfer.url))
            set(CURLOPT_NOPROXY, "*");
        set(CURLOPT_ERRORBUFFER, m_error.data());
        set(CURLOPT_NOSIGNAL, 1L);
        set(CURLOPT_FORBID_REUSE, 1L);
        set(CURLOPT_CONNECTTIMEOUT, connectSeconds);
        set(CURLOPT_TIMEOUT, totalSeconds);
        set(CURLOPT_LOW_SPEED_LIMIT, 1L);
        set(CURLOPT_LOW_SPEED_TIME, silenceSeconds);
        set(CURLOPT_OPENSOCKETDATA, this);
        set(CURLOPT_OPENSOCKETFUNCTION, &CurlSession::openSocket);
        set(CURLOPT_NOPROGRESS, 0L);
        set(CURLOPT_XFERINFODATA, this);
        set(
            CURLOPT_XFERINFOFUNCTION, +[](void* self, curl_off_t, curl_off_t, curl_off_t, curl_off_t) -> int {
                // After an error, a server that has gone silent is not waited for again to answer QUIT.
                const auto& session = *static_cast<CurlSession*>(self);
                return session.m_stop.stop_requested() || (session.m_wasGreeted && session.m_error[0] != 0);
            });
    }

    void setUpHttp()
    {
        setList(CURLOPT_HTTPHEADER, m_transfer.httpHeaders + QStringList{"Expect:"});
        set(CURLOPT_USERAGENT, "Penstock/" PENSTOCK_VERSION);
        set(CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(m_transfer.body.size()));
        set(CURLOPT_POSTFIELDS, m_transfer.body.constData());
        set(CURLOPT_WRITEDATA, &m_reply);
        set(
            CURLOPT_WRITEFUNCTION, +[](char* bytes, size_t, size_t size, void* target) {
                auto& reply = *static_cast<QByteArray*>(target);
                reply.append(bytes, std::min(static_cast<qsizetype>(size), maxReplyBytes - reply.size()));
                return size;
            });
    }

    void setUpSmtp()
    {
        set(CURLOPT_USE_SSL, static_cast<long>(isLoopback(m_transfer.url) ? CURLUSESSL_TRY : CURLUSESSL_ALL));
        set(CURLOPT_SERVER_RESPONSE_TIMEOUT, silenceSeconds);
        setText(CURLOPT_MAIL_FROM, '<' + m_transfer.mailFrom + '>');
        setList(CURLOPT_MAIL_RCPT, {'<' + m_transfer.mailTo + '>'});
        m_upload.setData(m_transfer.body);
        m_upload.open(QIODevice::ReadOnly);
        set(CURLOPT_UPLOAD, 1L);
        set(CURLOPT_READDATA, &m_upload);
        set(
            CURLOPT_READFUNCTION, +[](char* bytes, size_t, size_t size, void* source) {
                return static_cast<size_t>(static_cast<QBuffer*>(source)->read(bytes, static_cast<qint64>(size)));
            });
        set(CURLOPT_HEADERDATA, this);
        set(
            CURLOPT_HEADERFUNCTION, +[](char* line, size_t, size_t size, void* self) {
                static_cast<CurlSession*>(self)->m_wasGreeted = true;
                QByteArray& reply = static_cast<CurlSession*>(self)->m_reply;
                if (size > 0 && (line[0] == '4' || line[0] == '5') && reply.size() < maxReplyBytes)
                    reply.append(line, static_cast<qsizetype>(size));
                return size;
            });
    }

    /// Users' commands must not inherit the socket, and `run` needs a descriptor that libcurl cannot close.
    static curl_socket_t openSocket(void* session, curlsocktype, curl_sockaddr* address)
    {
        auto& self = *static_cast<CurlSession*>(session);
        const std::lock_guard lock(self.m_mutex);
        if (self.m_stop.stop_requested())
            return CURL_SOCKET_BAD;
        const Descriptor& socket =
            self.m_sockets.emplace_back(::socket(address->family, address->socktype | SOCK_CLOEXEC, address->protocol));
        return ::fcntl(socket.get(), F_DUPFD_CLOEXEC, 0);
    }

    const Transfer& m_transfer;
    std::stop_token m_stop;
    QBuffer m_upload;
    QByteArray m_reply;
    bool m_wasGreeted = false;
    std::array<char, CURL_ERROR_SIZE> m_error{};
    std::mutex m_mutex;
    std::list<Descriptor> m_sockets;
    std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)> m_list{nullptr, libcurl().freeList};
    std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> m_handle{libcurl().init(), libcurl().cleanUp};
};

} // namespace

TransferResult perform(const Transfer& transfer, const std::stop_token& stop)
{
    return CurlSession(transfer, stop).run();
}

bool isLoopback(const QUrl& url)
{
    in_addr address{};
    if (::inet_pton(AF_INET, url.host().toLatin1(), &address) == 1)
        return ntohl(address.s_addr) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET;
    return url.host() == "localhost" || url.host() == "::1";
}

} // namespace penstock
