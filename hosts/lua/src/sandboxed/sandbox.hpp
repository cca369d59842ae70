// What the sandboxes of Lua 5.4 and Luau share.
#pragma once

#include "lua_api.hpp"

namespace troupe::lua {

/// Replaces a function of the table on top of the stack with a guard that can call `original`.
inline void guard(lua_State* lua, const char* name, lua_CFunction replacement) {
    lua_getfield(lua, -1, name);
    push_function(lua, replacement, name, 1);
    lua_setfield(lua, -2, name);
}

/// Runs the replaced function in this same frame, so that its errors and yields are unchanged. It
/// must have no upvalues.
inline int original(lua_State* lua) {
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

/// Sets the global `os` to a table of the game's clocks, and leaves `debug` only its `traceback`.
void restrict_os_and_debug(lua_State* lua);

/// As `subject.find(needle, start)`, which can take as long as the product of their lengths, at a
/// pace that the budget can stop.
[[nodiscard]] std::size_t find_paced(lua_State* lua, std::string_view subject,
                                     std::string_view needle, std::size_t start);

/// Whether `string.find`, whose arguments are on the stack, has no pattern to match.
[[nodiscard]] bool asks_for_plain_text(lua_State* lua);

/// The offset for an optional `init` argument. It may lie past the end.
[[nodiscard]] std::size_t start_argument(lua_State* lua, int index, std::string_view subject);

/// `string.find`, for plain text.
int find_plain_text(lua_State* lua);

} // namespace troupe::lua
