#include "engine/catalog/reading/CheckedFiles.h"

#include "engine/catalog/LinkedFiles.h"

#include <QFileInfo>

#include <deque>
#include <mutex>

namespace penstock {
namespace {

struct CheckedFiles {
    std::vector<DataFile> files;
    ReadSettings settings;
    QString select;
};

} // namespace

QString checkedOnce(const ReadTask& task, QString (*select)(const ReadTask&))
{
    // Less takes no time to check, and could be written anew within one tick of the file system's clock.
    constexpr qint64 fewestBytes = 32 << 20;
    constexpr size_t mostRemembered = 8;
    static std::mutex mutex;
    static std::deque<CheckedFiles> remembered;

    std::vector<DataFile> files;
    qint64 bytes = 0;
    for (const QString& path : task.paths)
        bytes += files.emplace_back(statusOf(path).value_or(DataFile())).bytes;
    if (bytes < fewestBytes)
        return select(task);

    std::unique_lock lock(mutex);
    for (const CheckedFiles& known : remembered) {
        if (known.files == files && known.settings == task.settings)
            return known.select;
    }
    lock.unlock();
    const QString rows = select(task);
    if (!QFileInfo::exists(task.scratchFolder)) {
        lock.lock();
        remembered.push_front({files, task.settings, rows});
        remembered.resize(std::min(remembered.size(), mostRemembered));
    }
    return rows;
}

} // namespace penstock
