#include "model/scene/properties/traits.h"

#include "model/core/text.h"

namespace topple {

std::string KindInfo::singular() const {
    return one;
}

std::string KindInfo::plural() const {
    return many;
}

std::string KindInfo::limitText() const {
    return fmt::format("a scene may have at most {} {}", withThousands(std::to_string(limit)), plural());
}

} // namespace topple
