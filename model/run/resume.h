#pragma once

#include "model/run/run.h"

namespace topple {

// Between a run and the moment that a file or a snapshot keeps.

/// Its readable part tells of the design's bodies alone. The spawned are in its engine block.
Moment momentOf(const Run& run);

struct Resumed {
    Run run;
    QString whyInexact; ///< Empty if it goes on bit for bit; else the moment's readable values were used.
};

Resumed resume(const Scene& design, const Moment& moment, SystemTypes systems = standardSystems());

} // namespace topple
