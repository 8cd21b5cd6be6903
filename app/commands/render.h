#pragma once

#include "app/commands/command.h"

namespace topple {

Command renderCommand();

} // namespace topple
