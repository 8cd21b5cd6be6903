#pragma once

#include "model/workspace/workspace.h"

namespace topple {

class NoticeBar;

/// Bodies that are moved after step 0 go back at Reset. This class says so, and offers to make their new places the
/// start.
class ArrangementOffer : public QObject {
    Q_OBJECT

public:
    ArrangementOffer(Workspace& workspace, NoticeBar& notice);

private:
    struct Placement {
        Pose before; ///< The run had put the body here.
        Pose after;
    };

    void follow(const Edit& edit);
    void keep();

    Workspace& workspace_;
    NoticeBar& notice_;
    std::map<BodyId, Placement> placed_;
    /// These are the poses of the bodies joined to the placed ones, which keep their joints fitting the new start.
    std::map<BodyId, Pose> attached_;
    bool wasReset_ = false;
};

} // namespace topple
