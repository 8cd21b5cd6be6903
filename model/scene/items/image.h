#pragma once

#include "model/core/bytes.h"
#include "model/core/problem.h"
#include "model/scene/properties/extras.h"
#include "model/scene/properties/traits.h"

#include <memory>

namespace topple {

enum class ImageId : std::uint32_t {};

/// The bytes of a PNG or JPEG that is upright, in sRGB and known to decode, or nothing. Copies share them.
struct Picture {
    std::shared_ptr<const Bytes> data;
    std::string key; ///< Follows from the bytes.
    int width = 0;
    int height = 0;
    float reduction = 1; ///< How many times wider the file was, if it had to be scaled down.
    std::string source;  ///< The absolute path of the file that it came from, if that is known. It is never saved.

    bool operator==(const Picture& other) const { return key == other.key && source == other.source; }
    std::string_view bytes() const { return data ? std::string_view(*data) : std::string_view(); }
    bool isMissing() const { return bytes().empty(); }
    const char* mediaType() const { return bytes().starts_with("\x89PNG") ? "image/png" : "image/jpeg"; }
};

/// Adds up the different pictures of one scene.
struct PictureTally {
    std::int64_t pixels = 0;
    std::int64_t bytes = 0;

    void add(const Picture& picture);
    /// The limit that they pass, or an empty string.
    std::string fault() const;
};

/// How an image and the shapes of its body show together.
enum class ImageMode : std::uint8_t { Over, Instead, Inside };

/// Other engines give sizes in terms of the picture, which may be missing. Those hold until it is found.
enum class ImageSizing : std::uint8_t {
    Square, ///< The width is that for a square picture.
    Pixels, ///< Width and height are those for one of kAssumedPixels each way.
};
inline constexpr float kAssumedPixels = 100;

/// A picture in the scene: a backdrop, or riding on a body.
struct Image {
    ImageId id{};
    std::string name;
    std::string file; ///< As a scene file spells it: relative to the scene.
    BodyId body = kWorld;
    Vec2 center; ///< In the body's frame.
    float width = 1;
    float height = 1;
    float angle = 0;
    bool flipped = false; ///< Left to right.
    float opacity = 1;
    ImageMode mode = ImageMode::Over;
    bool crisp = false;
    std::optional<ImageSizing> sizing;
    std::optional<Vec2> anchor; ///< What stays put when its size is found: from its centre, in widths and heights.
    Picture picture;
    Extras extras;

    bool operator==(const Image&) const = default;

    /// Takes the picture, and the size that was waiting for it.
    void show(Picture found);
    /// Where the picture's bottom left corner lies in the body's frame, and then its other three counter-clockwise.
    Points corners() const;
};

template <>
struct Traits<Image> {
    static constexpr KindInfo info{.one = "image",
                                   .many = "images",
                                   .limit = 100'000,
                                   .fileVersion = 2,
                                   .affectsRun = false,
                                   .hasDrawOrder = true,
                                   .stretches = true,
                                   .offersPlots = false,
                                   .icon = "image"};
    static std::vector<Property<Image>> properties();
    static Problems problems(const Image&, const Scene&) { return {}; }
    /// The look is only the image's frame, which is picked. A DrawList says how the image is drawn.
    static Look look(const Image& image, const Scene& scene);
    static void transform(Image& image, const Mapping& mapping);
};

} // namespace topple
