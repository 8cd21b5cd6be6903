#include "app/window/talk.h"

#include "app/window/allowed_files.h"
#include "app/window/file_controller.h"
#include "io/formats/registry.h"

#include <QFileInfo>

namespace topple {
namespace {

std::shared_ptr<const Moment> momentNamed(const std::vector<Snapshot>& snapshots, const QString& name) {
    const auto found = std::ranges::find(snapshots, name, &Snapshot::name);
    return found == snapshots.end() ? nullptr : found->moment;
}

} // namespace

bool Talk::prepare() {
    slides_ = workspace_.design().view.slides;
    if (!files_.mayReadSlides(slides_))
        return false;
    const auto readAll = [this, ownSnapshots = workspace_.document().snapshots(), access = rememberedAccess()] {
        for (int number = 1; Slide & slide : slides_) {
            if (!files_.path().isEmpty() && QFileInfo(slide.file) == QFileInfo(files_.path()))
                slide.file.clear();
            if (!slide.file.isEmpty() && !sources_.contains(slide.file)) {
                const Origin origin = Origin::of(slide.file);
                ReadResult read = readSceneFile(slide.file, {}, access);
                const bool isOwnFormat = read.format == &nativeFormat() && !slide.file.startsWith(':');
                sources_[slide.file] = {std::move(read.file), isOwnFormat ? origin : Origin(), sceneNameOf(slide.file)};
            }
            if (!slide.snapshot.isEmpty() &&
                !momentNamed(slide.file.isEmpty() ? ownSnapshots : sources_[slide.file].file.snapshots, slide.snapshot))
                throw FileError(QObject::tr("slide %1").arg(number),
                                QObject::tr("its scene has no snapshot \"%1\"").arg(slide.snapshot));
            ++number;
        }
    };
    if (!files_.attempt(QObject::tr("Reading the slides…"), QObject::tr("A slide cannot be shown"), readAll))
        return false;
    if (sources_.empty())
        return true;
    if (!files_.mayDiscard())
        return false;
    homeIsUnsaved_ = workspace_.document().isModified();
    workspace_.document().markSaved(workspace_.document().revision());
    return true;
}

bool Talk::switchTo(const QString& file) {
    if (file == open_)
        return true;
    if (!files_.mayDiscard())
        return false;
    Source& left = sources_[open_];
    if (open_.isEmpty())
        left = {workspace_.file(), files_.origin(), files_.name()};
    else if (files_.hasSavedSinceOpening() && left.origin.path == files_.path())
        left = {workspace_.file(), files_.origin(), left.name};
    const Source& source = sources_[open_ = file];
    files_.show(source.file, source.origin, source.name);
    return true;
}

void Talk::goTo(int index) {
    if (index < 0 || index >= count() || !switchTo(slides_[index].file))
        return;
    const Slide& slide = slides_[index_ = index];
    workspace_.restoreControls(true);
    Simulation& simulation = workspace_.simulation();
    if (const auto moment = momentNamed(workspace_.document().snapshots(), slide.snapshot);
        moment && !slide.snapshot.isEmpty())
        simulation.resumeFrom(moment);
    else if (const auto& saved = sources_[open_].file.moment)
        simulation.resumeFrom(std::make_shared<const Moment>(*saved));
    else
        simulation.reset();
    simulation.setRunning(!slide.paused);
}

void Talk::end() {
    workspace_.restoreControls();
    if (switchTo({}) && homeIsUnsaved_)
        workspace_.document().markModified();
}

} // namespace topple
