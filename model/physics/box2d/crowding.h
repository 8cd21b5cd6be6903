#pragma once

#include <box2d/box2d.h>

#include <vector>

// Box2D makes a contact for each pair of shapes whose padded boxes overlap, and before that searches a body's contacts
// for it. So a step over n bodies on one spot costs n cubed: a second for 550, and minutes for a few thousand.

namespace topple {

/// The bodies of a crowd that shapes which were just added or moved would form in the next step. Usually there is none.
std::vector<b2Body*> crowdAhead(b2World& world);

/// Ends a guarded step in which bodies run into such a crowd. What it does depends on the world's state alone, so a
/// step that passed once passes in every replay.
class CrowdWatch {
public:
    void beginStep();
    /// Is called before the two bodies get a contact.
    void notePair(b2Body& a, b2Body& b);
    /// Empty unless it has ended the step.
    std::vector<b2Body*> crowd() const;

private:
    int densePairs_ = 0;
    b2Body* middle_ = nullptr;
};

} // namespace topple
