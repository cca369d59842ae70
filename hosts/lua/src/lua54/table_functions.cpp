// Lua's own `insert`, `remove` and `move` loop over any range they are given, even one of 2^60
// nils, and no hook runs meanwhile. These do the same work at a pace that the budget can stop.

#include "paced_functions.hpp"
#include "sandboxed/budget.hpp"

namespace troupe::lua {

namespace {

/// Arithmetic on indices wraps, as it does in Lua.
lua_Integer offset_index(lua_Integer index, lua_Unsigned distance) {
    return static_cast<lua_Integer>(static_cast<lua_Unsigned>(index) + distance);
}

lua_Unsigned index_distance(lua_Integer from, lua_Integer to) {
    return static_cast<lua_Unsigned>(to) - static_cast<lua_Unsigned>(from);
}

void check_list(lua_State* lua, int index) {
    if (lua_type(lua, index) != LUA_TUSERDATA) {
        luaL_checktype(lua, index, LUA_TTABLE);
    }
}

/// Copies from the table at index 1 to the one at `destination`.
void copy_elements(lua_State* lua, lua_Integer from, lua_Unsigned count, int destination,
                   lua_Integer to, bool backwards) {
    Pacer pacer(lua);
    for (lua_Unsigned step = 0; step < count; ++step) {
        const lua_Unsigned distance = backwards ? count - 1 - step : step;
        lua_geti(lua, 1, offset_index(from, distance));
        lua_seti(lua, destination, offset_index(to, distance));
        pacer.work();
    }
}

int insert_element(lua_State* lua) {
    check_list(lua, 1);
    const lua_Integer end = offset_index(luaL_len(lua, 1), 1);
    const int count = lua_gettop(lua);
    if (count != 2 && count != 3) {
        raise(lua, "wrong number of arguments to 'insert'");
    }

    const lua_Integer position = count == 3 ? luaL_checkinteger(lua, 2) : end;
    if (count == 3) {
        luaL_argcheck(lua, position >= 1 && position <= end, 2, "position out of bounds");
        copy_elements(lua, position, index_distance(position, end), 1, offset_index(position, 1),
                      true);
    }
    lua_seti(lua, 1, position);
    return 0;
}

int remove_element(lua_State* lua) {
    check_list(lua, 1);
    const lua_Integer last = luaL_len(lua, 1);
    const lua_Integer position = luaL_optinteger(lua, 2, last);
    luaL_argcheck(lua, position == last || (position >= 1 && position - 1 <= last), 2,
                  "position out of bounds");

    lua_geti(lua, 1, position);
    if (position < last) {
        copy_elements(lua, position + 1, index_distance(position, last), 1, position, false);
    }
    lua_pushnil(lua);
    lua_seti(lua, 1, position < last ? last : position);
    return 1;
}

int move_elements(lua_State* lua) {
    const lua_Integer first = luaL_checkinteger(lua, 2);
    const lua_Integer last = luaL_checkinteger(lua, 3);
    const lua_Integer to = luaL_checkinteger(lua, 4);
    const int destination = lua_isnoneornil(lua, 5) ? 1 : 5;
    check_list(lua, 1);
    check_list(lua, destination);

    if (first <= last) {
        const lua_Unsigned span = index_distance(first, last);
        luaL_argcheck(lua, span < lua_Unsigned{LUA_MAXINTEGER}, 3, "too many elements to move");
        luaL_argcheck(lua, span <= index_distance(to, LUA_MAXINTEGER), 4,
                      "destination wrap around");

        const bool overlaps = to > first && to <= last && lua_rawequal(lua, 1, destination) != 0;
        copy_elements(lua, first, span + 1, destination, to, overlaps);
    }
    lua_pushvalue(lua, destination);
    return 1;
}

} // namespace

void replace_table_functions(lua_State* lua) {
    set_function(lua, "insert", insert_element);
    set_function(lua, "remove", remove_element);
    set_function(lua, "move", move_elements);
}

} // namespace troupe::lua
