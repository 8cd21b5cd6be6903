#include "app/window/main_window.h"

#include "app/examples/examples.h"
#include "app/window/exchange/export_dialog.h"
#include "app/window/help/examples_dialog.h"
#include "app/window/help/help_menu.h"
#include "app/window/menus.h"
#include "app/window/notices.h"
#include "app/window/tool_strip.h"
#include "widgets/canvas/insertion.h"
#include "widgets/common/actions.h"
#include "widgets/common/key_names.h"
#include "widgets/common/layouts.h"
#include "widgets/panels/prefabs/prefabs_panel.h"
#include "widgets/panels/script/script_panel.h"
#include "widgets/panels/share/share_panel.h"
#include "widgets/style/theme.h"

#include <QAbstractButton>
#include <QApplication>
#include <QCloseEvent>
#include <QFileInfo>
#include <QMenuBar>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QTimer>

namespace topple {

MainWindow::SavedTheme::SavedTheme(const QWidget& window) {
    const bool desktopIsDark = window.palette().color(QPalette::Window).lightness() < 128;
    applyTheme(QSettings().value("darkTheme", desktopIsDark).toBool() ? Theme::night() : Theme::light());
}

MainWindow::MainWindow() {
    setWindowIcon(themedIcon("topple"));
    setAcceptDrops(true);
    setContextMenuPolicy(Qt::NoContextMenu);
    setCentralWidget(panels_.root());
    addToolBar(Qt::LeftToolBarArea, newToolStrip(area_.canvasActions));
    setStatusBar(&status_);
    area_.addBar(&game_);
    createMenus();
    connectParts();
    showTitle();
    restoreLayout();
    canvas().setFocus();
}

MainWindow::~MainWindow() {
    hide(); // Widgets react to losing the focus, which they must do while the workspace is still there.
}

void MainWindow::createMenus() {
    const CanvasActions& actions = area_.canvasActions;
    QMenuBar& bar = *menuBar();
    fillFileMenu(*bar.addMenu(tr("&File")), *this);
    fillEditMenu(*bar.addMenu(tr("&Edit")), workspace_.document(), actions);
    bar.addMenu(tr("&Tools"))->addActions(actions.tools);
    fillArrangeMenu(*bar.addMenu(tr("&Arrange")), actions, panels_);
    QMenu& simulation = *bar.addMenu(tr("&Simulation"));
    fillSimulationMenu(simulation, workspace_.simulation(), area_.transport, panels_.snapshots());
    simulation.addSeparator();
    addTo(simulation,
          {"run.find", tr("Find a &Moment…"),
           tr("Goes to the step at which a condition holds, or something odd happens"), "", Qt::CTRL | Qt::Key_F},
          [this] { area_.find.open(); });
    playThroughs_.fillMenu(simulation);
    fillViewMenu(*bar.addMenu(tr("&View")), actions, panels_, canvas());
    QMenu& present = *bar.addMenu(tr("&Present"));
    presenter_.fillMenu(present);
    present.addSeparator();
    present.addActions(actions.arrows);
    fillHelpMenu(*bar.addMenu(tr("&Help")), *this);
}

void MainWindow::connectParts() {
    qApp->installEventFilter(this);
    const Document* document = &workspace_.document();
    connect(document, &Document::opened, area_.canvasActions.tools.constFirst(), &QAction::trigger);
    connect(document, &Document::historyChanged, this, &MainWindow::showTitle);
    connect(&file_, &DocumentFile::nameChanged, this, &MainWindow::showTitle);
    connect(&file_, &DocumentFile::nameChanged, this,
            [this] { panels_.prefabs().setSceneFolder(file_.path().isEmpty() ? QString() : file_.folder()); });
    connect(&panels_.script(), &ScriptPanel::typingChanged, &file_, &DocumentFile::backUpTyping);
    connect(&canvas(), &QWidget::customContextMenuRequested, this, &MainWindow::showContextMenu);

    const CanvasInput* input = &canvas().input();
    status_.setHint(input->tool().hint);
    connect(input, &CanvasInput::toolChanged, &status_, &StatusLine::setHint);
    connect(input, &CanvasInput::cursorMoved, &status_, &StatusLine::setCursorPosition);
    connect(&panels_.share(), &SharePanel::viewerCountChanged, &status_, &StatusLine::setViewerCount);

    connect(&presenter_, &Presenter::talkEnded, this, [this] {
        area_.notice.offer(tr("The runs of your slides are kept until the next talk"), tr("Export…"),
                           [this] { askToExport(true); });
    });

    watchPictures(workspace_, &area_.notice);
    offerToKeepArrangements(workspace_, area_.notice);
    connectNotices(area_.notice, workspace_, panels_.snapshots());
}

void MainWindow::showContextMenu(QPoint position) {
    auto* menu = deletedOnClose(new QMenu(this));
    fillContextMenu(*menu, workspace_, area_.canvasActions, panels_);
    menu->popup(canvas().mapToGlobal(position));
}

void MainWindow::askToExport(bool ofTalk) {
    workspace_.simulation().setRunning(false);
    workspace_.settle();
    const std::vector<KeptRun>& talk = presenter_.runsOfLastTalk();
    ExportDialog dialog(this, workspace_, canvas().size(), int(talk.size()), ofTalk);
    if (dialog.exec() != QDialog::Accepted)
        return;
    const ExportChoice choice = dialog.choice();
    if (const auto* scene = std::get_if<ExportJob>(&choice))
        sceneExporter_.askWhere(*scene);
    else if (const auto* run = std::get_if<RunExport>(&choice))
        run->ofTalk ? viewExporter_.exportRuns(*run, talk) : viewExporter_.exportTimeline(*run);
    else
        viewExporter_.exportStill(std::get<StillExport>(choice));
}

void MainWindow::start(const QString& path) {
    if (file_.offerRecovery() || (!path.isEmpty() && file_.open(path)))
        return;
    QSettings settings;
    if (const QString last = settings.value("lastFile").toString();
        path.isEmpty() && !settings.value("welcomed").toBool())
        playExample(examplePaths().front());
    else if (!path.isEmpty() || !QFileInfo(last).isFile() || !file_.open(last))
        file_.newScene();
    settings.setValue("welcomed", true);
}

void MainWindow::playExample(const QString& path) {
    if (!file_.openExample(path))
        return;
    workspace_.simulation().setRunning(true);
    canvas().setFocus();
}

void MainWindow::restoreLayout() {
    if (!restoreGeometry(QSettings().value("window/geometry").toByteArray())) {
        const QSize usual(1440, 900);
        resize(usual.boundedTo(screen()->availableSize() * 0.93)); // The rest is left for the window's frame.
        if (size() != usual)
            setWindowState(Qt::WindowMaximized);
    }
    panels_.restoreLayout();
}

void MainWindow::showTitle() {
    setWindowTitle(tr("%1[*] – Topple").arg(QString(file_.name()).replace("[*]", "[*][*]")));
    setWindowModified(workspace_.document().isModified());
}

bool MainWindow::event(QEvent* event) {
    // Space plays and pauses, unless it should press a button that was reached by keyboard.
    const auto pressesButton = [this](const QKeyEvent& key) {
        const auto* button = qobject_cast<QAbstractButton*>(QApplication::focusWidget());
        return key.key() == Qt::Key_Space && button && testAttribute(Qt::WA_KeyboardFocusChange) &&
               !button->underMouse();
    };
    return claimsKey(event, pressesButton) || QMainWindow::event(event);
}

bool MainWindow::eventFilter(QObject* watched, QEvent* event) {
    // When a click hides or disables the widget in focus, Qt moves the focus on as if by Tab.
    if (event->type() == QEvent::MouseButtonRelease)
        QTimer::singleShot(0, this, [this] { setAttribute(Qt::WA_KeyboardFocusChange, false); });
    return QMainWindow::eventFilter(watched, event);
}

void MainWindow::keyPressEvent(QKeyEvent* event) {
    // These keys end the work in a panel, after which tools and motors need the keyboard again.
    if (isEnter(event->key()) || event->key() == Qt::Key_Escape)
        canvas().setFocus();
    else
        QMainWindow::keyPressEvent(event);
}

void MainWindow::closeEvent(QCloseEvent* event) {
    presenter_.stop();
    event->setAccepted(file_.mayClose());
    if (!event->isAccepted())
        return;
    QSettings settings;
    settings.setValue("window/geometry", saveGeometry());
    settings.setValue("lastFile", file_.path());
    panels_.saveLayout();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (event->mimeData()->urls().value(0).isLocalFile() || event->mimeData()->hasImage())
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
    event->acceptProposedAction();
    const QPointF onCanvas = canvas().mapFrom(this, event->position());
    const auto at =
        canvas().rect().contains(onCanvas.toPoint()) ? std::optional(canvas().toWorld(onCanvas)) : std::nullopt;
    const auto take = [this, at, path = event->mimeData()->urls().value(0).toLocalFile(),
                       pixels = event->mimeData()->imageData().value<QImage>()] {
        if (path.isEmpty())
            importer_.insert(pixels, at);
        else if (namesPicture(path) || path.endsWith(".svg", Qt::CaseInsensitive))
            importer_.insert(path, at);
        else
            file_.open(path);
    };
    // The drop returns first, so that a question does not hold up the program that the file came from.
    QTimer::singleShot(0, this, take);
}

} // namespace topple
