#include "app/window/present/slide_show.h"

#include "app/window/files/document_file.h"
#include "app/window/files/remembered_files.h"
#include "app/window/files/task_runner.h"
#include "io/formats/file_access.h"
#include "io/formats/registry.h"
#include "io/platform.h"
#include "model/workspace/qt_text.h"
#include "widgets/common/plain_text.h"

#include <QFileInfo>
#include <QPushButton>

namespace topple {
namespace {

std::shared_ptr<const Moment> momentNamed(const std::vector<Snapshot>& snapshots, const QString& name) {
    const auto found = std::ranges::find(snapshots, toStd(name), &Snapshot::name);
    return found == snapshots.end() ? nullptr : found->moment;
}

} // namespace

bool SlideShow::mayRead(const QString& text, QStringList outside) const {
    constexpr qsizetype kShownLines = PlainMessageBox::kShownLines;
    outside.removeDuplicates();
    if (outside.isEmpty())
        return true;
    PlainMessageBox question(&tasks_.window(), tr("Slides from elsewhere"),
                             text + "\n\n" + outside.mid(0, kShownLines).join('\n'),
                             QMessageBox::Open | QMessageBox::Cancel);
    if (outside.size() > kShownLines) {
        question.setInformativeText(tr("And %L1 more.").arg(outside.size() - kShownLines));
        question.setDetailedText(outside.join('\n'));
    }
    question.button(QMessageBox::Open)->setText(tr("&Allow"));
    question.setDefaultButton(QMessageBox::Cancel);
    if (question.exec() != QMessageBox::Open)
        return false;
    std::ranges::for_each(outside, rememberAllowed);
    return true;
}

bool SlideShow::takeLackingPictures(const std::map<QString, std::vector<PendingPicture>>& lacking) {
    QStringList paths;
    for (const auto& [file, pictures] : lacking) {
        for (const PendingPicture& picture : pictures)
            paths << platform::resolvedPath(picture.path);
    }
    const auto takeAll = [&] {
        Report unheard; // A picture that cannot be read keeps its placeholder.
        for (const auto& [file, pictures] : lacking)
            takePictures(sources_[file].file.design, pictures, unheard);
    };
    return paths.isEmpty() ||
           (mayRead(tr("The slides name pictures outside their folders. Read and show them?"), paths) &&
            tasks_.runInBackground(tr("Reading pictures…"), tr("A slide cannot be shown"), takeAll));
}

bool SlideShow::prepare() {
    slides_ = workspace_.design().view.slides;
    FileAccess access = rememberedAccess();
    QStringList outside;
    for (const Slide& slide : slides_) {
        if (!mayReadSlide(toQt(slide.file), file_.folder(), access))
            outside << toQt(slide.file);
    }
    if (!mayRead(tr("This scene's slides name files outside its folder. Open and show them?"), outside))
        return false;
    access.allowed << file_.folder();
    std::map<QString, std::vector<PendingPicture>> lacking; // By Slide::file.
    const auto readAll = [&, ownSnapshots = workspace_.document().snapshots()] {
        for (int number = 1; Slide & slide : slides_) {
            if (!file_.path().isEmpty() && QFileInfo(toQt(slide.file)) == QFileInfo(file_.path()))
                slide.file.clear();
            if (!slide.file.empty() && !sources_.contains(toQt(slide.file))) {
                const Origin origin = Origin::of(toQt(slide.file));
                ReadResult read = readSceneFile(toQt(slide.file), {}, access);
                std::ranges::copy_if(read.pendingPictures, std::back_inserter(lacking[toQt(slide.file)]),
                                     [](const PendingPicture& picture) { return picture.key.isEmpty(); });
                const bool isOwnFormat = read.format == &nativeFormat() && !slide.file.starts_with(':');
                sources_[toQt(slide.file)] = {std::move(read.file), isOwnFormat ? origin : Origin(),
                                              sceneNameOf(toQt(slide.file))};
            }
            if (!slide.snapshot.empty() &&
                !momentNamed(slide.file.empty() ? ownSnapshots : sources_[toQt(slide.file)].file.snapshots,
                             toQt(slide.snapshot)))
                throw FileError(toStd(tr("slide %1").arg(number)),
                                toStd(tr("its scene has no snapshot \"%1\"").arg(toQt(slide.snapshot))));
            ++number;
        }
    };
    if (!tasks_.runInBackground(tr("Reading the slides…"), tr("A slide cannot be shown"), readAll))
        return false;
    if (!takeLackingPictures(lacking))
        return false;
    if (sources_.empty())
        return true;
    if (!file_.mayDiscard())
        return false;
    homeIsUnsaved_ = workspace_.document().isModified();
    workspace_.document().markSaved(workspace_.document().revision());
    asOpened_ = workspace_.file();
    return true;
}

bool SlideShow::hasOnlyNewTrials() const {
    Scene design = workspace_.design();
    design.view.trials.rows = asOpened_.design.view.trials.rows;
    return workspace_.document().isModified() && design == asOpened_.design &&
           std::ranges::equal(workspace_.document().snapshots(), asOpened_.snapshots, {}, &Snapshot::moment,
                              &Snapshot::moment);
}

bool SlideShow::switchTo(const QString& file) {
    if (file == open_)
        return true;
    Source& left = sources_[open_];
    if (hasOnlyNewTrials()) { // A run adds those by itself, so they must not stop the talk with a question.
        left.file.design.view.trials = workspace_.design().view.trials;
        left.hasNewTrials = true;
        homeIsUnsaved_ |= open_.isEmpty();
    } else if (!file_.mayDiscard()) {
        return false;
    }
    if (open_.isEmpty())
        left = {workspace_.file(), file_.origin(), file_.name()};
    else if (file_.hasSavedSinceOpening() && left.origin.path == file_.path())
        left = {workspace_.file(), file_.origin(), left.name};
    const Source& source = sources_[open_ = file];
    file_.show(source.file, source.origin, source.name);
    asOpened_ = workspace_.file();
    return true;
}

void SlideShow::goTo(int index) {
    if (index < 0 || index >= count() || !switchTo(toQt(slides_[index].file)))
        return;
    const Slide& slide = slides_[index_ = index];
    workspace_.restoreControls(true);
    Simulation& simulation = workspace_.simulation();
    auto moment =
        slide.snapshot.empty() ? nullptr : momentNamed(workspace_.document().snapshots(), toQt(slide.snapshot));
    if (const auto& saved = sources_[open_].file.moment; saved && !moment)
        moment = std::make_shared<const Moment>(*saved);
    firstStep_ = moment ? moment->step : 0;
    if (moment)
        simulation.resumeFrom(moment);
    else
        simulation.reset();
    simulation.setRunning(!slide.paused);
}

void SlideShow::offerToSaveTrials(const Source& source) {
    file_.show(source.file, source.origin, source.name);
    PlainMessageBox question(&tasks_.window(), tr("New trials"),
                             tr("The talk has added rows to the trials of \"%1\". Save them?").arg(source.name),
                             QMessageBox::Save | QMessageBox::Discard);
    while (question.exec() == QMessageBox::Save && !file_.save()) {
    }
}

void SlideShow::end() {
    workspace_.restoreControls();
    if (!switchTo({}))
        return;
    const Source home{workspace_.file(), file_.origin(), file_.name()};
    for (const auto& [file, source] : sources_) {
        if (file.isEmpty() || !source.hasNewTrials)
            continue;
        homeIsUnsaved_ |= workspace_.document().isModified();
        offerToSaveTrials(source);
        file_.show(home.file, home.origin, home.name);
    }
    if (homeIsUnsaved_)
        workspace_.document().markModified();
}

} // namespace topple
