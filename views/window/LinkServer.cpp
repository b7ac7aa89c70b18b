#include "views/window/LinkServer.h"

#include "engine/store/Workspace.h"

#include <QCryptographicHash>
#include <QDir>
#include <QLocalServer>
#include <QLocalSocket>
#include <QStandardPaths>

namespace penstock {
namespace {

constexpr int longestLink = 1024;
constexpr int patienceMs = 2000;

/// Not in the workspace, whose path may be too long for a socket.
QString socketPath(const Workspace& workspace)
{
    const QByteArray hash =
        QCryptographicHash::hash(QDir(workspace.folder()).canonicalPath().toUtf8(), QCryptographicHash::Sha256);
    return QStandardPaths::writableLocation(QStandardPaths::RuntimeLocation) + "/penstock-" + hash.toHex().first(16);
}

} // namespace

LinkServer::LinkServer(const Workspace& workspace, std::function<void(const QString&)> onLink)
{
    auto* server = new QLocalServer(this);
    server->setSocketOptions(QLocalServer::UserAccessOption);
    QLocalServer::removeServer(socketPath(workspace));
    if (!server->listen(socketPath(workspace)))
        qWarning("Links will open in a window of their own: %s", qPrintable(server->errorString()));
    connect(server, &QLocalServer::newConnection, this, [server, onLink = std::move(onLink)] {
        while (QLocalSocket* socket = server->nextPendingConnection()) {
            socket->setReadBufferSize(longestLink);
            connect(socket, &QLocalSocket::disconnected, socket, &QObject::deleteLater);
            connect(socket, &QLocalSocket::readyRead, server, [socket, onLink] {
                if (socket->canReadLine())
                    onLink(QString::fromUtf8(socket->readLine().trimmed()));
            });
        }
    });
}

bool LinkServer::handOver(const Workspace& workspace, const QString& url)
{
    QLocalSocket socket;
    socket.connectToServer(socketPath(workspace));
    return socket.waitForConnected(patienceMs) && socket.write(url.toUtf8() + '\n') > 0
        && socket.waitForBytesWritten(patienceMs);
}

} // namespace penstock
