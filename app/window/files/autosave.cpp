#include "app/window/files/autosave.h"

#include "io/formats/disk.h"
#include "io/formats/registry.h"
#include "model/workspace/qt_text.h"

#include <QDir>
#include <QElapsedTimer>
#include <QStandardPaths>
#include <QUuid>

namespace topple {
namespace {

constexpr std::chrono::milliseconds kAutosaveDelay{1500};
/// A large scene is written less often, so that autosaving takes at most this share of the time.
constexpr int kAutosaveRestFactor = 10;
/// After this long the design is written without the moment, which is added once the step has ended.
constexpr std::chrono::milliseconds kMomentPatience{100};
constexpr std::chrono::milliseconds kAutosaveRetry{5000};

QDir recoveryFolder() {
    const QDir folder(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/recovery");
    folder.mkpath(".");
    return folder;
}

} // namespace

RecoveryFile::RecoveryFile() : RecoveryFile(recoveryFolder().filePath(QUuid::createUuid().toString(QUuid::Id128))) {}

RecoveryFile::RecoveryFile(const QString& stem) : stem_(stem), lock_(stem + ".lock") {
    lock_.setStaleLockTime(0); // The lock is stale only when its process is gone.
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

Origin RecoveryFile::origin() const {
    const auto noted = [this](const char* ending) {
        QFile note(stem_ + ending);
        return note.open(QIODevice::ReadOnly) ? QString::fromUtf8(note.readAll()) : QString();
    };
    const QStringList stamp = noted(".stamp").split(' ');
    return {noted(".origin"), {QDateTime::fromString(stamp.value(0), Qt::ISODateWithMs), stamp.value(1).toLongLong()}};
}

QDateTime RecoveryFile::time() const {
    return QFileInfo(scenePath()).lastModified();
}

void RecoveryFile::write(const SceneFile& file, const Origin& origin) const {
    writeFile(stem_ + ".origin", origin.path.toUtf8());
    writeFile(scenePath(), writeScene(file));
    // The stamp is written last. A stamp that is too old causes a needless question, but one that is too new would
    // suppress a needed one.
    writeFile(stem_ + ".stamp", origin.stamp.modified.toUTC().toString(Qt::ISODateWithMs).toUtf8() + ' ' +
                                    QByteArray::number(origin.stamp.size));
}

void RecoveryFile::remove() const {
    QFile::remove(scenePath());
    QFile::remove(stem_ + ".origin");
    QFile::remove(stem_ + ".stamp");
}

Autosave::Autosave(Workspace& workspace) : workspace_(workspace), delay_(kAutosaveDelay) {
    timer_.setSingleShot(true);
    connect(&timer_, &QTimer::timeout, this, &Autosave::begin);
    connect(&workspace_.document(), &Document::historyChanged, this, &Autosave::schedule);
}

void Autosave::schedule() {
    if (!timer_.isActive())
        timer_.start(delay_);
}

void Autosave::setTyping(const Script* typed) {
    if (!typed && !typed_)
        return;
    typed_ = typed ? std::optional(*typed) : std::nullopt;
    if (typed_) // A backup with a longer script would not open.
        typed_->source = firstCharacters(typed_->source, findProperty(*typed_, "source")->most);
    schedule();
}

Autosave::~Autosave() {
    finishWriting();
}

void Autosave::finishWriting() {
    awaitsMoment_ = false;
    if (writing_.valid())
        writing_.wait();
}

void Autosave::discard() {
    timer_.stop();
    finishWriting();
    file_.remove();
}

void Autosave::begin() {
    awaitsMoment_ = false;
    if (writing_.valid() && writing_.wait_for(std::chrono::seconds(0)) != std::future_status::ready)
        return timer_.start(kMomentPatience);
    if (!workspace_.document().isModified() && !typed_)
        return file_.remove();
    SceneFile work = workspace_.file();
    if (typed_ && work.design.contains(typed_->id))
        ofKind<Script>(work.design).put(*typed_);
    awaitsMoment_ = true;
    written_ = false;
    writing_ = std::async(std::launch::async, &Autosave::backUp, this, std::move(work),
                          workspace_.simulation().passingMoment(), origin_);
}

void Autosave::backUp(SceneFile work, std::future<Moment> moment, const Origin& origin) {
    const auto arrives = [&] { return moment.wait_for(kMomentPatience) == std::future_status::ready; };
    const auto withCost = [&](const auto& attempt) {
        QElapsedTimer elapsed;
        elapsed.start();
        const QString failure = toQt(failureOf(attempt)).join(' ');
        QMetaObject::invokeMethod(
            this, [this, failure, cost = std::chrono::milliseconds(elapsed.elapsed())] { noteOutcome(failure, cost); });
    };
    if (!arrives()) {
        withCost([&] { write(work, origin); });
        while (!arrives()) {
            if (!awaitsMoment_)
                return;
        }
    }
    withCost([&] {
        work.moment = moment.get();
        write(work, origin);
    });
}

void Autosave::write(const SceneFile& work, const Origin& origin) {
    try {
        file_.write(work, origin);
        written_ = true;
    } catch (const std::exception&) {
        // The design alone may still fit on the disk, in memory or in a file. The failure is reported all the same.
        file_.write({work.design}, origin);
        throw;
    }
}

void Autosave::noteOutcome(const QString& failure, std::chrono::milliseconds cost) {
    delay_ = std::max(kAutosaveDelay, kAutosaveRestFactor * cost);
    const bool wasFailing = std::exchange(failing_, !failure.isEmpty());
    if (failing_ && !timer_.isActive())
        timer_.start(std::max(kAutosaveRetry, delay_));
    if (failing_ && !wasFailing)
        Q_EMIT failed(failure);
    if (wasFailing && !failing_)
        Q_EMIT resumed();
}

bool Autosave::flush() {
    finishWriting();
    begin();
    finishWriting();
    return written_;
}

} // namespace topple
