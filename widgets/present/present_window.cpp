#include "widgets/present/present_window.h"

#include "io/stream/addresses.h"
#include "io/stream/audience_copy.h"
#include "model/workspace/qt_text.h"
#include "widgets/common/actions.h"
#include "widgets/common/layouts.h"
#include "widgets/common/notice_bar.h"
#include "widgets/panels/plots/plot_view.h"
#include "widgets/panels/share/qr_code_view.h"
#include "widgets/panels/share/share_panel.h"
#include "widgets/panels/timeline/scrubber.h"

#include <QActionGroup>
#include <QLabel>
#include <QPushButton>
#include <QScreen>
#include <QToolBar>
#include <QUrl>

namespace topple {
namespace {

void setLetterHeight(QWidget* widget, int pixels, QFont::Weight weight = QFont::Normal) {
    QFont font = widget->font();
    font.setPixelSize(std::max(13, pixels));
    font.setWeight(weight);
    widget->setFont(font);
}

} // namespace

PresentWindow::PresentWindow(Workspace& workspace, SharePanel& share, const Bounds& area, QWidget* parent)
    : QWidget(parent, Qt::Window), workspace_(workspace), share_(share), view_(new PresentView(workspace, area)),
      title_(plainLabel("present.title", true, Qt::AlignCenter)),
      description_(plainLabel("present.description", true, Qt::AlignCenter)), plots_(new PlotView(workspace)),
      bar_(new QToolBar), clock_(plainLabel("present.clock", false, Qt::AlignCenter)),
      slide_(plainLabel("present.slide", false, Qt::AlignCenter)) {
    setObjectName("presentation");
    setWindowTitle(tr("Presentation – Topple"));
    QPalette colors = palette();
    for (const QPalette::ColorRole role : {QPalette::Window, QPalette::Base})
        colors.setColor(role, theme().canvas);
    setPalette(colors);
    plots_->setPalette(colors);
    plots_->showToAudience();
    for (QLabel* label : {title_, description_}) {
        label->setContentsMargins(24, 8, 24, 0);
        label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    }
    clock_->setFixedWidth(fontMetrics().horizontalAdvance("00000.00 s"));
    QVBoxLayout* layout = tightColumnIn(this);
    layout->setSizeConstraint(QLayout::SetNoConstraint);
    addWidgets(layout, {title_, description_, view_, plots_, bar_}, view_);
    createActions();
    createInvitation();

    auto* notice = new NoticeBar(view_);
    const auto warn = [notice](const QString& reason) { notice->flash(NoticeBar::Tone::Error, reason); };
    connect(&workspace, &Workspace::refused, notice, warn);
    connect(&workspace.simulation(), &Simulation::halted, notice, warn);
    connect(view_, &PresentView::areaChanged, &share, &SharePanel::setPresenterView);
    connect(view_, &PresentView::scribbled, &share, &SharePanel::setScribbles);
    connect(&workspace.document(), &Document::changed, this, &PresentWindow::showScene);
    connect(&workspace, &Workspace::frameChanged, this, &PresentWindow::showFrame);
    setSlide(0, 0);
    showScene();
    showFrame();
    view_->announce();
}

void PresentWindow::createActions() {
    Simulation& simulation = workspace_.simulation();
    const auto add = [this](const ActionSpec& spec, auto handler, const QList<QKeySequence>& moreKeys = {}) {
        QAction* action = makeAction(this, spec, handler);
        action->setShortcuts(QList{spec.shortcut} + moreKeys);
        addAction(action);
        if (!spec.icon.isEmpty())
            bar_->addAction(action);
        return action;
    };
    bar_->setIconSize({20, 20});
    add({"present.reset", tr("Reset"), "", "reset", Qt::Key_R}, [&simulation] { simulation.reset(); },
        {Qt::CTRL | Qt::Key_R});
    play_ = add({"present.play", tr("Play or Pause"), "", "play", Qt::Key_Space},
                [&simulation] { simulation.toggleRunning(); });
    add({"present.stepBack", "", "", "", Qt::Key_Comma}, [&simulation] { simulation.stepBy(-1); });
    add({"present.step", "", "", "", Qt::Key_Period}, [&simulation] { simulation.stepBy(1); });
    add({"present.rewind", "", "", "", Qt::Key_Home}, [&simulation] { simulation.seek(0); });
    auto* scrubber = new Scrubber(workspace_);
    scrubber->setFocusProxy(view_);
    connect(&workspace_, &Workspace::frameChanged, scrubber, qOverload<>(&QWidget::update));
    bar_->addWidget(scrubber);
    bar_->addWidget(clock_);

    slideActions_ << add({"present.back", tr("Previous Slide"), "", "slide-back", Qt::Key_PageUp},
                         [this] { Q_EMIT slideWanted(-1); }, {Qt::Key_Left});
    slideActions_ << bar_->addWidget(slide_);
    slideActions_ << add({"present.next", tr("Next Slide"), "", "slide-next", Qt::Key_PageDown},
                         [this] { Q_EMIT slideWanted(1); }, {Qt::Key_Right});

    auto* modes = new QActionGroup(this);
    modes->setExclusionPolicy(QActionGroup::ExclusionPolicy::ExclusiveOptional);
    const auto addMode = [&](const ActionSpec& spec, PresentView::Mode mode) {
        modes->addAction(add(spec, [this, mode](bool on) { view_->setMode(on ? mode : PresentView::Mode::Grab); }))
            ->setCheckable(true);
    };
    addMode({"present.pointer", tr("Pointer"), "", "pointer", Qt::Key_L}, PresentView::Mode::Pointer);
    addMode({"present.pen", tr("Pen"), "", "pen", Qt::Key_P}, PresentView::Mode::Pen);
    add({"present.erase", tr("Erase the Pen's Lines"), "", "tool-eraser", Qt::Key_E}, [this] { view_->erase(); });
    add({"present.code", tr("QR Code"), "", "qr-code", Qt::Key_Q}, [this] { showInvitation(invitation_->isHidden()); });
    add({"present.leave", tr("Leave Full Screen"), "", "leave", Qt::Key_F11}, [this] { close(); });
    add({"present.escape", "", "", "", Qt::Key_Escape},
        [this] { invitation_->isHidden() ? void(close()) : showInvitation(false); });
}

void PresentWindow::createInvitation() {
    invitation_ = new QWidget(this);
    invitation_->setAutoFillBackground(true);
    invitation_->hide();
    code_ = new QrCodeView;
    link_ = plainLabel("present.link", true, Qt::AlignCenter);
    advice_ = plainLabel("present.advice", true, Qt::AlignCenter);
    auto* layout = new QVBoxLayout(invitation_);
    layout->setContentsMargins(24, 24, 24, 24);
    layout->addStretch();
    addWidgets(layout, {code_, link_, advice_}, code_);
    connect(code_, &QrCodeView::clicked, invitation_, &QWidget::hide);
    const auto addButton = [&](const char* name, QString (SharePanel::*start)()) {
        auto* button = named(name, new QPushButton);
        button->setFocusPolicy(Qt::NoFocus);
        layout->addWidget(button, 0, Qt::AlignHCenter);
        connect(button, &QPushButton::clicked, this, [this, start] {
            const QString problem = (share_.*start)();
            showInvitation(true);
            if (!problem.isEmpty()) {
                advice_->setText(problem);
                advice_->show();
            }
            view_->announce();
        });
        return button;
    };
    shareOnNetwork_ = addButton("present.shareOnNetwork", &SharePanel::shareOnNetwork);
    startSharing_ = addButton("present.share", &SharePanel::startSharing);
    layout->addStretch();
}

void PresentWindow::showInvitation(bool shown) {
    const QString link = QString::fromUtf8(share_.link().toEncoded());
    const bool isLocal = share_.isForThisComputerOnly();
    const QString network = isLocal ? SharePanel::networkOnOffer() : QString();
    code_->setText(link);
    code_->setVisible(!link.isEmpty() && reachesOthers(share_.link()));
    link_->setText(link.isEmpty() ? tr("The scene is not being shared.") : link);
    QStringList advice;
    if (!link.isEmpty() && !reachesOthers(share_.link()))
        advice << tr("This link works only on this computer, so no phone can open it.");
    if (isLocal && network.isEmpty())
        advice << tr("For phones, join a network, or choose a relay in the editor's Share panel.");
    advice_->setText(advice.join(' '));
    advice_->setVisible(!advice.isEmpty());
    shareOnNetwork_->setText(tr("Share with Phones on the Network (%1)").arg(network));
    shareOnNetwork_->setVisible(!network.isEmpty());
    startSharing_->setText(isLocal ? tr("Share on This Computer Only") : tr("Start Sharing"));
    startSharing_->setVisible(link.isEmpty());
    invitation_->setVisible(shown);
}

void PresentWindow::showOn(QScreen* screen) {
    setScreen(screen);
    setGeometry(screen->geometry());
    showFullScreen();
    activateWindow();
    view_->setFocus();
}

void PresentWindow::setSlide(int index, int count) {
    slide_->setText(tr("%1 of %2").arg(index + 1).arg(count));
    for (QAction* action : std::as_const(slideActions_))
        action->setVisible(count > 0);
    invitation_->hide();
    view_->erase();
}

void PresentWindow::showScene() {
    const View& view = workspace_.design().view;
    title_->setText(toQt(view.title).simplified().left(200));
    title_->setVisible(!view.title.empty());
    description_->setText(toQt(view.description).simplified().left(600));
    description_->setVisible(!view.description.empty());
    plots_->setVisible(
        std::ranges::any_of(view.plots, [this](const Plot& plot) { return isForAudience(plot, workspace_.design()); }));
}

void PresentWindow::showFrame() {
    const Frame& frame = *workspace_.frame();
    if (std::exchange(showsRunning_, frame.running) != frame.running)
        play_->setIcon(themedIcon(frame.running ? "pause" : "play"));
    clock_->setText(tr("%L1 s").arg(frame.time(), 0, 'f', 2));
}

void PresentWindow::resizeEvent(QResizeEvent* /*event*/) {
    setLetterHeight(title_, height() / 22, QFont::DemiBold);
    setLetterHeight(description_, height() / 40);
    setLetterHeight(link_, height() / 30);
    for (QWidget* widget : QWidgetList{advice_, shareOnNetwork_, startSharing_})
        setLetterHeight(widget, height() / 40);
    setLetterHeight(plots_, height() / 50);
    plots_->setFixedHeight(height() * 22 / 100);
    invitation_->setGeometry(rect().adjusted(0, 0, 0, -bar_->sizeHint().height()));
}

void PresentWindow::closeEvent(QCloseEvent* /*event*/) {
    share_.setScribbles({});
    Q_EMIT closed();
}

} // namespace topple
