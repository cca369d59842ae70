// Lua 5.4, in its C++ build. The other dialects define these same names.
#pragma once

#include <troupe/script/abi_value.h>

#include <lua.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <span>

namespace troupe::lua {

/// What `require` adds to a name, in the order in which it tries them.
inline constexpr std::array module_endings{".lua"};

/// Whether `require` takes "./a" and "../a". Where a tail call erases its caller, it cannot.
inline constexpr bool has_relative_modules = false;

/// Whether integers of 64 bits are ordinary numbers.
inline constexpr bool has_integers = true;

/// Pops the upvalues. `name` is for messages, and must outlive the state.
inline void push_function(lua_State* lua, lua_CFunction function, const char*, int upvalues = 0) {
    lua_pushcclosure(lua, function, upvalues);
}

inline void* push_userdata(lua_State* lua, std::size_t size) {
    return lua_newuserdatauv(lua, size, 0);
}

inline void push_globals(lua_State* lua) {
    lua_pushglobaltable(lua);
}

/// Pushes what `tostring` makes of the value.
inline void push_as_text(lua_State* lua, int index) {
    luaL_tolstring(lua, index, nullptr);
}

inline std::size_t raw_length(lua_State* lua, int index) {
    return lua_rawlen(lua, index);
}

inline void push_integer(lua_State* lua, std::int64_t integer) {
    lua_pushinteger(lua, integer);
}

/// Zero unless it is a number.
inline std::int64_t integer_at(lua_State* lua, int index) {
    return lua_tointeger(lua, index);
}

inline std::int64_t check_integer(lua_State* lua, int index) {
    return luaL_checkinteger(lua, index);
}

/// The value must be a number.
inline TroupeValue number_at(lua_State* lua, int index) {
    if (lua_isinteger(lua, index) != 0) {
        return {.kind = troupe_integer, .size = 0, .integer = lua_tointeger(lua, index)};
    }
    return {.kind = troupe_number, .size = 0, .number = lua_tonumber(lua, index)};
}

/// An integer of a type apart from numbers.
inline std::optional<std::int64_t> wide_integer_at(lua_State*, int) {
    return std::nullopt;
}

/// Empty unless it is a vector of the dialect's own.
inline std::span<const float> vector_at(lua_State*, int) {
    return {};
}

/// Pops a value into the registry, and returns its key.
inline int make_reference(lua_State* lua) {
    return luaL_ref(lua, LUA_REGISTRYINDEX);
}

inline void drop_reference(lua_State* lua, int reference) {
    luaL_unref(lua, LUA_REGISTRYINDEX, reference);
}

/// Fills in the source, line and name of a call. False if the stack is not that deep.
inline bool frame_at(lua_State* lua, int level, lua_Debug& frame) {
    return lua_getstack(lua, level, &frame) != 0 && lua_getinfo(lua, "Sln", &frame) != 0;
}

/// Pushes a module that comes with the interpreter, if scripts may have one of that name.
inline bool push_installed_module(lua_State*, const char*) {
    return false;
}

/// May replace the native function of a service, on top of the stack, with a faster one.
inline void accelerate_service(lua_State*, const TroupeService&) {}

/// Is given the parts of `troupe.ecs` on the stack, from `first` up, and may improve on them.
inline void extend_ecs(lua_State*, int /*first*/) {}

} // namespace troupe::lua
