#include "app/commands/command_line.h"

#include <QCoreApplication>

int main(int argc, char** argv) {
    QCoreApplication::setOrganizationName("Topple");
    QCoreApplication::setApplicationName("Topple");
    QCoreApplication::setApplicationVersion(TOPPLE_VERSION);
    return int(topple::runCommandLine(argc, argv));
}
