#include "io/formats/topple/image_reader.h"

#include "model/core/bytes.h"
#include "model/core/text.h"
#include "model/scene/validation.h"

#include <map>
#include <numeric>

namespace topple {
namespace {

/// Decodes the embedded pictures that are asked for, once each.
class EmbeddedPictures {
public:
    EmbeddedPictures(const Json& object, const PictureDecoder& decode) : decode_(decode) {
        for (const Json member : object.hasValue() ? object.expectObject() : object)
            entries_.emplace(member.key(), Entry{member});
    }

    Picture named(const Json& name) {
        const auto found = entries_.find(name.toString());
        if (found == entries_.end())
            name.fail(fmt::format("\"pictures\" has no \"{}\"", firstCharacters(name.toString(), 40)));
        auto& [json, picture] = found->second;
        if (picture || !tally_.fault().empty())
            return picture.value_or(Picture());
        picture.emplace(); // This makes sure that a fault is named once.
        try {
            picture = decode_(found->first, fromBase64(json.text()));
        } catch (const FileError& error) {
            json.fail(error.problems.front().cause);
        }
        tally_.add(*picture);
        if (!tally_.fault().empty())
            json.fail(tally_.fault());
        return *picture;
    }

private:
    struct Entry {
        Json json;
        std::optional<Picture> picture;
    };

    const PictureDecoder& decode_;
    std::map<std::string_view, Entry, std::less<>> entries_;
    PictureTally tally_;
};

} // namespace

void readImages(const Json& root, ItemReader& items, const PictureDecoder& decode, Scene& scene) {
    std::vector<Json> list = root["images"].optionalList().elements();
    std::vector<BodyId> carriers(list.size(), kWorld);
    auto body = scene.bodies.begin();
    for (const Json& json : root["bodies"]) {
        if (body == scene.bodies.end()) // An id stood twice.
            break;
        items.attempt([&] { std::ranges::copy(json["images"].optionalList().elements(), std::back_inserter(list)); });
        carriers.resize(list.size(), (body++)->id);
    }
    if (list.size() > Traits<Image>::info.limit)
        throw FileError("images", Traits<Image>::info.limitText());

    const std::vector<std::uint32_t> ids = items.readIds(list);
    std::vector<std::size_t> order(list.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t index) { return ids[index]; });
    EmbeddedPictures pictures(root["pictures"], decode);
    for (const std::size_t index : order) {
        const Json& json = list[index];
        Image image{.id = ImageId{ids[index]}, .body = carriers[index]};
        if (items.read(json, image, {{"id"}, {"picture"}}))
            items.noteWithin(json, problemsOf(image, scene));
        if (json["picture"].hasValue())
            items.attempt([&] { image.picture = pictures.named(json["picture"]); });
        scene.metadata.set(image.id, items.readMetadata(json));
        ofKind<Image>(scene).put(std::move(image));
    }
}

} // namespace topple
