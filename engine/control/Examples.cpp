#include "engine/control/QuickStart.h"

#include "engine/system/Files.h"
#include "engine/workflow/LoadWorkflow.h"

#include <QDir>

namespace penstock {
namespace {

/// Folders under resources/examples, in the order in which a newcomer should meet them.
const QStringList exampleNames{"purchases", "garbled-purchases", "broken-prices"};

QString exampleFolder(const QString& name)
{
    return ":/examples/" + name;
}

} // namespace

std::vector<Example> QuickStart::examples()
{
    std::vector<Example> all;
    for (const QString& name : exampleNames)
        all.push_back({name, loadWorkflow(exampleFolder(name), "pipeline.yaml").description});
    return all;
}

void QuickStart::copyExample(const QString& name, const QString& folder)
{
    if (!exampleNames.contains(name))
        throw NotFound(phrase("There is no example \"{}\". There are {}.", name, listed(exampleNames)));
    const QFileInfoList files = QDir(exampleFolder(name)).entryInfoList(QDir::Files);
    const QDir target(folder);
    for (const QFileInfo& file : files) {
        if (target.exists(file.fileName()))
            throw Refused(
                phrase("{} already exists. Copy the example to another folder.", target.filePath(file.fileName())));
    }
    makeFolder(folder);
    for (const QFileInfo& file : files)
        writeFile(target.filePath(file.fileName()), readTextFile(file.filePath(), file.fileName()).toUtf8());
}

} // namespace penstock
