// What a script may use of Lua's standard library. `io`, `package` and most of `os` and `debug` are
// never opened. The functions here stand in for those that would reach outside the game, differ
// between runs, or run code where the budget's hook cannot stop it (see
// interpreter.cpp).

#include "library.hpp"

#include "interpreter.hpp"
#include "paced_functions.hpp"
#include "sandboxed/sandbox.hpp"

#include <array>

namespace troupe::lua {

namespace {

int load_text_only(lua_State* lua) {
    lua_settop(lua, lua_gettop(lua) < 4 ? 3 : 4);
    lua_pushliteral(lua, "t");
    lua_replace(lua, 3);
    return original(lua);
}

int set_metatable_without_finalizer(lua_State* lua) {
    if (lua_istable(lua, 2)) {
        lua_pushliteral(lua, "__gc");
        if (lua_rawget(lua, 2) != LUA_TNIL) {
            raise(lua, "__gc is not available, since nothing could stop a finalizer: "
                       "use on_destroy or __close");
        }
        lua_pop(lua, 1);
    }
    return original(lua);
}

int collect_garbage(lua_State* lua) {
    static constexpr std::array<const char*, 5> allowed{"collect", "count", "step", "isrunning"};
    luaL_checkoption(lua, 1, "collect", allowed.data());
    return original(lua);
}

int handle_unless_spent(lua_State* lua) {
    if (!Interpreter::of(lua).spent()) {
        lua_pushvalue(lua, lua_upvalueindex(1));
        lua_insert(lua, 1);
        lua_call(lua, lua_gettop(lua) - 1, 1);
    }
    return 1;
}

int xpcall_within_budget(lua_State* lua) {
    luaL_checktype(lua, 2, LUA_TFUNCTION);
    lua_pushvalue(lua, 2);
    lua_pushcclosure(lua, handle_unless_spent, 1);
    lua_replace(lua, 2);
    return original(lua);
}

/// For `resume` and `close`, which both run the coroutine at index 1.
int enter_coroutine(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TTHREAD);
    lua_State* coroutine = lua_tothread(lua, 1);
    if (Interpreter::killed(coroutine)) {
        lua_pushboolean(lua, 0);
        lua_pushliteral(lua, "cannot resume dead coroutine");
        return 2;
    }

    Interpreter& interpreter = Interpreter::of(lua);
    int results = 0;
    {
        const Interpreter::Running running(interpreter, coroutine);
        results = original(lua);
    }
    interpreter.enforce(lua);
    return results;
}

/// Its upvalues are `resume`, `close` and the coroutine.
int resume_wrapped(lua_State* lua) {
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_pushvalue(lua, lua_upvalueindex(3));
    lua_rotate(lua, 1, 2);
    lua_call(lua, lua_gettop(lua) - 1, LUA_MULTRET);
    if (lua_toboolean(lua, 1) != 0) {
        return lua_gettop(lua) - 1;
    }

    if (lua_status(lua_tothread(lua, lua_upvalueindex(3))) > LUA_YIELD) {
        lua_pushvalue(lua, lua_upvalueindex(2));
        lua_pushvalue(lua, lua_upvalueindex(3));
        lua_call(lua, 1, 2);
    }
    return lua_error(lua);
}

/// Its upvalues are `resume` and `close`.
int wrap_coroutine(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TFUNCTION);
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_pushvalue(lua, lua_upvalueindex(2));

    lua_State* coroutine = lua_newthread(lua);
    lua_pushvalue(lua, 1);
    lua_xmove(lua, coroutine, 1);

    lua_pushcclosure(lua, resume_wrapped, 3);
    return 1;
}

/// Lua would copy nothing as many times as it is asked to.
int repeat_text(lua_State* lua) {
    luaL_checkinteger(lua, 2);
    if (check_text(lua, 1).empty() && (lua_isnoneornil(lua, 3) || check_text(lua, 3).empty())) {
        lua_pushliteral(lua, "");
        return 1;
    }
    return original(lua);
}

int less_than(lua_State* lua) {
    lua_pushboolean(lua, lua_compare(lua, 1, 2, LUA_OPLT));
    return 1;
}

/// Calling a function for each comparison gives the hook its chance.
int sort_with_comparator(lua_State* lua) {
    if (lua_isnoneornil(lua, 2)) {
        luaL_checkany(lua, 1);
        lua_settop(lua, 1);
        lua_pushcfunction(lua, less_than);
    }
    return original(lua);
}

void open_standard(lua_State* lua, const char* name, lua_CFunction open) {
    luaL_requiref(lua, name, open, 1);
}

void open_base(lua_State* lua) {
    open_standard(lua, LUA_GNAME, luaopen_base);
    for (const char* name : {"dofile", "loadfile", "warn"}) {
        lua_pushnil(lua);
        lua_setfield(lua, -2, name);
    }

    guard(lua, "load", load_text_only);
    guard(lua, "setmetatable", set_metatable_without_finalizer);
    guard(lua, "collectgarbage", collect_garbage);
    guard(lua, "xpcall", xpcall_within_budget);
}

void open_coroutines(lua_State* lua) {
    open_standard(lua, LUA_COLIBNAME, luaopen_coroutine);
    guard(lua, "resume", enter_coroutine);
    guard(lua, "close", enter_coroutine);

    lua_getfield(lua, -1, "resume");
    lua_getfield(lua, -2, "close");
    lua_pushcclosure(lua, wrap_coroutine, 2);
    lua_setfield(lua, -2, "wrap");
}

} // namespace

void open_library(lua_State* lua) {
    const int top = lua_gettop(lua);

    open_base(lua);
    open_coroutines(lua);
    open_standard(lua, LUA_DBLIBNAME, luaopen_debug);
    restrict_os_and_debug(lua);
    open_standard(lua, LUA_UTF8LIBNAME, luaopen_utf8);

    open_standard(lua, LUA_STRLIBNAME, luaopen_string);
    guard(lua, "rep", repeat_text);
    replace_pattern_functions(lua);

    open_standard(lua, LUA_TABLIBNAME, luaopen_table);
    guard(lua, "sort", sort_with_comparator);
    replace_table_functions(lua);

    open_standard(lua, LUA_MATHLIBNAME, luaopen_math);
    connect_library(lua);

    lua_settop(lua, top);
}

} // namespace troupe::lua
