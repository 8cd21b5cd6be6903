#include "widgets/panels/timeline/find_bar.h"

#include "model/history/search/condition.h"
#include "model/history/search/oddities.h"
#include "model/workspace/qt_text.h"
#include "model/workspace/workspace.h"
#include "widgets/common/background.h"
#include "widgets/common/layouts.h"
#include "widgets/common/panel_parts.h"
#include "widgets/panels/timeline/comparison_dialog.h"

#include <QLineEdit>
#include <QPushButton>
#include <QScopedValueRollback>
#include <QToolButton>

namespace topple {

FindBar::FindBar(Workspace& workspace, QWidget* parent)
    : QWidget(parent), workspace_(workspace), condition_(named("find.condition", new QLineEdit)),
      result_(new NoteLabel("find.result", true)) {
    condition_->setPlaceholderText(tr("A condition, such as crate.y < 0"));
    condition_->setAccessibleName(tr("Condition"));
    condition_->setToolTip(
        tr("Values are in the tables' units. A body is its name, #id or any, as in any.speed > 20 and time > 5"));
    connect(condition_, &QLineEdit::textEdited, this, [this] { isNewText_ = true; });
    connect(condition_, &QLineEdit::returnPressed, this, [this] { findCondition(isNewText_); });

    const auto button = [this](const char* name, const QString& text, const QString& tip,
                               const std::function<void()>& act) {
        auto* made = named(name, new QPushButton(text));
        made->setToolTip(tip);
        made->setFocusPolicy(Qt::TabFocus);
        connect(made, &QPushButton::clicked, this, act);
        return made;
    };
    const auto findOddity = [this] {
        Oddities oddities;
        find(oddities, false, tr("Nothing odd happens in this run"));
    };
    auto* row = addWidgets(
        new QHBoxLayout,
        {condition_,
         button("find.first", tr("First"), tr("Go to the first step at which the condition holds"),
                [this] { findCondition(true); }),
         button("find.next", tr("Next"), tr("Go to the next step at which the condition becomes true"),
                [this] { findCondition(false); }),
         button("find.oddity", tr("Next Oddity"),
                tr("Go to the next NaN, leap, sudden gain of speed, deep overlap or body that passes through another"),
                findOddity),
         button("find.compare", tr("Compare"), tr("List what differs from the step before"),
                [this] { compareWithStepBefore(); }),
         button("find.close", tr("Close"), {}, [this] { hide(); })},
        condition_);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(6, 4, 6, 0);
    layout->setSpacing(2);
    layout->addLayout(row);
    layout->addWidget(result_);
    connect(&workspace.document(), &Document::opened, result_, [this] { result_->setNote({}); });
    hide();
}

void FindBar::open() {
    show();
    condition_->setFocus();
    condition_->selectAll();
}

void FindBar::findCondition(bool fromStart) {
    if (condition_->text().trimmed().isEmpty())
        return result_->setNote(tr("Type a condition first, such as crate.y < 0"), NoteLabel::Tone::Error);
    auto parsed = Condition::parse(toStd(condition_->text()), workspace_.design(), *workspace_.frame()->world);
    if (const auto* error = std::get_if<std::string>(&parsed))
        return result_->setNote(toQt(*error), NoteLabel::Tone::Error);
    isNewText_ = false;
    find(std::get<Condition>(parsed), fromStart, tr("This holds at no step of this run"));
}

void FindBar::find(StepTest& test, bool fromStart, const QString& whenNone) {
    if (isSearching_)
        return;
    const QScopedValueRollback guard(isSearching_, true);
    std::future<std::unique_ptr<Player>> fork = workspace_.simulation().fork();
    std::optional<Finding> finding;
    std::int64_t from = -1;
    Progress progress;
    const auto search = [&] {
        const std::unique_ptr<Player> player = fork.get();
        from = fromStart ? -1 : player->step();
        finding = findStep(*player, from, test,
                           [&](double share) { return progress.share = share, progress.cancelled.load(); });
    };
    runInBackground(window(), tr("Searching…"), search, &progress);
    if (!finding)
        return result_->setNote(progress.cancelled ? QString() : whenNone);
    workspace_.simulation().seek(finding->step);
    if (workspace_.frame()->hasRecording) // The bodies may not be there before that step.
        workspace_.settle();
    workspace_.selection().set({.bodies = {finding->bodies.begin(), finding->bodies.end()}});
    result_->setNote((finding->step <= from ? tr("Step %1, searching on from the start: %2") : tr("Step %1: %2"))
                         .arg(finding->step)
                         .arg(toQt(finding->text)));
}

void FindBar::compareWithStepBefore() {
    std::future<std::unique_ptr<Player>> fork = workspace_.simulation().fork();
    std::vector<Snapshot> pair;
    runInBackground(window(), tr("Comparing…"), [&] {
        const std::unique_ptr<Player> player = fork.get();
        pair.push_back({toStd(tr("This step")), std::make_shared<const Moment>(player->moment())});
        if (player->step() > player->present().firstStep() && player->seek(player->step() - 1))
            pair.push_back({toStd(tr("The step before")), std::make_shared<const Moment>(player->moment())});
    });
    if (pair.size() < 2)
        return result_->setNote(tr("There is no step before this one"), NoteLabel::Tone::Error);
    showComparison(workspace_, pair[1], pair[0], this);
}

} // namespace topple
