#include "library.hpp"

#include "interpreter.hpp"

#include <bit>

namespace troupe::lua {

namespace {

int print_line(lua_State* lua) {
    const int count = lua_gettop(lua);
    lua_pushstring(lua, count == 0 ? "\n" : "");
    for (int index = 1; index <= count; ++index) {
        push_as_text(lua, index);
        lua_pushstring(lua, index < count ? "\t" : "\n");
        lua_concat(lua, 3);
    }

    const std::string_view line = text_at(lua, -1);
    const TroupeRuntime& runtime = Interpreter::of(lua).runtime;
    runtime.print(runtime.context, line.data(), line.size());
    return 0;
}

int random_number(lua_State* lua) {
    const TroupeRuntime& runtime = Interpreter::of(lua).runtime;
    const int count = lua_gettop(lua);
    if (count == 0) {
        lua_pushnumber(lua, static_cast<double>(runtime.random(runtime.context) >> 11) * 0x1p-53);
        return 1;
    }

    luaL_argcheck(lua, count <= 2, 3, "wrong number of arguments");
    const std::int64_t low = count == 2 ? check_integer(lua, 1) : 1;
    const std::int64_t high = check_integer(lua, count);
    if (has_integers && count == 1 && high == 0) {
        push_integer(lua, static_cast<std::int64_t>(runtime.random(runtime.context)));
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

    push_integer(lua, static_cast<std::int64_t>(static_cast<std::uint64_t>(low) + offset));
    return 1;
}

/// A whole number is the same seed in every dialect, whether it is an integer or not.
int seed_random(lua_State* lua) {
    if (!lua_isnoneornil(lua, 1)) {
        const double number = luaL_checknumber(lua, 1);
        const std::int64_t integer = integer_at(lua, 1);
        const bool whole = static_cast<double>(integer) == number;

        const TroupeRuntime& runtime = Interpreter::of(lua).runtime;
        runtime.seed_random(runtime.context, whole ? static_cast<std::uint64_t>(integer)
                                                   : std::bit_cast<std::uint64_t>(number));
    }
    return 0;
}

int refuse_exit(lua_State* lua) {
    raise(lua, "a script cannot exit the process: call troupe.quit() to end the run");
}

} // namespace

void connect_library(lua_State* lua) {
    push_globals(lua);
    set_function(lua, "print", print_line);

    lua_getglobal(lua, "math");
    set_function(lua, "random", random_number);
    set_function(lua, "randomseed", seed_random);

    lua_getglobal(lua, "os");
    set_function(lua, "exit", refuse_exit);
    lua_pop(lua, 3);
}

} // namespace troupe::lua
