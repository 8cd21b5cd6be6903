#include "model/scene/script.h"

#include "model/scene/look.h"
#include "model/scene/property_rows.h"

namespace topple {

std::vector<Property<Script>> Traits<Script>::properties() {
    using namespace rows;
    constexpr Section kScript{QT_TRANSLATE_NOOP("Property", "Script"), 1};
    return {
        nameRow<Script>(kScript),
        row<&Script::source>("source", QT_TRANSLATE_NOOP("Property", "Source"), kScript)
            .paragraph()
            .counts(0, 65'536)
            .tip(QT_TRANSLATE_NOOP("Property", "Lua 5.4")),
        row<&Script::enabled>("enabled", QT_TRANSLATE_NOOP("Property", "Enabled"), kScript),
    };
}

Look Traits<Script>::look(const Script&, const Scene&) {
    return {};
}

} // namespace topple
