#pragma once

#include "model/workspace/workspace.h"

namespace topple {

class NoticeBar;

/// Bodies that are put somewhere after step 0 go back at Reset. This says so, and offers to make those places their
/// start.
class ArrangementOffer : public QObject {
    Q_OBJECT

public:
    ArrangementOffer(Workspace& workspace, NoticeBar& notice);

private:
    struct Placement {
        Pose before; ///< Where the run had put it.
        Pose after;
    };

    void follow(const Edit& edit);
    void keep();

    Workspace& workspace_;
    NoticeBar& notice_;
    std::map<BodyId, Placement> placed_;
    /// Bodies joined to those, as they stood, so that their joints fit the new start.
    std::map<BodyId, Pose> attached_;
    bool wasReset_ = false;
};

} // namespace topple
