#include "model/scene/items/script.h"

#include "model/scene/items/property_rows.h"
#include "model/scene/look.h"

namespace topple {

std::vector<Property<Script>> Traits<Script>::properties() {
    using namespace rows;
    constexpr Section kScript{"Script", 1};
    return {
        nameRow<Script>(kScript),
        row<&Script::source>("source", "Source", kScript).code().counts(0, 65'536).tip("Lua 5.4"),
        row<&Script::enabled>("enabled", "Enabled", kScript),
    };
}

Look Traits<Script>::look(const Script&, const Scene&) {
    return {};
}

} // namespace topple
