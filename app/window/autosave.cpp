#include "app/window/autosave.h"

#include "io/formats/disk.h"
#include "io/formats/registry.h"

#include <QDir>
#include <QElapsedTimer>
#include <QStandardPaths>
#include <QUuid>

namespace topple {
namespace {

constexpr std::chrono::milliseconds kAutosaveDelay{1500};
/// A large scene is written less often, so that autosaving takes at most this share of the time.
constexpr int kAutosaveRestFactor = 10;
/// A step that never ends must not keep the design from being saved.
constexpr std::chrono::seconds kMomentPatience{5};

QDir recoveryFolder() {
    const QDir folder(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/recovery");
    folder.mkpath(".");
    return folder;
}

} // namespace

RecoveryFile::RecoveryFile() : RecoveryFile(recoveryFolder().filePath(QUuid::createUuid().toString(QUuid::Id128))) {}

RecoveryFile::RecoveryFile(const QString& stem) : stem_(stem), lock_(stem + ".lock") {
    lock_.setStaleLockTime(0); // Stale only when its process is gone.
    lock_.tryLock(0);
}

std::unique_ptr<RecoveryFile> RecoveryFile::findAbandoned() {
    for (const QFileInfo& entry : recoveryFolder().entryInfoList({"*.topple.json"}, QDir::Files, QDir::Time)) {
        std::unique_ptr<RecoveryFile> file(new RecoveryFile(entry.dir().filePath(entry.baseName())));
        if (file->lock_.isLocked())
            return file;
    }
    return nullptr;
}

QString RecoveryFile::origin() const {
    QFile note(stem_ + ".origin");
    return note.open(QIODevice::ReadOnly) ? QString::fromUtf8(note.readAll()) : QString();
}

QDateTime RecoveryFile::time() const {
    return QFileInfo(scenePath()).lastModified();
}

void RecoveryFile::write(const SceneFile& file, const QString& origin) const {
    writeFile(stem_ + ".origin", origin.toUtf8());
    writeFile(scenePath(), writeScene(file));
}

void RecoveryFile::remove() const {
    QFile::remove(scenePath());
    QFile::remove(stem_ + ".origin");
}

Autosave::Autosave(Workspace& workspace) : workspace_(workspace) {
    timer_.setSingleShot(true);
    timer_.setInterval(kAutosaveDelay);
    connect(&timer_, &QTimer::timeout, this, &Autosave::begin);
    connect(&workspace_.document(), &Document::historyChanged, this, [this] {
        if (!timer_.isActive())
            timer_.start();
    });
}

Autosave::~Autosave() {
    if (writing_.valid())
        writing_.wait();
    file_.remove();
}

void Autosave::begin() {
    if (writing_.valid() && writing_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
        timer_.start();
        return;
    }
    finish();
    if (!workspace_.document().isModified()) {
        file_.remove();
        return;
    }
    SceneFile work{workspace_.design(), {}, workspace_.document().snapshots()};
    writing_ = std::async(std::launch::async,
                          [this, work, origin = origin_, moment = workspace_.simulation().moment()]() mutable {
                              QElapsedTimer elapsed;
                              elapsed.start();
                              if (moment.wait_for(kMomentPatience) == std::future_status::ready)
                                  work.moment = moment.get();
                              file_.write(work, origin);
                              return std::chrono::milliseconds(elapsed.elapsed());
                          });
}

bool Autosave::finish() {
    if (!writing_.valid())
        return true;
    try {
        timer_.setInterval(std::max(kAutosaveDelay, kAutosaveRestFactor * writing_.get()));
        failing_ = false;
    } catch (const FileError& error) {
        if (!std::exchange(failing_, true))
            Q_EMIT failed(error.lines().join(' '));
    }
    return !failing_;
}

bool Autosave::flush() {
    finish();
    begin();
    return finish();
}

} // namespace topple
