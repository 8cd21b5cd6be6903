#pragma once

#include "model/edit/draft.h"

namespace topple {

/// Puts the image on the body, in place of its shapes and of any image that stood for them. It is stretched to the
/// body if their proportions are alike, and else covers it and is cut to its outline.
ImageId fitImageToBody(Draft& draft, BodyId body, Image image);

/// A scene of one body at the origin with those outlines, which the image stands for.
Scene tracedScene(Image image, const std::vector<Points>& outlines);

} // namespace topple
