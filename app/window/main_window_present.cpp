#include "app/window/main_window.h"

#include "app/window/file_controller.h"
#include "app/window/slides_dialog.h"
#include "app/window/talk.h"
#include "widgets/canvas/canvas.h"
#include "widgets/canvas/canvas_actions.h"
#include "widgets/common/actions.h"
#include "widgets/painting/render.h"
#include "widgets/panels/share/share_panel.h"
#include "widgets/present/present_window.h"

#include <QGuiApplication>
#include <QScreen>
#include <QSettings>

// The part of MainWindow that gives a lesson or a talk.

namespace topple {

QScreen* MainWindow::screenToPresentOn() const {
    const QList<QScreen*> screens = QGuiApplication::screens();
    const auto chosen = std::ranges::find(screens, QSettings().value("presentOn").toString(), &QScreen::name);
    return chosen == screens.end() ? screen() : *chosen;
}

void MainWindow::fillPresentMenu(QMenu& menu) {
    menu.addAction(makeAction(
        this, {"present.start", tr("&Full Screen"), Qt::Key_F11, tr("Shows only the scene, or its slides"), "present"},
        [this] { presentation_ ? void(presentation_->close()) : present(); }));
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
    QAction* slides =
        makeAction(this, {"present.slides", tr("&Slides…"), {}, tr("Orders scenes and snapshots for a talk")},
                   [this] { SlidesDialog(workspace_, *files_, this).exec(); });
    menu.addAction(slides);
    menu.addSeparator();
    menu.addActions(canvasActions_->arrowActions());
}

void MainWindow::present() {
    const auto talk = std::make_shared<Talk>(workspace_, *files_);
    if (!talk->prepare())
        return;
    workspace_.settle();
    presentation_ = new PresentWindow(workspace_, *share_,
                                      canvas_->chosenArea().value_or(areaToShow(*workspace_.frame()->world)), this);
    const auto goTo = [this, talk](int index) {
        if (presentation_)
            presentation_->view().letGo();
        talk->goTo(index);
        if (presentation_)
            presentation_->setSlide(talk->index(), talk->count());
    };
    connect(presentation_, &PresentWindow::slideWanted, presentation_,
            [talk, goTo](int by) { goTo(talk->index() + by); });
    connect(presentation_, &PresentWindow::closed, presentation_, [this, talk] {
        presentation_->view().letGo();
        std::exchange(presentation_, nullptr)->deleteLater();
        talk->end();
        share_->setPresenterView(canvas_->visibleArea());
        activateWindow();
        canvas_->setFocus();
    });
    goTo(0);
    presentation_->showOn(screenToPresentOn());
}

} // namespace topple
