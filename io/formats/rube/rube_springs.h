#pragma once

#include "model/scene/scene.h"

// The format describes Box2D 2.3, which tunes a spring to the mass that its anchors feel, turning included. Topple
// tunes it to the bodies' masses alone. These give the same stiffness and damping in the start pose.

namespace topple::rube {

void retuneSpringFromFile(Joint& joint, const Scene& scene);
void retuneSpringForFile(Joint& joint, const Scene& scene);

} // namespace topple::rube
