// Luau. What each of these does is said in lua54/dialect.hpp.
#pragma once

#include "doubles.hpp"

#include <lua.h>
#include <lualib.h>

#include <array>
#include <optional>
#include <span>

static_assert(LUA_USE_LONGJMP == 0, "Luau must raise its errors as C++ exceptions");

namespace troupe::lua {

inline constexpr std::array module_endings{".luau", ".lua", "/init.luau"};
inline constexpr bool has_relative_modules = true;
inline constexpr bool has_integers = false;

inline void push_function(lua_State* lua, lua_CFunction function, const char* name,
                          int upvalues = 0) {
    lua_pushcclosure(lua, function, name, upvalues);
}

inline void* push_userdata(lua_State* lua, std::size_t size) {
    return lua_newuserdata(lua, size);
}

inline void push_globals(lua_State* lua) {
    lua_pushvalue(lua, LUA_GLOBALSINDEX);
}

inline void push_as_text(lua_State* lua, int index) {
    luaL_tolstring(lua, index, nullptr);
}

inline std::size_t raw_length(lua_State* lua, int index) {
    return static_cast<std::size_t>(lua_objlen(lua, index));
}

inline void push_integer(lua_State* lua, std::int64_t integer) {
    if (fits_double(integer)) [[likely]] {
        lua_pushnumber(lua, static_cast<double>(integer));
    } else {
        lua_pushinteger64(lua, integer);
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

inline std::optional<std::int64_t> wide_integer_at(lua_State* lua, int index) {
    if (lua_type(lua, index) != LUA_TINTEGER) {
        return std::nullopt;
    }
    return lua_tointeger64(lua, index, nullptr);
}

inline std::span<const float> vector_at(lua_State* lua, int index) {
    const float* numbers = lua_tovector(lua, index);
    return {numbers, numbers != nullptr ? std::size_t{LUA_VECTOR_SIZE} : 0};
}

inline int make_reference(lua_State* lua) {
    const int reference = lua_ref(lua, -1);
    lua_pop(lua, 1);
    return reference;
}

inline void drop_reference(lua_State* lua, int reference) {
    lua_unref(lua, reference);
}

inline bool frame_at(lua_State* lua, int level, lua_Debug& frame) {
    return lua_getinfo(lua, level, "sln", &frame) != 0;
}

inline bool push_installed_module(lua_State*, const char*) {
    return false;
}

inline void accelerate_service(lua_State*, const TroupeService&) {}

inline void extend_ecs(lua_State*, int /*first*/) {}

} // namespace troupe::lua
