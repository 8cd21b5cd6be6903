#pragma once

#include "model/core/ids.h"
#include "model/core/text.h"

#include <array>

namespace topple {

/// Something that happened in a step.
struct RunEvent {
    enum class Type : std::uint8_t { Contact, Separate, Spawn, Remove, Break, Print };

    Type type = Type::Contact;
    std::uint32_t a = 0; ///< A body's id, a broken joint's, or that of a script that prints.
    std::uint32_t b = 0; ///< The other body of a contact.
    float impulse = 0;
    bool sensor = false;
    std::array<BodyId, 2> templateIds{kWorld, kWorld}; ///< The templates of a and b, if they were spawned.
    std::string text;
};

} // namespace topple
