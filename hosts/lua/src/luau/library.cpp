// What a script may use of Luau's standard library, which has no files or processes to begin with.
// The functions here stand in for those whose native loops the interrupt cannot stop.

#include "library.hpp"

#include "interpreter.hpp"
#include "sandboxed/sandbox.hpp"

namespace troupe::lua {

namespace {

/// No array of Luau's is longer, so a longer range is only a way to spend time.
constexpr std::int64_t max_list_length = std::int64_t{1} << 26;

int find_text(lua_State* lua) {
    return asks_for_plain_text(lua) ? find_plain_text(lua) : original(lua);
}

int split_text(lua_State* lua) {
    const std::string_view text = check_text(lua, 1);
    const std::string_view separator = lua_isnoneornil(lua, 2) ? "," : check_text(lua, 2);
    if (separator.size() <= 1) {
        return original(lua);
    }

    Pacer pacer(lua);
    lua_newtable(lua);
    for (std::size_t start = 0, end = 0; end != std::string_view::npos;
         start = end + separator.size()) {
        end = find_paced(lua, text, separator, start);
        push_text(lua, text.substr(start, end - start));
        lua_rawseti(lua, -2, lua_objlen(lua, -2) + 1);
        pacer.work(separator.size());
    }
    return 1;
}

int move_elements(lua_State* lua) {
    const std::int64_t span = std::int64_t{luaL_checkinteger(lua, 3)} - luaL_checkinteger(lua, 2);
    luaL_argcheck(lua, span < max_list_length, 3, "too many elements to move");
    return original(lua);
}

/// For `insert` and `remove`. A few well-placed keys give a table any length.
int shift_elements(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    luaL_argcheck(lua, lua_objlen(lua, 1) <= max_list_length, 1, "too many elements to move");
    return original(lua);
}

/// Its upvalue is the native function that compares, or nil for `<`.
int compare_within_budget(lua_State* lua) {
    Interpreter::of(lua).enforce(lua);
    if (lua_isnil(lua, lua_upvalueindex(1))) {
        lua_pushboolean(lua, lua_lessthan(lua, 1, 2));
    } else {
        lua_pushvalue(lua, lua_upvalueindex(1));
        lua_insert(lua, 1);
        lua_call(lua, 2, 1);
    }
    return 1;
}

int sort_within_budget(lua_State* lua) {
    lua_settop(lua, 2);
    if (lua_isnil(lua, 2) || lua_iscfunction(lua, 2) != 0) {
        push_function(lua, compare_within_budget, "sort", 1);
    }
    return original(lua);
}

int collect_garbage(lua_State* lua) {
    static constexpr std::array<const char*, 3> options{"collect", "count"};
    if (luaL_checkoption(lua, 1, "collect", options.data()) == 0) {
        lua_gc(lua, LUA_GCCOLLECT, 0);
        return 0;
    }

    lua_pushnumber(lua, lua_gc(lua, LUA_GCCOUNT, 0) + lua_gc(lua, LUA_GCCOUNTB, 0) / 1024.0);
    return 1;
}

// Views are userdata, which `pairs` and `ipairs` take in the other dialects.

int call_replaced(lua_State* lua) {
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_insert(lua, 1);
    lua_call(lua, lua_gettop(lua) - 1, 3);
    return 3;
}

int pairs_of_any(lua_State* lua) {
    if (lua_type(lua, 1) != LUA_TUSERDATA || luaL_getmetafield(lua, 1, "__pairs") == 0) {
        return call_replaced(lua);
    }

    lua_pushvalue(lua, 1);
    lua_call(lua, 1, 3);
    return 3;
}

int next_element(lua_State* lua) {
    lua_pushnumber(lua, luaL_checknumber(lua, 2) + 1);
    lua_pushvalue(lua, -1);
    lua_gettable(lua, 1);
    return lua_isnil(lua, -1) ? 0 : 2;
}

int ipairs_of_any(lua_State* lua) {
    if (lua_type(lua, 1) != LUA_TUSERDATA) {
        return call_replaced(lua);
    }

    push_function(lua, next_element, "ipairs");
    lua_pushvalue(lua, 1);
    lua_pushnumber(lua, 0);
    return 3;
}

void remove_functions(lua_State* lua, std::initializer_list<const char*> names) {
    for (const char* name : names) {
        lua_pushnil(lua);
        lua_setfield(lua, -2, name);
    }
}

/// Luau inlines their functions, and so would not notice that one was replaced.
void freeze_libraries(lua_State* lua) {
    for (lua_pushnil(lua); lua_next(lua, LUA_GLOBALSINDEX) != 0; lua_pop(lua, 1)) {
        if (lua_istable(lua, -1) && lua_rawequal(lua, -1, LUA_GLOBALSINDEX) == 0) {
            lua_setreadonly(lua, -1, 1);
        }
    }
}

} // namespace

void open_library(lua_State* lua) {
    const int top = lua_gettop(lua);
    luaL_openlibs(lua);
    restrict_os_and_debug(lua);
    connect_library(lua);

    push_globals(lua);
    remove_functions(lua, {"getfenv", "setfenv"});
    set_function(lua, "collectgarbage", collect_garbage);
    guard(lua, "pairs", pairs_of_any);
    guard(lua, "ipairs", ipairs_of_any);

    lua_getglobal(lua, LUA_STRLIBNAME);
    guard(lua, "find", find_text);
    guard(lua, "split", split_text);

    lua_getglobal(lua, LUA_TABLIBNAME);
    remove_functions(lua, {"foreach", "foreachi"});
    guard(lua, "move", move_elements);
    guard(lua, "insert", shift_elements);
    guard(lua, "remove", shift_elements);
    guard(lua, "sort", sort_within_budget);

    freeze_libraries(lua);
    lua_settop(lua, top);
}

} // namespace troupe::lua
