#pragma once

#include "engine/core/Error.h"

#include <QTemporaryDir>
#include <QTest>

#include <functional>

namespace penstock::test {

using TestFactory = std::function<std::unique_ptr<QObject>()>;
bool registerTest(const char* name, TestFactory factory);

/// Runs the class that the first argument names, or all of them. Further arguments are Qt Test's.
int runTests(QStringList arguments);

/// A file under the `shared` folder beside the checkout, or nothing where that is missing.
QString sharedPath(const QString& relative);

/// A temporary folder to put a test's files in.
class Folder : public QTemporaryDir {
public:
    /// Returns the file's path.
    QString write(const QString& relative, const QByteArray& content) const;
};

/// The message of the `Expected` that `action` throws, or words that say what happened instead.
template <typename Expected, typename Action>
QString messageOf(Action action)
{
    try {
        action();
    } catch (const Expected& error) {
        return error.message();
    } catch (const Error& other) {
        qWarning() << "Another kind of error:" << other.message();
        return "(another kind of error)";
    }
    return "(no error)";
}

} // namespace penstock::test

/// Put after a test class, in a file of the class's name, followed by its `.moc` include.
#define PENSTOCK_TEST(Class)                                                                                           \
    static const bool registered##Class =                                                                              \
        penstock::test::registerTest(#Class, [] { return std::make_unique<Class>(); });

#define VERIFY_CONTAINS(text, part)                                                                                    \
    do {                                                                                                               \
        const QString wholeText = QString(text);                                                                       \
        QVERIFY2(wholeText.contains(part), qPrintable(wholeText));                                                     \
    } while (false)

/// Passes if the statement throws `Kind` with `part` in its message.
#define VERIFY_THROWS(Kind, part, ...) VERIFY_CONTAINS(penstock::test::messageOf<Kind>([&] { __VA_ARGS__; }), part)

#define SKIP_WITHOUT_SHARED()                                                                                          \
    if (penstock::test::sharedPath(".").isEmpty())                                                                     \
    QSKIP("The public test files are not in ../shared.")
