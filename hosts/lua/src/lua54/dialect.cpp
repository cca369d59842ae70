#include "lua_api.hpp"

namespace troupe::lua {

void load_chunk(lua_State* lua, std::string_view text, const char* name) {
    if (luaL_loadbufferx(lua, text.data(), text.size(), name, "t") != LUA_OK) {
        lua_error(lua);
    }
}

std::string script_template(std::string_view body) {
    return "local _ENV, _PROPERTIES = ... return function(...) " + std::string(body) + "\nend";
}

void instantiate_template(lua_State* lua, int environment, int properties) {
    lua_pushvalue(lua, environment);
    lua_pushvalue(lua, properties);
    lua_call(lua, 2, 1);
}

bool declares_self(lua_State* lua) {
    const char* first_parameter = lua_getlocal(lua, nullptr, 1);
    return first_parameter != nullptr && std::string_view(first_parameter) == "self";
}

} // namespace troupe::lua
