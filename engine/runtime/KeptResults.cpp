#include "engine/runtime/KeptResults.h"

#include "engine/store/JsonColumns.h"
#include "engine/system/Files.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <unistd.h>

namespace penstock {

KeptResults::KeptResults(const Workspace& workspace, const JobId& job)
    : m_folder(workspace.stagingFolder() + '/' + folderPrefix + job.text())
{
}

void KeptResults::keep(const FinishedSteps& steps)
{
    remove();
    if (steps.counters.empty())
        return;
    makeFolder(m_folder);
    QJsonObject list;
    for (const auto& [name, counters] : steps.counters) {
        QJsonObject step{{"counters", column::from(counters)}};
        if (const auto table = steps.tables.find(name.toLower()); table != steps.tables.end()) {
            QJsonArray files;
            for (const DataFile& file : table->second.files) {
                const QString fileName = QFileInfo(file.path).fileName();
                movePath(file.path, m_folder + '/' + fileName);
                syncPath(m_folder + '/' + fileName);
                files.append(QJsonArray{fileName, file.bytes, file.rows});
            }
            step["schema"] = column::from(table->second.schema);
            step["files"] = files;
        }
        list[name] = step;
    }
    // Written last: a list that is cut off does not parse, and then nothing counts as kept.
    writeFile(m_folder + "/steps.json", QJsonDocument(list).toJson(QJsonDocument::Compact));
}

FinishedSteps KeptResults::takeOver(const QString& folder) const
{
    QFile listFile(m_folder + "/steps.json");
    if (!listFile.open(QIODevice::ReadOnly))
        return {};
    const QJsonObject list = QJsonDocument::fromJson(listFile.readAll()).object();
    FinishedSteps steps;
    for (const QString& name : list.keys()) {
        const QJsonObject step = list[name].toObject();
        steps.counters[name] = column::toCounters(step["counters"].toString());
        if (!step.contains("schema"))
            continue;
        StoredTable& table = steps.tables[name.toLower()] = {column::toSchema(step["schema"].toString())};
        for (const QJsonValue file : step["files"].toArray()) {
            const QString kept = m_folder + '/' + file[0].toString();
            table.files.push_back({folder + '/' + file[0].toString(), file[1].toInteger(), file[2].toInteger()});
            if (::link(QFile::encodeName(kept), QFile::encodeName(table.files.back().path)) != 0)
                throwSystemError("reuse", kept);
        }
    }
    return steps;
}

void KeptResults::remove()
{
    QDir(m_folder).removeRecursively();
}

} // namespace penstock
