// LuaJIT. What each of these does is said in lua54/dialect.hpp.
#pragma once

#include "doubles.hpp"

#include <lua.hpp>

#include <array>
#include <optional>
#include <span>

namespace troupe::lua {

inline constexpr std::array module_endings{".lua"};
inline constexpr bool has_relative_modules = false;
inline constexpr bool has_integers = false;

inline void push_function(lua_State* lua, lua_CFunction function, const char*, int upvalues = 0) {
    lua_pushcclosure(lua, function, upvalues);
}

inline void* push_userdata(lua_State* lua, std::size_t size) {
    return lua_newuserdata(lua, size);
}

inline void push_globals(lua_State* lua) {
    lua_pushvalue(lua, LUA_GLOBALSINDEX);
}

void push_as_text(lua_State* lua, int index);

inline std::size_t raw_length(lua_State* lua, int index) {
    return lua_objlen(lua, index);
}

/// As the FFI's `int64_t`.
void push_wide_integer(lua_State* lua, std::int64_t integer);

inline void push_integer(lua_State* lua, std::int64_t integer) {
    if (fits_double(integer)) [[likely]] {
        lua_pushnumber(lua, static_cast<double>(integer));
    } else {
        push_wide_integer(lua, integer);
    }
}

inline std::int64_t integer_at(lua_State* lua, int index) {
    return truncated(lua_tonumber(lua, index));
}

inline std::int64_t check_integer(lua_State* lua, int index) {
    return clamped(luaL_checknumber(lua, index));
}

inline TroupeValue number_at(lua_State* lua, int index) {
    return value_of_double(lua_tonumber(lua, index));
}

std::optional<std::int64_t> wide_integer_at(lua_State* lua, int index);

inline std::span<const float> vector_at(lua_State*, int) {
    return {};
}

inline int make_reference(lua_State* lua) {
    return luaL_ref(lua, LUA_REGISTRYINDEX);
}

inline void drop_reference(lua_State* lua, int reference) {
    luaL_unref(lua, LUA_REGISTRYINDEX, reference);
}

inline bool frame_at(lua_State* lua, int level, lua_Debug& frame) {
    return lua_getstack(lua, level, &frame) != 0 && lua_getinfo(lua, "Sln", &frame) != 0;
}

bool push_installed_module(lua_State* lua, const char* name);

void accelerate_service(lua_State* lua, const TroupeService& service);

void extend_ecs(lua_State* lua, int first);

} // namespace troupe::lua
