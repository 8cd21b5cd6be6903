#pragma once

#include "app/commands/command.h"

namespace topple {

Command checkCommand();

} // namespace topple
