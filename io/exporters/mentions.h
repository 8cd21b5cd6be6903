#pragma once

#include "model/scene/scene.h"

#include <set>

namespace topple {

/// Tells which names a scene's scripts and labels may use. It reads only their text, and so errs towards yes.
class Mentions {
public:
    /// Only enabled scripts and labels that show count.
    explicit Mentions(const Scene& scene);

    bool hasScripts() const { return !scripts_.empty(); }
    /// Whether a script may spell the name, whole or from parts as in "coin" .. n.
    bool inScripts(std::string_view name) const;
    bool inLabels(std::string_view name) const;
    /// Whether a script may call the function, such as `spawn`, with a first argument that is no text in quotes.
    bool callsWithVariable(std::string_view function) const;

    /// Adds a text that scripts can read, and so may use as a name.
    void addText(const std::string& text) { literals_.insert(text); }

private:
    std::string scripts_;
    std::string labels_;
    std::set<std::string, std::less<>> words_;    ///< The scripts' identifiers.
    std::set<std::string, std::less<>> literals_; ///< What may stand in quotes in a script.
};

} // namespace topple
