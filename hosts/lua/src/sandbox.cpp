// What a script may use of Lua's standard library. `io`, `package` and most of `os` and `debug` are
// never opened. The functions here stand in for those that would reach outside the game, differ
// between runs, or run code where the budget's hook cannot stop it (see budget.cpp).

#include "host.hpp"

#include <array>
#include <bit>

namespace troupe::lua {

namespace {

/// Replaces a function of the table on top of the stack with a guard that can call `original`.
void guard(lua_State* lua, const char* name, lua_CFunction replacement) {
    lua_getfield(lua, -1, name);
    lua_pushcclosure(lua, replacement, 1);
    lua_setfield(lua, -2, name);
}

/// Runs the replaced function in this same frame, so that its errors and yields are unchanged.
int original(lua_State* lua) {
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

int print_line(lua_State* lua) {
    const int count = lua_gettop(lua);
    luaL_Buffer line;
    luaL_buffinit(lua, &line);
    for (int index = 1; index <= count; ++index) {
        luaL_addstring(&line, index > 1 ? "\t" : "");
        luaL_tolstring(lua, index, nullptr);
        luaL_addvalue(&line);
    }
    luaL_addchar(&line, '\n');

    const TroupeRuntime& runtime = Host::of(lua).runtime;
    runtime.print(runtime.context, luaL_buffaddr(&line), luaL_bufflen(&line));
    return 0;
}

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
    if (!Host::of(lua).budget.spent()) {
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
    if (Budget::killed(coroutine)) {
        lua_pushboolean(lua, 0);
        lua_pushliteral(lua, "cannot resume dead coroutine");
        return 2;
    }

    Budget& budget = Host::of(lua).budget;
    int results = 0;
    {
        const Budget::Running running(budget, coroutine);
        results = original(lua);
    }
    budget.enforce(lua);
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

int random_number(lua_State* lua) {
    const TroupeRuntime& runtime = Host::of(lua).runtime;
    const int count = lua_gettop(lua);
    if (count == 0) {
        lua_pushnumber(lua, static_cast<double>(runtime.random(runtime.context) >> 11) * 0x1p-53);
        return 1;
    }

    luaL_argcheck(lua, count <= 2, 3, "wrong number of arguments");
    const lua_Integer low = count == 2 ? luaL_checkinteger(lua, 1) : 1;
    const lua_Integer high = luaL_checkinteger(lua, count);
    if (count == 1 && high == 0) {
        lua_pushinteger(lua, static_cast<lua_Integer>(runtime.random(runtime.context)));
        return 1;
    }
    luaL_argcheck(lua, low <= high, count, "interval is empty");

    // Drawing again, rather than taking a remainder, keeps every value equally likely.
    const std::uint64_t span = static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low);
    const std::uint64_t mask = ~std::uint64_t{0} >> std::countl_zero(span | 1);
    std::uint64_t offset = 0;
    do {
        offset = runtime.random(runtime.context) & mask;
    } while (offset > span);

    const std::uint64_t drawn = static_cast<std::uint64_t>(low) + offset;
    lua_pushinteger(lua, static_cast<lua_Integer>(drawn));
    return 1;
}

int seed_random(lua_State* lua) {
    if (!lua_isnoneornil(lua, 1)) {
        int whole = 0;
        const auto integer = static_cast<std::uint64_t>(lua_tointegerx(lua, 1, &whole));
        const TroupeRuntime& runtime = Host::of(lua).runtime;
        runtime.seed_random(runtime.context,
                            whole != 0 ? integer
                                       : std::bit_cast<std::uint64_t>(luaL_checknumber(lua, 1)));
    }
    return 0;
}

double game_seconds(lua_State* lua) {
    const TroupeRuntime& runtime = Host::of(lua).runtime;
    return runtime.elapsed(runtime.context);
}

void open_library(lua_State* lua, const char* name, lua_CFunction open) {
    luaL_requiref(lua, name, open, 1);
}

void open_base(lua_State* lua) {
    open_library(lua, LUA_GNAME, luaopen_base);
    for (const char* name : {"dofile", "loadfile", "warn"}) {
        lua_pushnil(lua);
        lua_setfield(lua, -2, name);
    }

    set_function(lua, "print", print_line);
    guard(lua, "load", load_text_only);
    guard(lua, "setmetatable", set_metatable_without_finalizer);
    guard(lua, "collectgarbage", collect_garbage);
    guard(lua, "xpcall", xpcall_within_budget);
}

void open_coroutines(lua_State* lua) {
    open_library(lua, LUA_COLIBNAME, luaopen_coroutine);
    guard(lua, "resume", enter_coroutine);
    guard(lua, "close", enter_coroutine);

    lua_getfield(lua, -1, "resume");
    lua_getfield(lua, -2, "close");
    lua_pushcclosure(lua, wrap_coroutine, 2);
    lua_setfield(lua, -2, "wrap");
}

void open_os(lua_State* lua) {
    lua_newtable(lua);
    set_function(lua, "exit", [](lua_State* thread) -> int {
        raise(thread, "a script cannot exit the process: call troupe.quit() to end the run");
    });
    set_function(lua, "clock", [](lua_State* thread) {
        lua_pushnumber(thread, game_seconds(thread));
        return 1;
    });
    set_function(lua, "time", [](lua_State* thread) {
        lua_pushinteger(thread, static_cast<lua_Integer>(game_seconds(thread)));
        return 1;
    });
    lua_setglobal(lua, "os");
}

void open_traceback(lua_State* lua) {
    lua_newtable(lua);
    luaopen_debug(lua);
    lua_getfield(lua, -1, "traceback");
    lua_setfield(lua, -3, "traceback");
    lua_pop(lua, 1);
    lua_setglobal(lua, "debug");
}

} // namespace

void open_sandbox(lua_State* lua) {
    const int top = lua_gettop(lua);

    open_base(lua);
    open_coroutines(lua);
    open_os(lua);
    open_traceback(lua);
    open_library(lua, LUA_UTF8LIBNAME, luaopen_utf8);

    open_library(lua, LUA_STRLIBNAME, luaopen_string);
    guard(lua, "rep", repeat_text);
    replace_pattern_functions(lua);

    open_library(lua, LUA_TABLIBNAME, luaopen_table);
    guard(lua, "sort", sort_with_comparator);
    replace_table_functions(lua);

    open_library(lua, LUA_MATHLIBNAME, luaopen_math);
    set_function(lua, "random", random_number);
    set_function(lua, "randomseed", seed_random);

    lua_settop(lua, top);
}

} // namespace troupe::lua
