#include "app/window/files/recent_files.h"

#include <QFileDialog>
#include <QSettings>

namespace topple {

QStringList recentFiles() {
    return QSettings().value("recentFiles").toStringList();
}

void rememberRecent(const QString& path) {
    constexpr qsizetype kRecentFileCount = 10;
    const QFileInfo file(path);
    QStringList recent = recentFiles();
    recent.removeAll(file.absoluteFilePath());
    recent.prepend(file.absoluteFilePath());
    QSettings settings;
    settings.setValue("recentFiles", recent.mid(0, kRecentFileCount));
    settings.setValue("folder", file.absolutePath());
}

QString lastFolder() {
    return QSettings().value("folder", QDir::homePath()).toString();
}

QString askWhatToOpen(QWidget& parent, const QString& title, const QString& patterns) {
    return QFileDialog::getOpenFileName(&parent, title, lastFolder(),
                                        QObject::tr("Supported files (*.json *.rube %1);;All files (*)").arg(patterns));
}

} // namespace topple
