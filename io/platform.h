#pragma once

#include <QString>

#include <optional>

// Every call that depends on the operating system, but for the engine's assertion guard.

namespace topple::platform {

/// From now on Ctrl-C and a request to terminate only set interrupted(). A second one ends the program at once.
void catchInterrupts();
bool interrupted();

/// Makes a closed pipe or a file size limit an error of the write, in place of the end of the program.
void ignoreWriteSignals();

/// Returns the absolute path, with links followed as far as it exists. The result is empty if that fails.
QString resolvedPath(const QString& path);
/// Whether both name one file, through links of any kind too.
bool isSameFile(const QString& first, const QString& second);
/// The open descriptor that the path stands for: N for /dev/fd/N, or that of standard output or error.
std::optional<int> outputStreamAt(const QString& path);

/// Returns whether standard output is a pipe whose reader has gone.
bool standardOutputIsClosed();
bool errorOutputIsTerminal();
bool hasDisplay();

} // namespace topple::platform
