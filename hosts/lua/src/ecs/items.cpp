// Spawning and setting spend most of their time turning instances into items. An instance whose
// fields hold no tables is converted here as it stands, with no copy and no call to Lua.

#include "ecs/ecs.hpp"
#include "services.hpp"

#include <algorithm>

namespace troupe::lua {

namespace {

constexpr int operation_upvalue = lua_upvalueindex(1);
constexpr int leading_upvalue = lua_upvalueindex(2);
constexpr int item_of_upvalue = lua_upvalueindex(3);
constexpr int flat_upvalue = lua_upvalueindex(4);

/// Pushes a component, a target and a value. A flat instance has this function's own table
/// as its target, which no script can give.
void push_item(lua_State* lua, int index) {
    if (lua_istable(lua, index) && lua_getmetatable(lua, index) != 0) {
        lua_rawget(lua, flat_upvalue);
        if (keep_unless_nil(lua)) {
            lua_pushvalue(lua, flat_upvalue);
            lua_pushvalue(lua, index);
            return;
        }
    }

    lua_pushvalue(lua, item_of_upvalue);
    lua_pushvalue(lua, index);
    lua_call(lua, 1, 3);
}

int call_with_items(lua_State* lua) {
    const Host& host = Host::of(lua);
    host.expect_freedom(lua);

    const auto leading = static_cast<int>(integer_at(lua, leading_upvalue));
    const int given = std::max(lua_gettop(lua), leading);
    const int item_values = 3 * (given - leading);
    lua_settop(lua, given);
    luaL_checkstack(lua, item_values + LUA_MINSTACK, "too many components");

    // `item_of` may run a script's constructor, so nothing is borrowed until all are done.
    for (int index = leading + 1; index <= given; ++index) {
        push_item(lua, index);
    }

    Outgoing outgoing(lua);
    const std::span<TroupeValue> arguments =
        outgoing.allocate(static_cast<std::size_t>(leading) + item_values);
    auto next = arguments.begin();
    for (int index = 1; index <= leading; ++index) {
        *next++ = outgoing.convert(index);
    }
    for (int item = given + 1; item <= given + item_values; item += 3) {
        const bool flat = lua_rawequal(lua, item + 1, flat_upvalue) != 0;
        *next++ = outgoing.convert(item);
        *next++ = flat ? TroupeValue{} : outgoing.convert(item + 1);
        *next++ = flat ? outgoing.convert_table(item + 2, 1) : outgoing.convert(item + 2);
    }

    const auto* operation = static_cast<TroupeService*>(lua_touserdata(lua, operation_upvalue));
    return call_and_push(lua, host, *operation, arguments);
}

} // namespace

int bind_items(lua_State* lua) {
    const TroupeEntityModel& model = *Host::of(lua).runtime.entity_model;
    for (const TroupeService* operation : std::span(model.operations, model.operation_count)) {
        if (check_text(lua, 1) == operation->name) {
            lua_pushlightuserdata(lua, const_cast<TroupeService*>(operation));
            lua_replace(lua, 1);
            push_function(lua, call_with_items, operation->name, 4);
            return 1;
        }
    }
    raise(lua, "the entity model has no such operation");
}

} // namespace troupe::lua
