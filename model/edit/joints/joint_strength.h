#pragma once

#include "model/edit/roundish.h"
#include "model/scene/scene.h"
#include "model/scene/structure.h"

#include <unordered_map>

namespace topple {

// The speeds and forces that a new joint gets, in the editor and in a typed file. They suit the weight that it carries.

/// The weights of a scene's assemblies, each worked out once. The scene must outlive it.
class AssemblyWeights {
public:
    explicit AssemblyWeights(const Scene& scene) : scene_(scene), neighbours_(neighboursOf(scene)) {}

    /// The weight in newtons of both bodies' assemblies, under at least the Earth's gravity.
    float of(BodyId a, BodyId b);

private:
    std::size_t assemblyIndexOf(BodyId seed);

    const Scene& scene_;
    Neighbours neighbours_;
    std::unordered_map<BodyId, std::size_t> assemblyByBody_;
    std::vector<float> masses_;
};

/// How far the joint's driven body reaches from its anchor, in metres.
float leverOf(const Scene& scene, const Joint& joint);

/// Sets the speed and the greatest force or torque of a joint's motor, or the greatest force and torque of a friction
/// or motor joint. Other joints stay as they are.
void sizeMotor(const Scene& scene, float weight, Joint& joint);

/// Whether the body's first shape is a circle.
bool isWheelLike(const Body& body);

} // namespace topple
