#include "app/commands/commands.h"

#include "app/window/main_window.h"
#include "io/platform.h"

#include <QApplication>
#include <QTimer>

#include <cstdlib>

namespace topple {
namespace {

QString noDisplayMessage() {
    return tr("the editor needs a display, and none can be opened. No command does; see \"topple --help\".");
}

/// Qt would abort if the display that it was told of cannot be opened.
void reportStartupTrouble(QtMsgType type, const QMessageLogContext&, const QString& message) {
    if (type == QtFatalMsg) {
        printError(noDisplayMessage());
        std::_Exit(int(ExitStatus::BadInput));
    }
    printWarning(message);
}

} // namespace

ExitStatus runEditor(int& argc, char** argv, const QString& path) {
    if (!platform::hasDisplay()) {
        printError(noDisplayMessage());
        return ExitStatus::BadInput;
    }
    const QtMessageHandler usual = qInstallMessageHandler(reportStartupTrouble);
    const QApplication application(argc, argv);
    qInstallMessageHandler(usual);
    QApplication::setDesktopFileName("topple");

    MainWindow window;
    window.show();
    QTimer::singleShot(0, &window, [&] { window.start(path); });
    QApplication::exec();
    return ExitStatus::Done;
}

} // namespace topple
