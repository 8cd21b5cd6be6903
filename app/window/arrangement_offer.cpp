#include "app/window/notices.h"
#include "model/scene/structure.h"
#include "model/workspace/workspace.h"
#include "widgets/common/notice_bar.h"

#include <ranges>

namespace topple {
namespace {

/// Bodies that are moved after step 0 go back at Reset. This class says so, and offers to make their new places the
/// start.
class ArrangementOffer : public QObject {
public:
    ArrangementOffer(Workspace& workspace, NoticeBar& notice)
        : QObject(&notice), workspace_(workspace), notice_(notice) {
        connect(&workspace.document(), &Document::edited, this, &ArrangementOffer::follow);
        connect(&workspace.document(), &Document::opened, this, [this] { wasReset_ = true; });
        connect(&workspace, &Workspace::frameChanged, this, [this] { wasReset_ |= workspace_.frame()->step == 0; });
    }

private:
    struct Placement {
        Pose before; ///< The run had put the body here.
        Pose after;
    };

    void follow(const Edit& edit) {
        const Frame& frame = *workspace_.frame();
        const Draft present(edit.design, frame.world.get());
        std::vector<BodyId> moved;
        for (const auto& [id, motion] : edit.motions) {
            if (frame.step == 0 || frame.hasRecording || !(motion.x || motion.y || motion.angle))
                continue;
            if (std::exchange(wasReset_, false)) {
                placed_.clear();
                attached_.clear();
            }
            const Motion shown = present.motionOf(id);
            const Pose pose = motion.appliedTo(shown).pose();
            Placement& placement = placed_.try_emplace(id, shown.pose()).first->second;
            placement.after = pose;
            const bool startMovedToo = edit.design.startOf(id).pose() != frame.world->scene.startOf(id).pose();
            if (pose == placement.before || startMovedToo)
                placed_.erase(id);
            else
                moved.push_back(id);
        }
        const QString offer = tr("This moves bodies only in this run. Reset puts them back.");
        if (placed_.empty())
            return notice_.withdraw(offer);
        if (moved.empty())
            return;
        for (const BodyId id : assemblyOf(edit.design, moved))
            attached_[id] = present.motionOf(id).pose();
        notice_.offer(offer, tr("Keep as Start"), [this] { keep(); });
    }

    void keep() {
        const std::map<BodyId, Placement> placed = std::exchange(placed_, {});
        const std::map<BodyId, Pose> attached = std::exchange(attached_, {});
        const auto ids = std::views::keys(placed);
        workspace_.edit(tr("Keep as Start"), [&](Draft& draft) {
            for (const BodyId id : assemblyOf(draft.scene, std::vector(ids.begin(), ids.end()))) {
                if (!attached.contains(id))
                    continue;
                PartialMotion pose = PartialMotion::pose(placed.contains(id) ? placed.at(id).after : attached.at(id));
                pose.awake = draft.scene.startOf(id).awake;
                draft.change(id, [&](Body& body) { body.start = pose.appliedTo(body.start); });
            }
        });
    }

    Workspace& workspace_;
    NoticeBar& notice_;
    std::map<BodyId, Placement> placed_;
    /// These are the poses of the bodies joined to the placed ones, which keep their joints fitting the new start.
    std::map<BodyId, Pose> attached_;
    bool wasReset_ = false;
};

} // namespace

void offerToKeepArrangements(Workspace& workspace, NoticeBar& notice) {
    new ArrangementOffer(workspace, notice);
}

} // namespace topple
