#include "app/window/files/remembered_files.h"

#include "io/tr.h"
#include "model/workspace/qt_text.h"

#include <QFileDialog>
#include <QFileInfo>
#include <QSettings>

namespace topple {
namespace {

constexpr const char* kAllowedSetting = "allowedFiles";
/// Each entry is a picture's key, a space and its file. The latest come first.
constexpr const char* kSourcesSetting = "pictureSources";
constexpr qsizetype kMostRememberedPaths = 2000;

void putFirst(const char* setting, QStringList entries, qsizetype most = kMostRememberedPaths) {
    QSettings settings;
    const QStringList known = settings.value(setting).toStringList();
    entries += known;
    entries.removeDuplicates();
    if (entries != known)
        settings.setValue(setting, entries.mid(0, most));
}

} // namespace

FileAccess rememberedAccess() {
    const QSettings settings;
    FileAccess access{settings.value(kAllowedSetting).toStringList()};
    for (const QString& entry : settings.value(kSourcesSetting).toStringList()) {
        if (const QString key = entry.section(' ', 0, 0); !access.knownSources.contains(key))
            access.knownSources.insert(key, entry.section(' ', 1));
    }
    return access;
}

void rememberAllowed(const QString& path) {
    putFirst(kAllowedSetting, {QFileInfo(path).absoluteFilePath()});
}

void forgetAllowed() {
    QSettings().remove(kAllowedSetting);
}

void rememberPictureSources(const Scene& scene) {
    QStringList entries;
    for (const Picture& picture : picturesOf(scene)) {
        if (!picture.source.empty())
            entries << toQt(picture.key + ' ' + picture.source);
    }
    putFirst(kSourcesSetting, entries);
}

QStringList recentFiles() {
    return QSettings().value("recentFiles").toStringList();
}

void rememberRecent(const QString& path) {
    constexpr qsizetype kRecentFileCount = 10;
    const QFileInfo file(path);
    putFirst("recentFiles", {file.absoluteFilePath()}, kRecentFileCount);
    QSettings().setValue("folder", file.absolutePath());
}

QString lastFolder() {
    return QSettings().value("folder", QDir::homePath()).toString();
}

QString askWhatToOpen(QWidget& parent, const QString& title, const QString& patterns) {
    return QFileDialog::getOpenFileName(&parent, title, lastFolder(),
                                        tr("Supported files (*.json *.rube %1);;All files (*)").arg(patterns));
}

} // namespace topple
