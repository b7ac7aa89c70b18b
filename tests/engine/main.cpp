#include "tests/support/Test.h"

int main(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    return penstock::test::runTests(QCoreApplication::arguments());
}
