#pragma once

#include "model/physics/engine.h"

// Between an engine and the moment that a file or a snapshot keeps.

namespace topple {

Moment momentOf(const Engine& engine, std::int64_t step);

struct Resumed {
    Engine engine;
    QString whyInexact; ///< Empty if it goes on bit for bit; else the moment's readable values were used.
};

Resumed resume(const Scene& design, const Moment& moment);

} // namespace topple
