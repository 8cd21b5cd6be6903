#pragma once

#include "app/commands/command.h"

namespace topple {

Command recordCommand();

} // namespace topple
