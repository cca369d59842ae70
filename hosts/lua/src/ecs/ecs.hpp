// `troupe.ecs` is written in Lua, in the files beside this one, over the entity model of the ABI.
#pragma once

#include "lua_api.hpp"

namespace troupe::lua {

/// Runs those files, and leaves the module on the stack.
void push_ecs(lua_State* lua);

/// Adds the functions that read and write in place to the table on top of the stack.
void add_place_functions(lua_State* lua);

/// A Lua function of (operation, leading, item_of, flat) that gives a caller of the operation so
/// named. The caller passes on its first `leading` arguments, and turns each of the rest into an
/// item by `item_of`, unless its metatable is a key of `flat`, whose values are components'
/// numbers.
int bind_items(lua_State* lua);

/// Defining a component again gives its instances the new container's methods. These two come
/// before a file's top level, and after one that failed, so that a refused reload leaves the old
/// methods in place. Neither raises.
void keep_definitions(lua_State* lua);
void undo_definitions(lua_State* lua);

} // namespace troupe::lua
