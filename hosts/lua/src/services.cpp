// Binds the service table. Nothing here knows any service by name.

#include "ecs/ecs.hpp"
#include "host.hpp"

#include <algorithm>
#include <array>

namespace troupe::lua {

namespace {

constexpr std::size_t usual_argument_count = 8;

/// The registry's table of built-in modules, by name.
constexpr const char* modules_key = "troupe.modules";

int call_service(lua_State* lua) {
    const auto& service = *static_cast<TroupeService*>(lua_touserdata(lua, lua_upvalueindex(1)));
    const Host& host = Host::of(lua);
    const auto count = static_cast<std::size_t>(lua_gettop(lua));
    host.expect_freedom(lua);

    Outgoing outgoing(lua);
    std::array<TroupeValue, usual_argument_count> usual;
    TroupeValue* arguments = count <= usual.size() ? usual.data() : outgoing.allocate(count).data();
    for (std::size_t index = 0; index < count; ++index) {
        arguments[index] = outgoing.convert(static_cast<int>(index) + 1);
    }

    std::array<TroupeValue, troupe_max_results> results;
    if (service.call(host.runtime.context, &service, arguments, count, results.data()) == 0) {
        host.raise_refusal(lua);
    }

    for (std::uint32_t index = 0; index < service.result_count; ++index) {
        push_value(lua, results[index]);
    }
    return static_cast<int>(service.result_count);
}

int require_module(lua_State* lua) {
    Host& host = Host::of(lua);
    const std::string name(check_text(lua, 1));

    lua_getfield(lua, LUA_REGISTRYINDEX, modules_key);
    lua_pushvalue(lua, 1);
    if (lua_rawget(lua, -2) != LUA_TNIL) {
        return 1;
    }

    std::string path = name;
    std::replace(path.begin(), path.end(), '.', '/');
    path += ".lua";

    if (path.starts_with('/') || path.find("//") != std::string::npos ||
        path.find('\0') != std::string::npos) {
        raise(lua, "'" + name + "' is not a module name: write a.b for scripts/a/b.lua");
    }

    for (const std::string& candidate : {"scripts/" + path, path}) {
        const TroupeSource* source = nullptr;
        if (host.runtime.read_module(host.runtime.context, candidate.c_str(), &source) == 0) {
            host.raise_refusal(lua);
        }
        if (source != nullptr) {
            host.chunks.push_module(lua, *source, name);
            return 1;
        }
    }
    raise(lua, "module '" + name +
                   "' not found: it is not built in, and the project has neither scripts/" + path +
                   " nor " + path);
}

/// Makes the value on top of the stack the module `troupe<suffix>`, under each alias too.
void publish(lua_State* lua, const std::string& suffix) {
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, modules_key);
    for (const char* prefix : {"troupe", "demi", "rustic"}) {
        lua_pushvalue(lua, -2);
        lua_setfield(lua, -2, (prefix + suffix).c_str());
    }
    lua_pop(lua, 1);
}

void set_global_copy(lua_State* lua, const char* name) {
    lua_pushvalue(lua, -1);
    lua_setglobal(lua, name);
}

/// Pushes the table of a group of services, making it a global and a module the first time.
void push_group(lua_State* lua, int root, std::string group) {
    if (group.empty()) {
        lua_pushvalue(lua, root);
    } else if (luaL_getsubtable(lua, root, group.c_str()) == 0) {
        set_global_copy(lua, group.c_str());

        for (char& letter : group) {
            letter =
                letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
        }
        publish(lua, "." + group);
    }
}

void open_ecs(lua_State* lua, int root) {
    push_ecs(lua);
    publish(lua, ".ecs");
    set_global_copy(lua, "tecs");

    lua_getfield(lua, -1, "world");
    lua_setglobal(lua, "world");

    lua_getfield(lua, LUA_REGISTRYINDEX, modules_key);
    lua_pushvalue(lua, -2);
    lua_setfield(lua, -2, "tecs");
    lua_pop(lua, 1);
    lua_setfield(lua, root, "ecs");
}

} // namespace

void push_service(lua_State* lua, const TroupeService& service) {
    lua_pushlightuserdata(lua, const_cast<TroupeService*>(&service));
    lua_pushcclosure(lua, call_service, 1);
}

void open_services(lua_State* lua) {
    const TroupeRuntime& runtime = Host::of(lua).runtime;

    lua_newtable(lua);
    const int root = lua_gettop(lua);
    publish(lua, "");
    for (const char* name : {"troupe", "demi", "rustic"}) {
        set_global_copy(lua, name);
    }

    for (const TroupeService* service : std::span(runtime.services, runtime.service_count)) {
        push_group(lua, root, service->group);
        push_service(lua, *service);
        lua_setfield(lua, -2, service->name);
        lua_pop(lua, 1);
    }

    push_group(lua, root, "Game");
    push_root_path(lua);
    lua_setfield(lua, -2, "scene");

    open_ecs(lua, root);
    lua_register(lua, "require", require_module);
    lua_settop(lua, root - 1);
}

} // namespace troupe::lua
