#include "ecs/ecs.hpp"

#include "services.hpp"

#include <array>

namespace troupe::lua {

namespace {

struct EcsPart {
    const char* name;
    std::string_view code;
};

/// Each is run with the native functions and what the parts before it returned.
constexpr std::array<EcsPart, 6> ecs_parts{{
    {
        "=troupe.ecs.values",
#include "values.lua.inc"
    },
    {
        "=troupe.ecs.constructors",
#include "constructors.lua.inc"
    },
    {
        "=troupe.ecs.components",
#include "components.lua.inc"
    },
    {
        "=troupe.ecs.storage",
#include "storage.lua.inc"
    },
    {
        "=troupe.ecs.queries",
#include "queries.lua.inc"
    },
    {
        "=troupe.ecs.world",
#include "world.lua.inc"
    },
}};

/// The registry's key for a map from instance metatables to their former `__index`.
constexpr const char* displaced_key = "troupe.displaced";

/// (metatable) gives an empty userdata. Unlike a table, it obeys `__len` in every dialect.
int make_proxy(lua_State* lua) {
    push_userdata(lua, 0);
    lua_pushvalue(lua, 1);
    lua_setmetatable(lua, -2);
    return 1;
}

/// (text) gives it as a chunk.
int compile_part(lua_State* lua) {
    load_chunk(lua, check_text(lua, 1), "=troupe.ecs");
    return 1;
}

void push_native(lua_State* lua) {
    const TroupeEntityModel& model = *Host::of(lua).runtime.entity_model;

    lua_newtable(lua);
    for (const TroupeService* operation : std::span(model.operations, model.operation_count)) {
        push_service(lua, *operation);
        lua_setfield(lua, -2, operation->name);
    }

    add_place_functions(lua);
    set_function(lua, "with_items", bind_items);
    set_function(lua, "proxy", make_proxy);
    set_function(lua, "compile", compile_part);
    set_function(lua, "fail", [](lua_State* thread) -> int { raise(thread, text_at(thread, 1)); });

    push_subtable(lua, LUA_REGISTRYINDEX, displaced_key);
    lua_setfield(lua, -2, "displaced");
}

/// Only keys that exist are assigned to, so nothing is allocated.
void conclude_definitions(lua_State* lua, bool undo) {
    if (lua_checkstack(lua, 5) == 0) {
        return;
    }

    lua_getfield(lua, LUA_REGISTRYINDEX, displaced_key);
    for (lua_pushnil(lua); lua_next(lua, -2) != 0; lua_pop(lua, 1)) {
        if (undo) {
            lua_pushliteral(lua, "__index");
            lua_pushvalue(lua, -2);
            lua_rawset(lua, -4);
        }

        lua_pushvalue(lua, -2);
        lua_pushnil(lua);
        lua_rawset(lua, -5);
    }
    lua_pop(lua, 1);
}

} // namespace

void push_ecs(lua_State* lua) {
    luaL_checkstack(lua, 2 * ecs_parts.size() + LUA_MINSTACK, "opening troupe.ecs");
    push_native(lua);
    const int native = lua_gettop(lua);

    for (const auto& [name, code] : ecs_parts) {
        const int last = lua_gettop(lua);
        load_chunk(lua, code, name);
        for (int argument = native; argument <= last; ++argument) {
            lua_pushvalue(lua, argument);
        }
        lua_call(lua, last - native + 1, 1);
    }

    extend_ecs(lua, native);
    lua_replace(lua, native);
    lua_settop(lua, native);
}

void keep_definitions(lua_State* lua) {
    conclude_definitions(lua, false);
}

void undo_definitions(lua_State* lua) {
    conclude_definitions(lua, true);
}

} // namespace troupe::lua
