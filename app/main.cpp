#include "app/commands/command_line.h"

#include "model/display/amounts.h"
#include "model/workspace/qt_text.h"

#include <QCoreApplication>
#include <QLocale>

int main(int argc, char** argv) {
    QCoreApplication::setOrganizationName("Topple");
    QCoreApplication::setApplicationName("Topple");
    QCoreApplication::setApplicationVersion(TOPPLE_VERSION);
    const QLocale locale;
    const bool groups = !locale.numberOptions().testFlag(QLocale::OmitGroupSeparator);
    topple::setNumberMarks({topple::toStd(locale.decimalPoint()), topple::toStd(locale.negativeSign()),
                            groups ? topple::toStd(locale.groupSeparator()) : ""});
    return int(topple::runCommandLine(argc, argv));
}
