#pragma once

#include "model/script/values.h"

namespace topple::script {

/// As many values as a walk may have on the stack.
inline constexpr int kStackRoom = 60;

/// A list in Lua of the values that a walk has yet to visit. A walk that called itself could overflow the stack.
class Worklist {
public:
    explicit Worklist(lua_State* lua) : lua_(lua), list_(lua_gettop(lua) + 1) {
        lua_checkstack(lua, kStackRoom);
        lua_newtable(lua);
    }
    Worklist(const Worklist&) = delete;
    Worklist& operator=(const Worklist&) = delete;
    ~Worklist() { lua_settop(lua_, list_ - 1); }

    /// Adds the value on top of the stack, which stays there. Returns its number, from 1.
    int add() {
        lua_pushvalue(lua_, -1);
        lua_rawseti(lua_, list_, ++count_);
        return count_;
    }
    /// Leaves the next value alone on the stack above the list, and returns its number; 0 if there is none.
    int next() {
        lua_settop(lua_, list_);
        return done_ < count_ ? (lua_rawgeti(lua_, list_, ++done_), done_) : 0;
    }

private:
    lua_State* lua_;
    int list_;
    int count_ = 0;
    int done_ = 0;
};

} // namespace topple::script
