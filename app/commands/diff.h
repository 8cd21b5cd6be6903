#pragma once

#include "app/commands/command.h"

namespace topple {

Command diffCommand();

} // namespace topple
