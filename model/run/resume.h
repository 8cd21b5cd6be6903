#pragma once

#include "model/core/bytes.h"
#include "model/run/run.h"

namespace topple {

// These functions convert between a run and the moment that a file or a snapshot keeps.

/// The moment has both the readable values and the engine block.
Moment momentOf(const Run& run);

struct Resumed {
    Run run;
    std::string whyInexact; ///< It is empty if the run goes on bit for bit.
    Bytes curves;           ///< The past of plots and tracers, unless the engine block had to be dropped.
};

/// Uses the engine block if it fits the design and the moment, and otherwise the readable values. Of a block from
/// another version of the solver, only the solver's own section is dropped.
Resumed resume(const Scene& design, SystemTypes systems, const Moment& moment);

} // namespace topple
