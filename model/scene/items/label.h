#pragma once

#include "model/scene/properties/extras.h"
#include "model/scene/properties/traits.h"

#include <optional>

namespace topple {

enum class LabelId : std::uint32_t {};

/// Text in the scene, free or riding on a body.
struct Label {
    LabelId id{};
    std::string name;
    std::string text;
    BodyId body = kWorld;
    Vec2 position; ///< Of the text's middle, in the body's frame.
    float angle = 0;
    float size = 0.5F; ///< The font's, in metres.
    std::optional<Color> color;
    bool upright = false;
    Extras extras;

    bool operator==(const Label&) const = default;
    /// Its text may name values, as in "{speed}", and so is drawn as a mark.
    bool isLive() const { return text.find('{') != std::string::npos; }
};

template <>
struct Traits<Label> {
    static constexpr KindInfo info{.one = "label",
                                   .many = "labels",
                                   .limit = 10'000,
                                   .fileVersion = 2,
                                   .affectsRun = false,
                                   .offersPlots = false,
                                   .icon = "tool-label"};
    static std::vector<Property<Label>> properties();
    static Problems problems(const Label& label, const Scene& scene);
    static Look look(const Label& label, const Scene& scene);
    /// The mapping is in the frame of the label's body.
    static void transform(Label& label, const Mapping& mapping);
};

} // namespace topple
