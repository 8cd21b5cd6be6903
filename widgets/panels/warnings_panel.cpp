#include "widgets/panels/warnings_panel.h"

#include "model/systems/run_warnings.h"
#include "model/workspace/qt_text.h"
#include "widgets/common/layouts.h"
#include "widgets/common/plain_text.h"
#include "widgets/style/theme.h"

#include <QListWidget>
#include <QPushButton>

namespace topple {

WarningsPanel::WarningsPanel(Workspace& workspace, QWidget* parent)
    : QWidget(parent), workspace_(workspace), list_(new QListWidget), allClear_(new QLabel(tr("No warnings."))),
      useAuto_(new QPushButton(tr("Switch to Auto Accuracy"))) {
    list_->setFrameShape(QFrame::NoFrame);
    list_->setWordWrap(true);
    list_->setSpacing(2);
    list_->setIconSize({16, 16});
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list_->hide();
    allClear_->setAlignment(Qt::AlignCenter);
    allClear_->setEnabled(false);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    addWidgets(layout, {list_, allClear_});
    auto* buttons = new QHBoxLayout;
    buttons->setContentsMargins(6, 0, 6, 4);
    buttons->addWidget(useAuto_, 0, Qt::AlignLeft);
    layout->addLayout(buttons);
    useAuto_->hide();
    useAuto_->setToolTip(tr("Mends the warnings that begin with “In plain”. The scene then no longer runs in Box2D"));
    connect(useAuto_, &QPushButton::clicked, this, [this] {
        workspace_.edit(tr("Set Accuracy"), [](Draft& draft) { draft.scene.world.switchTo(Accuracy::Auto); });
    });
    for (const auto signal : {&QListWidget::clicked, &QListWidget::activated})
        connect(list_, signal, this, [this](const QModelIndex& index) { selectBodiesOf(index.row()); });

    quiet_.start();
    connect(&workspace.document(), &Document::changed, this, [this](const Patch& patch) {
        if (fault_ && (patch.world || !workspace_.design().bodies.contains(fault_->body))) {
            fault_.reset();
            showWarnings();
        }
        if (patch.affectsRun() || !workspace_.design().view.trials.columns.empty())
            quiet_.start();
    });
    connect(&workspace.document(), &Document::opened, this, [this] {
        ofDesign_.clear();
        fault_.reset();
        showWarnings();
        quiet_.start();
    });
    connect(&workspace, &Workspace::frameChanged, this, &WarningsPanel::followFrame);
}

void WarningsPanel::startCheck() {
    if (check_.valid() && check_.wait_for(std::chrono::seconds(0)) != std::future_status::ready)
        return quiet_.start();
    check_ = std::async(std::launch::async, [this, scene = workspace_.design()] {
        QMetaObject::invokeMethod(this, [this, found = allWarningsOf(scene)] {
            // While the timer runs, the design is newer than the one that was checked.
            if (!quiet_.isActive()) {
                ofDesign_ = found;
                showWarnings();
            }
        });
    });
}

void WarningsPanel::followFrame() {
    const Frame& frame = *workspace_.frame();
    const bool jumped = std::exchange(jumpNumber_, frame.jumpNumber) != frame.jumpNumber;
    if (fault_ && !jumped)
        return;
    const bool current = frame.world->fault && frame.world->scene.world == workspace_.design().world;
    const std::optional<Fault> fault = current ? frame.world->fault : std::nullopt;
    if (std::exchange(fault_, fault) != fault)
        showWarnings();
}

void WarningsPanel::showWarnings() {
    // A recording's design has all the bodies that were ever there, each where it first was.
    std::vector<Warning> warnings = workspace_.frame()->hasRecording ? std::vector<Warning>() : ofDesign_;
    if (fault_ && workspace_.design().bodies.contains(fault_->body)) {
        Warning ofRun = warningOf(*fault_, workspace_.design());
        if (std::ranges::count(warnings, ofRun.problem, &Warning::problem) == 0)
            warnings.push_back(std::move(ofRun));
    }
    const std::vector<Warning> before = std::exchange(shown_, std::move(warnings));
    if (std::ranges::equal(before, shown_, {}, &Warning::problem, &Warning::problem))
        return;
    list_->clear();
    for (const Warning& warning : shown_) {
        const QString text =
            warning.autoMends ? tr("In plain, %1").arg(toQt(warning.problem.text())) : toQt(warning.problem.text());
        list_->addItem(new QListWidgetItem(themedIcon("panel-warning"), withCapital(text)));
    }
    list_->setVisible(!shown_.empty());
    allClear_->setVisible(shown_.empty());
    useAuto_->setVisible(std::ranges::any_of(shown_, &Warning::autoMends));
    if (before.size() != shown_.size())
        Q_EMIT countChanged(count());
}

void WarningsPanel::selectBodiesOf(int row) {
    Selected selected;
    for (const BodyId id : shown_.at(std::size_t(row)).bodies) {
        if (workspace_.design().bodies.contains(id))
            selected.bodies.insert(id);
    }
    workspace_.selection().set(std::move(selected));
}

} // namespace topple
