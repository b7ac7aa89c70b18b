#include "models/Wording.h"

#include <QLocale>

using namespace std::chrono_literals;

namespace penstock {

QString nameInScope(const QString& name, const ProjectId& project, const Scope& scope)
{
    return scope || project == defaultProject() ? name : phrase("{} ({})", name, project.text());
}

QString timeText(Time time, Time now)
{
    const QDateTime local = toLocal(time);
    const QDate today = toLocal(now).date();
    if (local.date() == today)
        return local.toString("HH:mm:ss");
    return local.toString(local.date().year() == today.year() ? "d MMM HH:mm" : "d MMM yyyy");
}

QString exactTimeText(Time time)
{
    return toLocal(time).toString("yyyy-MM-dd HH:mm:ss.zzz t");
}

QString agoText(Time time, Time now)
{
    const Duration age = now - time;
    if (age < 1min)
        return "just now";
    if (age < 1h)
        return phrase("{} min ago", age / 1min);
    if (age < 24h)
        return phrase("{} h ago", age / 1h);
    return counted(age / 24h, "day") + " ago";
}

QString sizeText(qint64 bytes)
{
    return QLocale(QLocale::English).formattedDataSize(bytes, 1, QLocale::DataSizeSIFormat);
}

QString memoryText(qint64 bytes)
{
    return QLocale(QLocale::English).formattedDataSize(bytes, 1);
}

} // namespace penstock
