#pragma once

#include "model/scene/scene.h"

namespace topple {

/// Figures number their spots with a byte. So an outline that a look draws may have at most this many.
inline constexpr int kMaxLookPoints = 200;

/// A place that moves with a body.
struct Spot {
    BodyId body = kWorld;
    Vec2 point; ///< In the body's frame.
    Vec2 nudge; ///< From there, in glyphs: a length of 1.5 to 5 pixels that follows the zoom.
};

/// One thing to draw, through or at some of a look's spots.
struct Figure {
    enum class Form : std::uint8_t {
        Line,
        Dashes,
        Coil,  ///< From the first spot to the last, with size.x bends that are size.y glyphs high.
        Disc,  ///< Of radius size.x glyphs.
        Box,   ///< Of half sides `size`, in glyphs.
        Text,  ///< Centred, with letters size.y metres high.
        Area,  ///< Filled with its colour, within its spots.
        Arrow, ///< From the first spot at its angle, size.x metres and size.y glyphs long.
        Tag,   ///< Small level text beside the point size.x metres along that way, on the side size.y radians off it.
        Scale, ///< A ruler's line and ticks, from the first spot to the last.
        Card,  ///< A level box of half sides `size`, in metres. `along` is how round its corners are.
    };
    /// The fill of a disc, a box or a card. What is not filled with ink has a rim of it.
    enum class Fill : std::uint8_t { Ink, Paper, Power };

    Form form = Form::Line;
    std::uint8_t first = 0; ///< The range of spots.
    std::uint8_t last = 0;
    Vec2 size;
    Fill fill = Fill::Ink;
    float weight = 1;           ///< Of its lines. With 0 they are picked but not seen.
    float along = 0;            ///< Where a disc, a box or text stands, from the first spot (0) to the last (1).
    float angle = 0;            ///< In the frame of the first spot's body.
    bool upright = false;       ///< The angle is in the world's frame instead.
    bool onlyApart = false;     ///< Drawn only while its first and last spot are more than two glyphs apart.
    bool guide = false;         ///< Neither picked nor counted in bounds.
    std::optional<Color> color; ///< In place of the theme's ink.
    std::string text;
};

/// How an item appears, whatever the poses of the bodies. The canvas, pictures, picking, bounds and the stream all
/// work from it; look_painter.cpp and the viewer's looks.js draw it.
struct Look {
    std::vector<Spot> spots;
    std::vector<Figure> figures; ///< From the bottom up.

    /// Adds a figure together with the spots that it goes through, and returns it with their range filled in.
    Figure add(Figure figure, const std::vector<Spot>& through) {
        figure.first = std::uint8_t(spots.size());
        spots.insert(spots.end(), through.begin(), through.end());
        figure.last = std::uint8_t(spots.size() - 1);
        return figures.emplace_back(std::move(figure));
    }

    Figure add(Figure figure, BodyId body, const Points& points) {
        std::vector<Spot> through;
        for (const Vec2 point : points)
            through.push_back({body, point});
        return add(std::move(figure), through);
    }
};

/// The item must exist, and be of one of the DrawnKinds.
Look lookOf(ItemRef ref, const Scene& scene);

/// The slots whose look the patch may have changed: those that it names, and those of items that refer to something
/// of a kind that it touches. Bodies do not count, as a look names them and takes nothing from them.
/// Any new metadata may hide any look.
template <class Item>
std::vector<Slot> slotsToRedraw(const Scene& scene, const Patch& patch) {
    std::vector<Slot> slots;
    for (Slot slot = 0; !patch.metadata.empty() && slot < ofKind<Item>(scene).slotCount(); ++slot)
        slots.push_back(slot);
    for (const Change<Item>& change : ofKind<Item>(patch))
        slots.push_back(change.slot);
    for (const Property<Item>& property : referencesOf<Item>()) {
        bool touched = false;
        withKind<DrawnKinds>(property.target, [&]<class Target>() { touched = !ofKind<Target>(patch).empty(); });
        for (Slot slot = 0; touched && slot < ofKind<Item>(scene).slotCount(); ++slot) {
            if (const Item* item = ofKind<Item>(scene).atSlot(slot); item && property.appliesTo(*item))
                slots.push_back(slot);
        }
    }
    return slots;
}

} // namespace topple
