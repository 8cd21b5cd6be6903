#include "tests/support/registry.h"

#include <QApplication>
#include <QTemporaryDir>

int main(int argc, char** argv) {
    // Settings and autosaves of the tests, and of the programs they start, stay out of the user's home.
    const QTemporaryDir home;
    for (const char* variable : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"})
        qputenv(variable, qEnvironmentVariable("TOPPLE_TEST_HOME", home.path()).toLocal8Bit());
    qputenv("QT_QPA_PLATFORM", qEnvironmentVariable("TOPPLE_TEST_PLATFORM", "offscreen").toLocal8Bit());

    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("Topple");
    QApplication::setApplicationName("Topple");
    return topple::test::runTests(QApplication::arguments());
}
