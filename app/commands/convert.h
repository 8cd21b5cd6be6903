#pragma once

#include "app/commands/command.h"

namespace topple {

Command convertCommand();

} // namespace topple
