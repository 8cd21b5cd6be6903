#include "app/window/main_window.h"

#include "app/window/examples_dialog.h"
#include "app/window/file_controller.h"
#include "io/formats/base/pictures.h"
#include "io/formats/disk.h"
#include "widgets/canvas/canvas.h"
#include "widgets/canvas/canvas_actions.h"
#include "widgets/canvas/insertion.h"
#include "widgets/common/folding_tabs.h"
#include "widgets/common/key_names.h"
#include "widgets/panels/tables/table_panel.h"
#include "widgets/present/present_window.h"
#include "widgets/style/theme.h"

#include <QAbstractButton>
#include <QApplication>
#include <QCloseEvent>
#include <QDockWidget>
#include <QFileInfo>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QStatusBar>
#include <QTabWidget>
#include <QTimer>

namespace topple {

MainWindow::MainWindow() {
    const bool desktopIsDark = palette().color(QPalette::Window).lightness() < 128;
    applyTheme(QSettings().value("darkTheme", desktopIsDark).toBool() ? Theme::night() : Theme::light());
    setWindowIcon(themedIcon("topple"));
    setAcceptDrops(true);
    setContextMenuPolicy(Qt::NoContextMenu);
    createCentre();
    files_ = std::make_unique<FileController>(workspace_, *this, *canvas_, *notice_);
    createToolStrip();
    createPanels();
    createScenePanels();
    createMenus();
    connectNotices();
    connect(files_.get(), &FileController::nameChanged, this, &MainWindow::showTitle);
    connect(&workspace_.document(), &Document::historyChanged, this, &MainWindow::showTitle);
    showTitle();
    restoreLayout();
    canvas_->setFocus();
}

MainWindow::~MainWindow() {
    // The children work on the workspace, which as a member would otherwise go before them.
    hide();
    qDeleteAll(findChildren<PresentWindow*>());
    files_.reset();
    delete sceneTabs_;
    delete canvasActions_;
    delete sideTabs_;
    delete bottomTabs_;
    delete centralWidget();
    delete statusBar();
}

void MainWindow::start(const QString& path) {
    if (files_->offerRecovery() || (!path.isEmpty() && files_->open(path)))
        return;
    QSettings settings;
    if (const QString last = settings.value("lastFile").toString();
        path.isEmpty() && !settings.value("welcomed").toBool())
        playExample(examplePaths().front());
    else if (!path.isEmpty() || !QFileInfo(last).isFile() || !files_->open(last))
        files_->newScene();
    settings.setValue("welcomed", true);
}

void MainWindow::playExample(const QString& path) {
    if (!files_->openExample(path))
        return;
    workspace_.simulation().setRunning(true);
    canvas_->setFocus();
}

void MainWindow::applyFile(const QString& path) {
    files_->succeeds(tr("The state cannot be applied"), [&] {
        const QByteArray bytes = QFileInfo(path).isFile() ? readFile(path) : QByteArray();
        QList<TablePanel*> tables = findChildren<TablePanel*>();
        std::ranges::stable_partition(tables, &QWidget::isVisible);
        const auto table = std::ranges::find_if(tables, [&](const TablePanel* each) { return each->fitsCsv(bytes); });
        if (table == tables.end())
            files_->applyStateFrom(path);
        else if (const QString refusal = (*table)->applyCsv(bytes); !refusal.isEmpty())
            throw FileError(QFileInfo(path).fileName(), refusal);
    });
}

void MainWindow::restoreLayout() {
    const QSettings settings;
    if (!restoreGeometry(settings.value("window/geometry").toByteArray())) {
        const QSize usual(1440, 900);
        resize(usual.boundedTo(screen()->availableSize() * 0.93)); // The rest is for the frame.
        if (size() != usual)
            setWindowState(Qt::WindowMaximized);
    }
    if (!restoreState(settings.value("window/state").toByteArray())) {
        resizeDocks({findChild<QDockWidget*>("sideDock")}, {280}, Qt::Horizontal);
        resizeDocks({findChild<QDockWidget*>("bottomDock")}, {200}, Qt::Vertical);
    }
    bottomTabs_->setFolded(settings.value("window/folded", true).toBool());
    if (const int tab = settings.value("window/bottomTab").toInt(); bottomTabs_->isTabVisible(tab))
        bottomTabs_->setCurrentIndex(tab);
}

void MainWindow::showTitle() {
    setWindowTitle(tr("%1[*] – Topple").arg(QString(files_->name()).replace("[*]", "[*][*]")));
    setWindowModified(workspace_.document().isModified());
}

bool MainWindow::event(QEvent* event) {
    // Space plays and pauses, but a button that was reached by keyboard needs it more.
    const auto pressesButton = [this](const QKeyEvent& key) {
        const auto* button = qobject_cast<QAbstractButton*>(QApplication::focusWidget());
        return key.key() == Qt::Key_Space && button && testAttribute(Qt::WA_KeyboardFocusChange) &&
               !button->underMouse();
    };
    return claimsKey(event, pressesButton) || QMainWindow::event(event);
}

void MainWindow::keyPressEvent(QKeyEvent* event) {
    // Done with a panel: tools and motors need the keys again.
    if (isEnter(event->key()) || event->key() == Qt::Key_Escape)
        canvas_->setFocus();
    else
        QMainWindow::keyPressEvent(event);
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (presentation_)
        presentation_->close();
    event->setAccepted(files_->mayClose());
    if (!event->isAccepted())
        return;
    QSettings settings;
    settings.setValue("window/geometry", saveGeometry());
    settings.setValue("window/state", saveState());
    settings.setValue("window/folded", bottomTabs_->isFolded());
    settings.setValue("lastFile", files_->path());
    settings.setValue("window/bottomTab", bottomTabs_->currentIndex());
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (event->mimeData()->urls().value(0).isLocalFile() || event->mimeData()->hasImage())
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
    event->acceptProposedAction();
    const QPointF onCanvas = canvas_->mapFrom(this, event->position());
    const auto at =
        canvas_->rect().contains(onCanvas.toPoint()) ? std::optional(canvas_->toWorld(onCanvas)) : std::nullopt;
    const auto take = [this, at, path = event->mimeData()->urls().value(0).toLocalFile(),
                       pixels = event->mimeData()->imageData().value<QImage>()] {
        if (path.isEmpty())
            files_->succeeds(tr("The picture cannot be inserted"),
                             [&] { insertPicture(*canvas_, pictureOf(pixels), at); });
        else if (namesPicture(path) || path.endsWith(".svg", Qt::CaseInsensitive))
            files_->insert(path, at);
        else
            files_->open(path);
    };
    QTimer::singleShot(0, this, take); // So that a question does not hold up the program that the file came from.
}

} // namespace topple
