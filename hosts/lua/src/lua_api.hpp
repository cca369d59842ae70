// Lua's C API, as this host speaks it in every dialect. Each dialect's folder has a dialect.hpp,
// which includes that Lua and defines the inline half of the vocabulary, and a dialect.cpp for the
// functions declared here.
//
// In all three an error unwinds C++ frames, so their destructors run. Nothing in this host may
// `catch (...)` around a call to Lua.
#pragma once

#include "dialect.hpp"

#include <span>
#include <string>
#include <string_view>

namespace troupe::lua {

// What each dialect supplies

/// Pushes the compiled text, whose environment is the shared globals. Raises a syntax error.
void load_chunk(lua_State* lua, std::string_view text, const char* name);

/// A chunk from which any number of instances of `body` can be made. No line moves.
[[nodiscard]] std::string script_template(std::string_view body);

/// Replaces such a chunk, on top of the stack, with a function that runs its body. Its globals are
/// the table at `environment`, and it knows the table at `properties` as `_PROPERTIES`.
void instantiate_template(lua_State* lua, int environment, int properties);

/// Whether the function on top of the stack was declared with a colon.
[[nodiscard]] bool declares_self(lua_State* lua);

/// Opens the standard library, as scripts are to see it.
void open_library(lua_State* lua);

// The same in all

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
/// The names of native functions' sources, and of the host's own Lua, start with '='.
[[noreturn]] inline void raise(lua_State* lua, std::string_view message) {
    int level = 1;
    for (lua_Debug frame; frame_at(lua, level, frame) && frame.source[0] == '=';) {
        ++level;
    }

    luaL_where(lua, level);
    push_text(lua, message);
    lua_concat(lua, 2);
    lua_error(lua);
    __builtin_unreachable();
}

/// Pops the value on top of the stack if it is nil, and says whether it stays.
inline bool keep_unless_nil(lua_State* lua) {
    const bool kept = !lua_isnil(lua, -1);
    lua_pop(lua, kept ? 0 : 1);
    return kept;
}

/// Pushes the table under that key, and says whether it had to be made.
inline bool push_subtable(lua_State* lua, int absolute_index, const char* key) {
    lua_getfield(lua, absolute_index, key);
    if (keep_unless_nil(lua)) {
        return false;
    }

    lua_newtable(lua);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, absolute_index, key);
    return true;
}

/// Adds a function to the table on top of the stack. `name` must outlive the state.
inline void set_function(lua_State* lua, const char* name, lua_CFunction function) {
    push_function(lua, function, name);
    lua_setfield(lua, -2, name);
}

/// Registers a metatable that scripts can neither read nor change.
inline void define_metatable(lua_State* lua, const char* name, std::span<const luaL_Reg> methods) {
    luaL_newmetatable(lua, name);
    for (const luaL_Reg& method : methods) {
        set_function(lua, method.name, method.func);
    }
    lua_pushstring(lua, name);
    lua_setfield(lua, -2, "__metatable");
    lua_pop(lua, 1);
}

/// Pushes a userdata with the metatable of that name, and returns its memory.
inline void* push_typed_userdata(lua_State* lua, const char* type, std::size_t size) {
    void* memory = push_userdata(lua, size);
    luaL_getmetatable(lua, type);
    lua_setmetatable(lua, -2);
    return memory;
}

inline bool has_type(lua_State* lua, int index, const char* type) {
    if (lua_type(lua, index) != LUA_TUSERDATA || lua_getmetatable(lua, index) == 0) {
        return false;
    }

    luaL_getmetatable(lua, type);
    const bool same = lua_rawequal(lua, -1, -2) != 0;
    lua_pop(lua, 2);
    return same;
}

} // namespace troupe::lua
