#include "model/scene/items/kinds.h"

namespace topple {

KindInfo infoOf(ItemKind kind) {
    KindInfo info;
    withKind(kind, [&]<class Item>() { info = Traits<Item>::info; });
    return info;
}

} // namespace topple
