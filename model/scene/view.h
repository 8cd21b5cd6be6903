#pragma once

#include "model/scene/items/kinds.h"
#include "model/scene/trials.h"

namespace topple {

inline constexpr std::size_t kMaxPlots = 256;
inline constexpr std::size_t kMaxSlides = 256;
/// The scale of formats that measure in pixels, unless the user gives another.
inline constexpr double kDefaultPixelsPerMetre = 100;
/// The range of the view's grid and scales.
inline constexpr float kLeastViewScale = 0.001F;
inline constexpr float kMostViewScale = 100'000;

/// A number to plot: a reading or a number property of the world or of an item.
struct Probe {
    ItemRef item;
    std::string key; ///< That of a Field.

    bool operator==(const Probe&) const = default;
};

struct Plot : Probe {
    std::optional<Probe> against; ///< In place of time.

    bool operator==(const Plot&) const = default;
};

/// One stop of a talk.
struct Slide {
    std::string file;     ///< Empty for the scene that holds the list. Relative to that only on disk.
    std::string snapshot; ///< Empty for where the file opens.
    bool paused = false;

    bool operator==(const Slide&) const = default;
};

/// What a drag does for those who play the scene.
enum class DragAction : std::uint8_t { Grab, Slingshot, Nothing };
enum class DragScope : std::uint8_t { All, Marked };

/// How a scene is presented. It is saved, and has no effect on a run.
struct View {
    std::string title;
    std::string description;
    std::optional<Bounds> area; ///< What to show on opening, in place of everything.
    std::optional<BodyId> follow;
    std::vector<Plot> plots;
    std::optional<float> grid;           ///< Metres between its lines. Without it they follow the zoom.
    std::optional<float> pixelsPerMetre; ///< The scale of the game that the scene is for.

    bool gameUnits = false; ///< Values are shown as Matter.js has them: in pixels, with y down.
    /// What a metre of arrow stands for. Without these they suit the bodies.
    std::optional<float> forceScale;
    std::optional<float> velocityScale;
    std::optional<float> accelerationScale;
    bool showsTension = false;
    std::vector<Slide> slides;
    bool designOnly = false; ///< The editor saves neither the moment nor where its camera has moved.
    Vec2 followOffset;       ///< From the followed body to the middle of the view.
    Points cameraLimits;     ///< Two corners within which a moving camera keeps the area, or none.
    DragAction drag = DragAction::Grab;
    DragScope dragOn = DragScope::All;
    float slingSpeed = 4;             ///< Metres a second for each metre that a slingshot is pulled.
    std::optional<float> slingLength; ///< A longer pull counts as this long.
    Trials trials;

    bool operator==(const View&) const = default;
};

/// The view's single values. Its area, followed body, plots, slides and trials are no properties.
template <>
struct Traits<View> {
    static std::vector<Property<View>> properties();
};

} // namespace topple
