#include "tests/support/Test.h"

#include "engine/system/Files.h"

namespace penstock::test {
namespace {

std::map<QString, TestFactory>& registry()
{
    static std::map<QString, TestFactory> tests;
    return tests;
}

} // namespace

bool registerTest(const char* name, TestFactory factory)
{
    return registry().emplace(name, std::move(factory)).second;
}

int runTests(QStringList arguments)
{
    const QString wanted = arguments.size() > 1 ? arguments.takeAt(1) : QString();
    if (!wanted.isEmpty() && !registry().contains(wanted))
        qFatal("There is no test class %s.", qPrintable(wanted));
    if (!qEnvironmentVariableIsSet("RC_PARAMS"))
        qputenv("RC_PARAMS", "seed=1 max_success=40");
    int failures = 0;
    for (const auto& [name, create] : registry()) {
        if (wanted.isEmpty() || name == wanted)
            failures += QTest::qExec(create().get(), arguments);
    }
    return failures == 0 ? 0 : 1;
}

QString sharedPath(const QString& relative)
{
    // Test programs are in BUILD/bin, inside the checkout.
    return QFileInfo(QCoreApplication::applicationDirPath() + "/../../../shared/" + relative).canonicalFilePath();
}

QString Folder::write(const QString& relative, const QByteArray& content) const
{
    QString file = filePath(relative);
    makeFolder(QFileInfo(file).path());
    writeFile(file, content);
    return file;
}

} // namespace penstock::test
