#include "engine/system/Supervisor.h"
#include "tests/support/Test.h"
#include "views/theme/Theme.h"

#include <QApplication>
#include <QSettings>

int main(int argc, char** argv)
{
    penstock::superviseIfAsked(argc, argv);
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    const QApplication application(argc, argv);
    const QTemporaryDir preferences;
    QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, preferences.path());
    penstock::applyTheme(penstock::ThemeName::Light);
    return penstock::test::runTests(QCoreApplication::arguments());
}
