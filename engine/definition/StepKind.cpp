#include "engine/definition/StepKind.h"

#include "engine/system/Files.h"

#include <QDir>

namespace penstock {

PackageTexts::PackageTexts(const QString& folder)
    : m_folder(QFileInfo(folder).canonicalFilePath())
{
    if (!QFileInfo(m_folder).isDir())
        throw Invalid(phrase("The package {} is not a folder.", folder));
}

QString PackageTexts::read(const QString& relativePath)
{
    const auto leavesPackage = [](const QString& path) {
        return QDir::isAbsolutePath(path) || QDir::cleanPath(path).section('/', 0, 0) == "..";
    };
    const QFileInfo file(m_folder + '/' + relativePath);
    if (leavesPackage(relativePath) || leavesPackage(QDir(m_folder).relativeFilePath(file.canonicalFilePath())))
        throw Invalid(phrase("{} is outside the package. Move the file in, and name it from there.", relativePath));
    if (!file.isFile()) {
        throw Invalid(phrase("The package has no file {}.{}", relativePath,
                             didYouMean(file.fileName(), file.dir().entryList(QDir::Files))));
    }
    QString text = readTextFile(file.filePath(), relativePath);
    m_charactersRead += text.size();
    if (m_charactersRead > YamlValue::maxCharacters) {
        throw Invalid(phrase("With {}, the workflow's files are over the limit of {} characters.", relativePath,
                             grouped(YamlValue::maxCharacters)));
    }
    return text;
}

SqlText readSqlText(const YamlValue& value)
{
    return {value.nonEmptyText(), value.whereText(), value.isLiteralBlock()};
}

} // namespace penstock
