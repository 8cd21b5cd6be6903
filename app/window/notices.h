#pragma once

namespace topple {

class NoticeBar;
class SnapshotsPanel;
class Workspace;

/// Makes the notice bar report refused edits, new snapshots, and runs that halt, lose bodies or resume inexactly.
void connectNotices(NoticeBar& notice, Workspace& workspace, const SnapshotsPanel& snapshots);

/// Offers to make the places of bodies that are moved after step 0 their start.
void offerToKeepArrangements(Workspace& workspace, NoticeBar& notice);

} // namespace topple
