#include "app/commands/commands.h"

#include "app/window/main_window.h"
#include "io/file_error.h"
#include "io/platform.h"
#include "model/workspace/qt_text.h"

#include <QApplication>
#include <QTimer>

#include <cstdlib>

namespace topple {
namespace {

QString noDisplayMessage() {
    return tr("the editor needs a display, and none can be opened. Commands run without one; see \"topple --help\".");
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

std::unique_ptr<QCoreApplication> applicationForWindow(int& argc, char** argv) {
    if (!platform::hasDisplay())
        throw FileError({}, toStd(noDisplayMessage()));
    const QtMessageHandler usual = qInstallMessageHandler(reportStartupTrouble);
    auto application = std::make_unique<QApplication>(argc, argv);
    qInstallMessageHandler(usual);
    QApplication::setDesktopFileName("topple");
    return application;
}

ExitStatus runEditor(int& argc, char** argv, const QString& path) {
    const auto application = applicationForWindow(argc, argv);
    MainWindow window;
    window.show();
    QTimer::singleShot(0, &window, [&] { window.start(path); });
    QApplication::exec();
    return ExitStatus::Done;
}

} // namespace topple
