#pragma once

#include "model/scene/scene.h"
#include "widgets/painting/camera.h"
#include "widgets/painting/surface.h"
#include "widgets/style/theme.h"

#include <map>

namespace topple {

/// Draws images, and keeps their pictures decoded. resources/viewer/sprites.js follows the same rules.
class SpritePainter {
public:
    /// The body is null for a backdrop.
    void paint(Surface& surface, const Image& image, const Body* body, const Pose& pose, const Camera& camera,
               const Theme& theme);
    /// Frees the pictures that the scene no longer has.
    void keepOnly(const Scene& scene);

private:
    struct Level {
        QImage pixels;
        QImage bordered; ///< This is made when it is first needed.
    };

    /// Returns the smallest mipmap level of the picture that has that many pixels.
    Level& levelOf(const Picture& picture, QSizeF pixels);

    std::map<QString, std::vector<Level>> levels_;
};

} // namespace topple
