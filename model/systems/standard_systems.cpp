#include "model/systems/standard_systems.h"

#include "model/run/capture_sections.h"
#include "model/systems/emitters.h"
#include "model/systems/formula_drives.h"
#include "model/systems/gates.h"
#include "model/systems/paths.h"
#include "model/systems/scripts.h"
#include "model/systems/shattering.h"
#include "model/systems/sticking.h"
#include "model/systems/tracks.h"

namespace topple {
namespace {

template <class Kind>
std::unique_ptr<System> makeSystem() {
    return std::make_unique<Kind>();
}

} // namespace

SystemTypes standardSystems() {
    // Scripts come first, so that what they set acts in the same step.
    static const std::vector<SystemType> types{
        {kFirstSystemTag, 1, makeSystem<Scripts>},      {kFirstSystemTag + 1, 1, makeSystem<Emitters>},
        {kFirstSystemTag + 2, 1, makeSystem<Paths>},    {kFirstSystemTag + 3, 1, makeSystem<FormulaDrives>},
        {kFirstSystemTag + 4, 1, makeSystem<Tracks>},   {kFirstSystemTag + 5, 1, makeSystem<Gates>},
        {kFirstSystemTag + 6, 1, makeSystem<Sticking>}, {kFirstSystemTag + 7, 1, makeSystem<Shattering>}};
    return types;
}

} // namespace topple
