// An environment that is marked safe lets Luau inline the functions of its standard library, which
// are frozen. While a chunk is loaded the mark would also make it take any `Global.member` for a
// constant, and the globals that modules set are not.

#include "lua_api.hpp"

#include <luacode.h>

#include <cstdlib>
#include <memory>
#include <new>

namespace troupe::lua {

void load_chunk(lua_State* lua, std::string_view text, const char* name) {
    // Inlining would lose lines from traces, and `declares_self` needs the names of locals.
    lua_CompileOptions options{};
    options.optimizationLevel = 1;
    options.debugLevel = 2;

    std::size_t size = 0;
    const std::unique_ptr<char, decltype(&std::free)> bytecode(
        luau_compile(text.data(), text.size(), &options, &size), std::free);
    if (!bytecode) {
        throw std::bad_alloc();
    }

    lua_setsafeenv(lua, LUA_GLOBALSINDEX, 0);
    const int status = luau_load(lua, name, bytecode.get(), size, 0);
    lua_setsafeenv(lua, LUA_GLOBALSINDEX, 1);
    if (status != LUA_OK) {
        lua_error(lua);
    }
}

std::string script_template(std::string_view body) {
    return std::string(body);
}

void instantiate_template(lua_State* lua, int environment, int properties) {
    lua_pushvalue(lua, properties);
    lua_setfield(lua, environment, "_PROPERTIES");
    lua_setsafeenv(lua, environment, 1);

    lua_clonefunction(lua, -1);
    lua_replace(lua, -2);
    lua_pushvalue(lua, environment);
    lua_setfenv(lua, -2);
}

/// Luau names the parameters only of a running function, so this starts it under the debugger, and
/// stops it before its first instruction.
bool declares_self(lua_State* lua) {
    lua_Debug function;
    if (lua_getinfo(lua, -1, "a", &function) == 0 || function.nparams == 0) {
        return false;
    }

    lua_callbacks(lua)->debugstep = [](lua_State* thread, lua_Debug*) {
        const char* first_parameter = lua_getlocal(thread, 0, 1);
        *static_cast<bool*>(lua_getthreaddata(thread)) =
            first_parameter != nullptr && std::string_view(first_parameter) == "self";
        lua_break(thread);
    };

    bool found = false;
    lua_State* probe = lua_newthread(lua);
    lua_setthreaddata(probe, &found);
    lua_singlestep(probe, 1);
    lua_xpush(lua, probe, -2);
    lua_resume(probe, nullptr, 0);
    lua_pop(lua, 1);
    return found;
}

} // namespace troupe::lua
