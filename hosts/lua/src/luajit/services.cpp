// Calling a native function of Lua's ends a compiled trace, and costs many times what a call
// through the FFI does. But nothing may re-enter Lua from such a call, so only the services that
// change nothing, and so run no observer, go that way. services.lua is the other half.

#include "host.hpp"

#include <algorithm>

namespace troupe::lua {

namespace {

constexpr std::string_view services_code =
#include "services.lua.inc"
    ;

constexpr const char* accelerator_key = "troupe.accelerator";

bool is_simple(const TroupeParameter& value) {
    return value.shape >= troupe_shape_boolean && value.shape <= troupe_shape_entity &&
           (value.flags & (troupe_list_of | troupe_variadic)) == 0;
}

/// `values` has room for every parameter, and then for the results. After any failure the caller
/// tries again in the ordinary way, which can raise, and can run a component's `serialize`.
int call_from_trace(Host* host, const TroupeService* service, TroupeValue* values,
                    std::uint32_t count) noexcept {
    if (host->answering) [[unlikely]] {
        return 0;
    }

    host->in_foreign_call = true;
    const int worked =
        service->call(host->runtime.context, service, values,
                      std::min(count, service->parameter_count), values + service->parameter_count);
    host->in_foreign_call = false;
    return worked;
}

void push_accelerator(lua_State* lua) {
    lua_getfield(lua, LUA_REGISTRYINDEX, accelerator_key);
    if (keep_unless_nil(lua)) {
        return;
    }

    load_chunk(lua, services_code, "=troupe.services");
    lua_pushlightuserdata(lua, reinterpret_cast<void*>(&call_from_trace));
    lua_pushlightuserdata(lua, &Host::of(lua));
    lua_call(lua, 2, 1);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, LUA_REGISTRYINDEX, accelerator_key);
}

} // namespace

void accelerate_service(lua_State* lua, const TroupeService& service) {
    constexpr std::uint32_t max_parameters = 8;
    const std::span parameters(service.parameters, service.parameter_count);
    const std::span results(service.results, service.result_count);
    if (service.reads_only == 0 || parameters.size() > max_parameters || results.empty() ||
        !std::ranges::all_of(parameters, is_simple) || !std::ranges::all_of(results, is_simple)) {
        return;
    }

    push_accelerator(lua);
    lua_insert(lua, -2);
    lua_pushlightuserdata(lua, const_cast<TroupeService*>(&service));
    push_integer(lua, service.parameter_count);
    push_integer(lua, service.result_count);
    lua_call(lua, 4, 1);
}

} // namespace troupe::lua
