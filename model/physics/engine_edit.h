#pragma once

#include "model/physics/interrupted_contacts.h"

namespace topple {

/// Brings a back end up to an edit, so that the edit acts on the next step and disturbs no more than it touches.
void applyEdit(Backend& backend, const Edit& edit, InterruptedContacts& interrupted);

} // namespace topple
