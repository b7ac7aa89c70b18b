#include "engine/system/Machine.h"

#include <QFile>
#include <QThread>

#include <unistd.h>

namespace penstock {
namespace {

qint64 machineMemory()
{
    const qint64 physical = qint64(::sysconf(_SC_PHYS_PAGES)) * ::sysconf(_SC_PAGESIZE);
    QFile container("/sys/fs/cgroup/memory.max");
    const qint64 limit = container.open(QIODevice::ReadOnly) ? container.readAll().trimmed().toLongLong() : 0;
    return limit > 0 ? std::min(limit, physical) : physical;
}

} // namespace

int machineCores()
{
    return QThread::idealThreadCount();
}

Capacity machineCapacity()
{
    static const Capacity capacity{2 * machineCores(), machineMemory() / 4 * 3};
    return capacity;
}

} // namespace penstock
