#include "model/physics/box2d/library.h"

#include "model/core/text.h"
#include "model/physics/box2d/internals.h"

namespace topple {

std::string box2dRelease() {
    const auto [major, minor, revision] = b2_version;
    // Releases 2.4.1 and 2.4.2 each give the number of the one before.
    const bool lags = major == 2 && minor == 4 && revision < 2;
    return fmt::format("{}.{}.{}", major, minor, revision + int(lags));
}

std::string box2dMismatch() {
    const std::string headers = internals::gearHasTolerance() ? "2.4.2" : "2.4.1";
    if (box2dRelease() == headers)
        return {};
    return fmt::format("Topple was built with the headers of Box2D {0}, but the library that was loaded is {1}. "
                       "Build Topple again, or install Box2D {0}",
                       headers, box2dRelease());
}

} // namespace topple
