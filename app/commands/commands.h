#pragma once

#include "app/commands/command.h"

// Each command is defined in the file of its name.

namespace topple {

Command runCommand();
Command sweepCommand();
Command convertCommand();
Command attachCommand();
Command checkCommand();
Command diffCommand();
Command mergeCommand();
Command renderCommand();
Command recordCommand();
Command serveCommand();
Command galleryCommand();

/// Throws FileError if there is no display.
std::unique_ptr<QCoreApplication> applicationForWindow(int& argc, char** argv);

/// Makes the application object and runs the window. The path may be empty.
ExitStatus runEditor(int& argc, char** argv, const QString& path);

} // namespace topple
