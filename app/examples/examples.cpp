#include "app/examples/examples.h"

#include "io/tr.h"

#include <QDir>

namespace topple {

QStringList examplePaths() {
    QStringList paths;
    for (const QFileInfo& entry : QDir(":/examples").entryInfoList(QDir::Files, QDir::Name))
        paths << entry.filePath();
    return paths;
}

QStringList exampleGroups() {
    return {tr("Play"), tr("Games"), tr("Lessons")};
}

int groupOfExample(const QString& path) {
    const int number = QFileInfo(path).fileName().section('-', 0, 0).toInt();
    return QList{2, 13, 15, 18, 19, 26}.contains(number)                                ? 1
           : QList{4, 5, 11, 14, 16}.contains(number) || (number >= 20 && number <= 32) ? 2
                                                                                        : 0;
}

} // namespace topple
