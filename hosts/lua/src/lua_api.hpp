// The one place that includes Lua. Another dialect supplies its differences from 5.4 here.
//
// Lua is built as C++, so an error is an exception and the destructors in these frames run. Nothing
// in this host may `catch (...)` around a call to Lua.
#pragma once

#include <lua.hpp>

#include <string>
#include <string_view>

namespace troupe::lua {

inline void push_text(lua_State* lua, std::string_view text) {
    lua_pushlstring(lua, text.data(), text.size());
}

/// Empty unless the value is a string or a number.
inline std::string_view text_at(lua_State* lua, int index) {
    std::size_t size = 0;
    const char* text = lua_tolstring(lua, index, &size);
    return {text, size};
}

inline std::string_view check_text(lua_State* lua, int index) {
    std::size_t size = 0;
    const char* text = luaL_checklstring(lua, index, &size);
    return {text, size};
}

/// Raises a Lua error, prefixed with the file and line of the nearest caller that a script wrote.
/// The names of native functions' sources, and of `troupe.ecs`, start with '='.
[[noreturn]] inline void raise(lua_State* lua, std::string_view message) {
    int level = 1;
    for (lua_Debug frame; lua_getstack(lua, level, &frame) != 0; ++level) {
        lua_getinfo(lua, "S", &frame);
        if (frame.source[0] != '=') {
            break;
        }
    }

    luaL_where(lua, level);
    push_text(lua, message);
    lua_concat(lua, 2);
    lua_error(lua);
    __builtin_unreachable();
}

/// Adds a function to the table on top of the stack.
inline void set_function(lua_State* lua, const char* name, lua_CFunction function) {
    lua_pushcfunction(lua, function);
    lua_setfield(lua, -2, name);
}

/// Registers a metatable that scripts can neither read nor change.
inline void define_metatable(lua_State* lua, const char* name, const luaL_Reg* methods) {
    luaL_newmetatable(lua, name);
    luaL_setfuncs(lua, methods, 0);
    lua_pushstring(lua, name);
    lua_setfield(lua, -2, "__metatable");
    lua_pop(lua, 1);
}

} // namespace troupe::lua
