#include "interpreter.hpp"
#include "library.hpp"

#include <cstring>

namespace troupe::lua {

namespace {

constexpr std::string_view library_code =
#include "library.lua.inc"
    ;

/// The registry's key for what library.lua returns: the things that LuaJIT's C API cannot do.
constexpr const char* helpers_key = "troupe.helpers";

/// LuaJIT's headers do not name the type of the FFI's values.
constexpr int cdata_type = LUA_TTHREAD + 2;

/// Replaces the value on top of the stack with what a helper makes of it.
void apply_helper(lua_State* lua, const char* name) {
    luaL_checkstack(lua, 2, name);
    lua_getfield(lua, LUA_REGISTRYINDEX, helpers_key);
    lua_getfield(lua, -1, name);
    lua_replace(lua, -2);
    lua_insert(lua, -2);
    lua_call(lua, 1, 1);
}

int write_output(lua_State* lua) {
    const std::string_view text = check_text(lua, 1);
    const TroupeRuntime& runtime = Interpreter::of(lua).runtime;
    runtime.print(runtime.context, text.data(), text.size());
    return 0;
}

} // namespace

void push_as_text(lua_State* lua, int index) {
    lua_pushvalue(lua, index);
    apply_helper(lua, "tostring");
    if (lua_isstring(lua, -1) == 0) {
        raise(lua, "'__tostring' must return a string");
    }
}

void push_wide_integer(lua_State* lua, std::int64_t integer) {
    lua_pushnumber(lua, 0);
    apply_helper(lua, "new_integer");
    std::memcpy(const_cast<void*>(lua_topointer(lua, -1)), &integer, sizeof(integer));
}

std::optional<std::int64_t> wide_integer_at(lua_State* lua, int index) {
    if (lua_type(lua, index) != cdata_type) {
        return std::nullopt;
    }

    lua_pushvalue(lua, index);
    apply_helper(lua, "as_integer");
    if (!keep_unless_nil(lua)) {
        return std::nullopt;
    }

    std::int64_t integer = 0;
    std::memcpy(&integer, lua_topointer(lua, -1), sizeof(integer));
    lua_pop(lua, 1);
    return integer;
}

bool push_installed_module(lua_State* lua, const char* name) {
    lua_pushstring(lua, name);
    apply_helper(lua, "installed_module");
    return keep_unless_nil(lua);
}

void load_chunk(lua_State* lua, std::string_view text, const char* name) {
    if (luaL_loadbufferx(lua, text.data(), text.size(), name, "t") != LUA_OK) {
        lua_error(lua);
    }
}

std::string script_template(std::string_view body) {
    return "local _PROPERTIES = ... return function(...) " + std::string(body) + "\nend";
}

void instantiate_template(lua_State* lua, int environment, int properties) {
    lua_pushvalue(lua, properties);
    lua_call(lua, 1, 1);
    lua_pushvalue(lua, environment);
    lua_setfenv(lua, -2);
}

bool declares_self(lua_State* lua) {
    const char* first_parameter = lua_getlocal(lua, nullptr, 1);
    return first_parameter != nullptr && std::string_view(first_parameter) == "self";
}

void open_library(lua_State* lua) {
    luaL_openlibs(lua);
    connect_library(lua);

    load_chunk(lua, library_code, "=troupe.library");
    push_function(lua, write_output, "write");
    lua_call(lua, 1, 1);
    lua_setfield(lua, LUA_REGISTRYINDEX, helpers_key);
}

} // namespace troupe::lua
