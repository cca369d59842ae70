// Stand-ins for the library's functions whose loops no hook can stop.
#pragma once

#include "lua_api.hpp"

namespace troupe::lua {

/// Replaces `find`, `match`, `gmatch` and `gsub` in the table on top of the stack.
void replace_pattern_functions(lua_State* lua);

/// Replaces `insert`, `remove` and `move` in the table on top of the stack.
void replace_table_functions(lua_State* lua);

} // namespace troupe::lua
