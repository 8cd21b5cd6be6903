#pragma once

#include "app/commands/command.h"

namespace topple {

/// Makes the application object and runs the window. The path may be empty.
ExitStatus runEditor(int& argc, char** argv, const QString& path);

} // namespace topple
