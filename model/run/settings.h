#pragma once

#include "model/core/byte_stream.h"
#include "model/scene/scene.h"

#include <map>

namespace topple {

/// Whether a run may change that property of the item. What decides how it is stepped, or what refers to what, it may
/// not.
bool isSettable(ItemKind kind, const PropertyInfo& property);

/// The properties that have been set in a run, in place of the design's values.
class Settings {
public:
    /// Takes on the values that the patch changed.
    void note(const Scene& before, const Scene& after, const Patch& patch);
    /// Forgets each for which the function, given the item and the key, says so.
    void forgetIf(const std::function<bool(ItemRef, const std::string&)>& isOutdated);
    void forgetBody(BodyId id);
    /// Forgets those of an item that is gone, or that they would make unsound.
    void applyTo(Scene& scene);

    QByteArray capture() const;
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
