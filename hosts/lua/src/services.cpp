// Binds the service table. Nothing here knows any service by name.

#include "services.hpp"

#include "ecs/ecs.hpp"
#include "modules.hpp"

#include <array>

namespace troupe::lua {

namespace {

constexpr std::size_t usual_argument_count = 8;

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
    return call_and_push(lua, host, service, {arguments, count});
}

/// Makes the value on top of the stack the module `troupe<suffix>`, under each alias too.
void publish(lua_State* lua, const std::string& suffix) {
    for (const char* prefix : {"troupe", "demi", "rustic"}) {
        add_built_in_module(lua, prefix + suffix);
    }
}

void set_global_copy(lua_State* lua, const char* name) {
    lua_pushvalue(lua, -1);
    lua_setglobal(lua, name);
}

/// Pushes the table of a group of services, making it a global and a module the first time.
void push_group(lua_State* lua, int root, std::string group) {
    if (group.empty()) {
        lua_pushvalue(lua, root);
    } else if (push_subtable(lua, root, group.c_str())) {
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

    add_built_in_module(lua, "tecs");
    lua_setfield(lua, root, "ecs");
}

} // namespace

void push_service(lua_State* lua, const TroupeService& service) {
    lua_pushlightuserdata(lua, const_cast<TroupeService*>(&service));
    push_function(lua, call_service, service.name, 1);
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
        accelerate_service(lua, *service);
        lua_setfield(lua, -2, service->name);
        lua_pop(lua, 1);
    }

    push_group(lua, root, "Game");
    push_root_path(lua);
    lua_setfield(lua, -2, "scene");

    open_ecs(lua, root);
    push_function(lua, require_module, "require");
    lua_setglobal(lua, "require");
    lua_settop(lua, root - 1);
}

} // namespace troupe::lua
