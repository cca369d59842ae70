// The part of `troupe.ecs` that loops call for every row. A view is a place and nothing more, so it
// stays true to its entity however storage moves. All else about views is in storage.lua.

#include "ecs/ecs.hpp"
#include "host.hpp"

#include <array>

namespace troupe::lua {

namespace {

constexpr int max_path_steps = 32;

/// From a component's number, an entity and a target or nil, at those three indices.
TroupePlace place_at(lua_State* lua, int first) {
    return {.entity = static_cast<std::uint64_t>(integer_at(lua, first + 1)),
            .target = static_cast<std::uint64_t>(integer_at(lua, first + 2)),
            .component = static_cast<std::uint32_t>(integer_at(lua, first))};
}

/// A place, followed on the stack by the steps of its path.
struct PlaceWithPath : TroupePlace {
    PlaceWithPath(lua_State* lua, int first, Outgoing& outgoing)
        : TroupePlace(place_at(lua, first)) {
        const int top = lua_gettop(lua);
        if (top - (first + 2) > max_path_steps) {
            raise(lua, "a field cannot be reached more than 32 levels deep");
        }

        for (int index = first + 3; index <= top; ++index) {
            steps[depth++] = outgoing.convert(index);
        }
        path = steps.data();
    }

    std::array<TroupeValue, max_path_steps> steps;
};

bool is_present(const Host& host, const TroupePlace& place, bool mark) {
    return host.runtime.entity_model->find(host.runtime.context, &place, mark ? 1 : 0) != 0;
}

TroupeValue read_at(lua_State* lua, const TroupePlace& place) {
    const Host& host = Host::of(lua);
    TroupeValue value{};
    if (host.runtime.entity_model->read(host.runtime.context, &place, &value) == 0) {
        host.raise_refusal(lua);
    }
    return value;
}

void write_at(lua_State* lua, const TroupePlace& place, const TroupeValue& value) {
    const Host& host = Host::of(lua);
    host.expect_freedom(lua);
    if (host.runtime.entity_model->write(host.runtime.context, &place, &value) == 0) {
        host.raise_refusal(lua);
    }
}

/// Scripts cannot reach a view's metatable, so its metamethods are given nothing but views.
const TroupePlace& view_at(lua_State* lua, int index) {
    return *static_cast<const TroupePlace*>(lua_touserdata(lua, index));
}

void push_view(lua_State* lua, const TroupePlace& place, int metatable) {
    *static_cast<TroupePlace*>(push_userdata(lua, sizeof(TroupePlace))) = place;
    lua_pushvalue(lua, metatable);
    lua_setmetatable(lua, -2);
}

int push_entity_and_target(lua_State* lua, const TroupePlace& place) {
    push_integer(lua, static_cast<std::int64_t>(place.entity));
    if (place.target != 0) {
        push_integer(lua, static_cast<std::int64_t>(place.target));
    } else {
        lua_pushnil(lua);
    }
    return 2;
}

// The upvalues of a view's two accessors are its fields' positions by name, and a Lua function of
// the same arguments, for all but plain values of known fields.

bool find_field(lua_State* lua, TroupePlace& place, TroupeValue& step) {
    lua_pushvalue(lua, 2);
    lua_rawget(lua, lua_upvalueindex(1));
    step = {.kind = troupe_integer, .size = 0, .integer = integer_at(lua, -1) - 1};
    place.path = &step;
    place.depth = 1;
    return step.integer >= 0;
}

int leave_to_lua(lua_State* lua, int arguments) {
    lua_settop(lua, arguments);
    lua_pushvalue(lua, lua_upvalueindex(2));
    lua_insert(lua, 1);
    lua_call(lua, arguments, 1);
    return 1;
}

int index_view(lua_State* lua) {
    TroupePlace place = view_at(lua, 1);
    TroupeValue step;
    if (find_field(lua, place, step)) {
        if (const TroupeValue value = read_at(lua, place); value.kind <= troupe_string) {
            push_value(lua, value);
            return 1;
        }
    }
    return leave_to_lua(lua, 2);
}

int assign_view(lua_State* lua) {
    TroupePlace place = view_at(lua, 1);
    TroupeValue step;
    const int type = lua_type(lua, 3);
    if (type == LUA_TTABLE || type == LUA_TUSERDATA || !find_field(lua, place, step)) {
        return leave_to_lua(lua, 3);
    }

    Outgoing outgoing(lua);
    write_at(lua, place, outgoing.convert(3));
    return 0;
}

/// (component, entity, target, mark)
int has_place(lua_State* lua) {
    const bool found = is_present(Host::of(lua), place_at(lua, 1), lua_toboolean(lua, 4) != 0);
    lua_pushboolean(lua, static_cast<int>(found));
    return 1;
}

/// (component, entity, target, path...) gives the value, and whether that is a script's object.
int read_place(lua_State* lua) {
    Outgoing outgoing(lua);
    const TroupeValue value = read_at(lua, PlaceWithPath(lua, 1, outgoing));
    push_value(lua, value);
    lua_pushboolean(lua, static_cast<int>(value.kind == troupe_object));
    return 2;
}

/// (value, component, entity, target, path...)
int write_place(lua_State* lua) {
    Outgoing outgoing(lua);
    write_at(lua, PlaceWithPath(lua, 2, outgoing), outgoing.convert(1));
    return 0;
}

/// (metatable, component, entity, target)
int make_view(lua_State* lua) {
    push_view(lua, place_at(lua, 2), 1);
    return 1;
}

/// (positions, get, set) gives `__index` and `__newindex`.
int make_accessors(lua_State* lua) {
    lua_pushvalue(lua, 1);
    lua_pushvalue(lua, 2);
    push_function(lua, index_view, "__index", 2);
    lua_pushvalue(lua, 1);
    lua_pushvalue(lua, 3);
    push_function(lua, assign_view, "__newindex", 2);
    return 2;
}

/// (component, entities, mark, cell) gives a list with a cell for each entity that has the
/// component, the row of the first, and whether any cell is `false`, for an object not made yet.
/// `cell` is the metatable for views, true for objects, or false for no cells.
int gather_column(lua_State* lua) {
    luaL_checktype(lua, 2, LUA_TTABLE);
    const Host& host = Host::of(lua);
    const auto rows = static_cast<int>(raw_length(lua, 2));
    const bool mark = lua_toboolean(lua, 3) != 0;
    const bool views = lua_istable(lua, 4);
    const bool cells = lua_toboolean(lua, 4) != 0;

    TroupePlace place{.component = static_cast<std::uint32_t>(integer_at(lua, 1))};
    int first = 0;
    bool unmade = false;

    Pacer pacer(lua);
    lua_createtable(lua, cells && rows <= troupe_max_value_items ? rows : 0, 0);
    for (int row = 1; row <= rows; ++row) {
        pacer.work();
        lua_rawgeti(lua, 2, row);
        place.entity = static_cast<std::uint64_t>(integer_at(lua, -1));
        lua_pop(lua, 1);
        if (!is_present(host, place, mark)) {
            continue;
        }

        first = first != 0 ? first : row;
        if (!cells) {
            continue;
        }

        if (views) {
            push_view(lua, place, 4);
        } else if (const TroupeValue value = read_at(lua, place); value.kind == troupe_object) {
            push_value(lua, value);
        } else {
            lua_pushboolean(lua, 0);
            unmade = true;
        }
        lua_rawseti(lua, -2, row);
    }

    lua_pushinteger(lua, first);
    lua_pushboolean(lua, static_cast<int>(unmade));
    return 3;
}

} // namespace

void add_place_functions(lua_State* lua) {
    set_function(lua, "has", has_place);
    set_function(lua, "read", read_place);
    set_function(lua, "write", write_place);
    set_function(lua, "view", make_view);
    set_function(lua, "accessors", make_accessors);
    set_function(lua, "column", gather_column);
    set_function(lua, "place", [](lua_State* thread) {
        const bool is_view =
            lua_type(thread, 1) == LUA_TUSERDATA && raw_length(thread, 1) == sizeof(TroupePlace);
        luaL_argcheck(thread, is_view, 1, "component expected");
        return push_entity_and_target(thread, view_at(thread, 1));
    });
}

} // namespace troupe::lua
