// The functions of the standard library that answer to the game, in every dialect.
#pragma once

#include "lua_api.hpp"

namespace troupe::lua {

/// Replaces `print`, `math.random`, `math.randomseed` and `os.exit`, whose tables must exist.
void connect_library(lua_State* lua);

} // namespace troupe::lua
