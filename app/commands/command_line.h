#pragma once

#include "app/commands/command.h"

namespace topple {

/// Runs the command that the first argument names, or else the editor. Makes the application object.
ExitStatus runCommandLine(int& argc, char** argv);

} // namespace topple
