#pragma once

#include <QObject>

#include <functional>

namespace penstock {

class Workspace;

/// Lets a second start of the console hand its link to the window that is open on the same workspace. Only the same
/// user can reach it.
class LinkServer : public QObject {
public:
    LinkServer(const Workspace& workspace, std::function<void(const QString& url)> onLink);

    /// Returns whether a window took the link, which may be empty.
    static bool handOver(const Workspace& workspace, const QString& url);
};

} // namespace penstock
