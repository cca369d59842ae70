#pragma once

#include "lua_api.hpp"

namespace troupe::lua {

/// Makes the value on top of the stack, which stays there, what `require` gives for that name.
void add_built_in_module(lua_State* lua, const std::string& name);

/// `require`. It tries what is built in, the project's files, and then the interpreter's own.
int require_module(lua_State* lua);

} // namespace troupe::lua
