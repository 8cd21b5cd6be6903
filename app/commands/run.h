#pragma once

#include "app/commands/command.h"

namespace topple {

Command runCommand();

} // namespace topple
