#include "model/scene/look.h"

namespace topple {

Look lookOf(ItemRef ref, const Scene& scene) {
    Look look;
    withKind<DrawnKinds>(ref.kind, [&]<class Item>() { look = Traits<Item>::look(*scene.find<Item>(ref), scene); });
    return look;
}

} // namespace topple
