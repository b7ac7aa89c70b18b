#include "engine/system/Supervisor.h"
#include "tests/support/Test.h"

int main(int argc, char** argv)
{
    penstock::superviseIfAsked(argc, argv);
    const QCoreApplication application(argc, argv);
    return penstock::test::runTests(QCoreApplication::arguments());
}
