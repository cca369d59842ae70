#include "sandboxed/sandbox.hpp"

#include "interpreter.hpp"

#include <algorithm>

namespace troupe::lua {

namespace {

double game_seconds(lua_State* lua) {
    const TroupeRuntime& runtime = Interpreter::of(lua).runtime;
    return runtime.elapsed(runtime.context);
}

} // namespace

void restrict_os_and_debug(lua_State* lua) {
    lua_newtable(lua);
    set_function(lua, "clock", [](lua_State* thread) {
        lua_pushnumber(thread, game_seconds(thread));
        return 1;
    });
    set_function(lua, "time", [](lua_State* thread) {
        push_integer(thread, static_cast<std::int64_t>(game_seconds(thread)));
        return 1;
    });
    lua_setglobal(lua, "os");

    lua_newtable(lua);
    lua_getglobal(lua, "debug");
    lua_getfield(lua, -1, "traceback");
    lua_setfield(lua, -3, "traceback");
    lua_pop(lua, 1);
    lua_setglobal(lua, "debug");
}

std::size_t find_paced(lua_State* lua, std::string_view subject, std::string_view needle,
                       std::size_t start) {
    Pacer pacer(lua);
    const std::string_view first = needle.substr(0, 1);
    while ((start = subject.find(first, start)) != std::string_view::npos &&
           !subject.substr(start).starts_with(needle)) {
        pacer.work(needle.size());
        ++start;
    }
    return start;
}

bool asks_for_plain_text(lua_State* lua) {
    return lua_toboolean(lua, 4) != 0 ||
           check_text(lua, 2).find_first_of("^$*+?.([%-") == std::string_view::npos;
}

std::size_t start_argument(lua_State* lua, int index, std::string_view subject) {
    const std::int64_t init = lua_isnoneornil(lua, index) ? 1 : check_integer(lua, index);
    const std::int64_t offset = init >= 0 ? init - 1 : std::ssize(subject) + init;
    return static_cast<std::size_t>(std::max<std::int64_t>(offset, 0));
}

int find_plain_text(lua_State* lua) {
    const std::string_view subject = check_text(lua, 1);
    const std::string_view needle = check_text(lua, 2);
    const std::size_t found = find_paced(lua, subject, needle, start_argument(lua, 3, subject));
    if (found == std::string_view::npos) {
        lua_pushnil(lua);
        return 1;
    }

    push_integer(lua, static_cast<std::int64_t>(found + 1));
    push_integer(lua, static_cast<std::int64_t>(found + needle.size()));
    return 2;
}

} // namespace troupe::lua
