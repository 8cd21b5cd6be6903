#include "app/window/present/presenter.h"

#include "app/window/files/document_file.h"
#include "app/window/files/task_runner.h"
#include "app/window/present/slide_show.h"
#include "app/window/present/slides_dialog.h"
#include "widgets/canvas/canvas.h"
#include "widgets/common/actions.h"
#include "widgets/painting/render.h"
#include "widgets/panels/share/share_panel.h"
#include "widgets/present/present_window.h"

#include <QGuiApplication>
#include <QScreen>
#include <QSettings>

namespace topple {

Presenter::Presenter(Workspace& workspace, Canvas& canvas, SharePanel& share, DocumentFile& file, TaskRunner& tasks)
    : workspace_(workspace), canvas_(canvas), share_(share), file_(file), tasks_(tasks), editor_(tasks.window()) {
    connect(&canvas.viewport(), &Viewport::changed, this, [this] {
        if (!presentation_)
            share_.setPresenterView(canvas_.visibleArea());
    });
}

Presenter::~Presenter() {
    qDeleteAll(editor_.findChildren<PresentWindow*>()); // This includes closed ones that await deleteLater().
}

QScreen* Presenter::screenToPresentOn() const {
    const QList<QScreen*> screens = QGuiApplication::screens();
    const auto chosen = std::ranges::find(screens, QSettings().value("presentOn").toString(), &QScreen::name);
    return chosen == screens.end() ? editor_.screen() : *chosen;
}

void Presenter::fillMenu(QMenu& menu) {
    addTo(menu,
          {"present.start", tr("&Full Screen"), tr("Shows only the scene, or its slides"), "present", Qt::Key_F11},
          [this] { presentation_ ? stop() : start(); });
    QMenu* screens = freshMenu(&menu, [this](QMenu* into) {
        for (const QScreen* each : QGuiApplication::screens()) {
            const QSize size = each->size();
            const QString text =
                tr("%1 (%2 × %3)").arg(literalMenuText(each->name())).arg(size.width()).arg(size.height());
            checkable(into->addAction(text, [name = each->name()] { QSettings().setValue("presentOn", name); }),
                      each == screenToPresentOn());
        }
    });
    screens->setObjectName("present.screens");
    menu.addMenu(screens)->setText(tr("On S&creen"));
    addTo(menu, {"present.slides", tr("&Slides…"), tr("Orders scenes and snapshots for a talk")},
          [this] { editSlides(workspace_, file_.folder(), &editor_); });
}

void Presenter::start() {
    const auto show = std::make_shared<SlideShow>(workspace_, file_, tasks_);
    if (!show->prepare())
        return;
    workspace_.settle();
    presentation_ = new PresentWindow(
        workspace_, share_, canvas_.viewport().chosenArea().value_or(areaToShow(*workspace_.frame()->world)), &editor_);
    const auto goTo = [this, show](int index) {
        if (presentation_)
            presentation_->view().letGo();
        if (index >= 0 && index < show->count() && show->firstStep())
            keepRun(*show->firstStep());
        show->goTo(index);
        if (presentation_)
            presentation_->setSlide(show->index(), show->count());
    };
    connect(presentation_, &PresentWindow::slideWanted, presentation_,
            [show, goTo](int by) { goTo(show->index() + by); });
    connect(presentation_, &PresentWindow::closed, presentation_, [this, show] {
        presentation_->view().letGo();
        if (show->firstStep())
            keepRun(*show->firstStep());
        std::exchange(presentation_, nullptr)->deleteLater();
        show->end();
        if (show->count() > 0 && !runs_.empty())
            Q_EMIT talkEnded();
        share_.setPresenterView(canvas_.visibleArea());
        editor_.activateWindow();
        canvas_.setFocus();
    });
    if (show->count() > 0)
        runs_.clear();
    goTo(0);
    presentation_->showOn(screenToPresentOn());
}

void Presenter::keepRun(std::int64_t firstStep) {
    constexpr std::size_t kMemoryForEachRun = std::size_t{32} << 20;
    Simulation& simulation = workspace_.simulation();
    simulation.setRunning(false);
    workspace_.settle();
    const Frame& frame = *workspace_.frame();
    // A Reset on the slide may have begun a timeline that ends before the slide's first step.
    const std::int64_t first = frame.lastStep > firstStep ? std::max(firstStep, frame.firstStep) : frame.firstStep;
    if (frame.lastStep == firstStep || frame.lastStep == first)
        return;
    runs_.push_back({simulation.fork(), first, frame.lastStep, presentation_->view().area()});
    runs_.back().player.get()->setMemoryCap(kMemoryForEachRun);
}

void Presenter::stop() {
    if (presentation_)
        presentation_->close();
}

} // namespace topple
