#pragma once

#include "app/commands/command.h"

namespace topple {

Command serveCommand();

} // namespace topple
