#pragma once

#include "model/script/values.h"

#include <map>
#include <unordered_map>

namespace topple::script {

/// The compiled functions of one script, from which a closure that was made in a handler can be made again. Lua's
/// interface does not reach them, so they are cut from the script's own bytecode. No bytecode is saved or read.
///
/// A prototype has two names, which both begin with the first line of the outermost function around it. One ends in a
/// hash of its own lines, and outlasts edits around it. The other ends in its place, such as "2 of 3", and outlasts
/// edits within it. A closure is saved with both, and is dropped if neither is left.
class Prototypes {
public:
    /// The script's main function is on top of the stack, where it stays.
    Prototypes(lua_State* lua, std::string_view source);
    Prototypes(const Prototypes&) = delete;
    Prototypes& operator=(const Prototypes&) = delete;

    /// The names of the prototype of the closure on top of the stack, one to a line.
    const std::string& nameOf(lua_State* lua) const;
    /// No closure that begins on that line takes more bytes when it is made again.
    std::size_t sizeOnLine(int line) const { return sizes_.contains(line) ? sizes_.at(line) : 0; }
    /// Pushes a closure whose upvalues are all nil, or else nil. Returns its size in bytes.
    std::size_t pushClosure(lua_State* lua, const std::string& name) const;

private:
    struct Prototype {
        std::string_view code; ///< Its bytecode after the source's name.
        int line = 0;
        int lastLine = 0;
        int depth = 0; ///< 1 for a function at the top level.
        char upvalueCount = 0;
    };
    class Parser;

    std::string bytecode_;
    std::string_view sourceName_; ///< As the bytecode spells it.
    std::map<std::string, Prototype> byName_;
    std::unordered_map<std::string_view, std::string> namesByCode_;
    std::map<int, std::size_t> sizes_;
};

} // namespace topple::script
