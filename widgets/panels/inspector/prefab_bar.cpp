#include "widgets/panels/inspector/prefab_bar.h"

#include "model/edit/arrange/linked_copies.h"
#include "model/workspace/workspace.h"
#include "widgets/common/panel_parts.h"

#include <QCheckBox>
#include <QHBoxLayout>
#include <QToolButton>

namespace topple {

PrefabBar::PrefabBar(Workspace& workspace, const std::function<void()>& switched)
    : workspace_(workspace), onlyThis_(named("onlyThisCopy", new QCheckBox(tr("Change only this copy")))),
      revert_(panelButton("revertAll", "reset", tr("All"))) {
    onlyThis_->setToolTip(tr("What you change now stays in this copy, which keeps its link for all else"));
    revert_->setToolTip(tr("Reverts all its own values to those that the other copies have"));
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(4, 0, 0, 3);
    row->addWidget(onlyThis_, 1);
    row->addWidget(revert_);
    connect(onlyThis_, &QCheckBox::clicked, this, [this, switched](bool isOn) {
        workspace_.setMakesOverrides(isOn);
        switched();
    });
    connect(revert_, &QToolButton::clicked, this, [this] {
        workspace_.edit(tr("Revert"), [this](Draft& draft) {
            for (const ItemRef part : workspace_.selected().refs()) {
                if (!draft.scene.metadata.of(part).prefab.overrides.empty())
                    revertOverride(draft, part, {});
            }
        });
    });
}

void PrefabBar::showSelection(bool hasOtherCopies) {
    setVisible(hasOtherCopies);
    onlyThis_->setChecked(workspace_.makesOverrides());
    revert_->setVisible(hasOtherCopies && std::ranges::any_of(workspace_.selected().refs(), [this](ItemRef part) {
                            return !workspace_.design().metadata.of(part).prefab.overrides.empty();
                        }));
}

} // namespace topple
