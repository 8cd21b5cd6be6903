#pragma once

#include <QString>

// Every call that depends on the operating system, but for the engine's assertion guard.

namespace topple::platform {

/// From now on Ctrl-C and a request to terminate only set interrupted(). A second one ends the program at once.
void catchInterrupts();
bool interrupted();

/// Makes a closed pipe or a file size limit an error of the write, in place of the end of the program.
void ignoreWriteSignals();

bool errorOutputIsTerminal();
bool hasDisplay();

/// Hands bytes straight to a connected socket without waiting, and gives how many it took. That may be none.
qsizetype sendAtOnce(qintptr socket, QByteArrayView bytes);

} // namespace topple::platform
