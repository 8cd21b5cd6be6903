#pragma once

#include "model/core/byte_stream.h"
#include "model/core/bytes.h"
#include "model/scene/scene.h"

#include <functional>
#include <map>

namespace topple {

/// Whether scripts can hold items of that kind.
inline bool isScriptable(ItemKind kind) {
    return infoOf(kind).affectsRun || kind == kKindOf<Label> || kind == kKindOf<Image>;
}

/// Whether a run may change that property. It may not change outlines, references, or how the world is stepped.
bool isSettable(ItemKind kind, const PropertyInfo& property);

/// The properties that have been set in a run, in place of the design's values. Besides the keys of properties it
/// has "hidden", an image's "picture", and "custom." followed by the name of a custom property.
class Settings {
public:
    /// Takes on the values that the patch changed.
    void note(const Scene& before, const Scene& after, const Patch& patch);
    /// Forgets each value for whose item and key the function returns true.
    void forgetIf(const std::function<bool(ItemRef, const std::string&)>& isOutdated);
    void forgetBody(BodyId id);
    /// Writes the values into the scene, and forgets those of an item that is gone or that they would make invalid.
    void applyTo(Scene& scene, const Scene& design);

    Bytes capture() const;
    /// Throws DamagedBytes.
    void restore(ByteReader in);

private:
    template <class Item>
    void note(ItemRef ref, const Item& before, const Item& after);

    std::map<ItemRef, std::map<std::string, Value>> values_;
};

/// Empty if the scene has no such item or property.
Value propertyValue(const Scene& scene, ItemRef ref, std::string_view key);

} // namespace topple
