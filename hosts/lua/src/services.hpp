#pragma once

#include "host.hpp"

namespace troupe::lua {

/// The services, `troupe.ecs`, their aliases, `Game` and `require`.
void open_services(lua_State* lua);

void push_service(lua_State* lua, const TroupeService& service);

/// Calls the service, pushes its results and counts them. Raises if it refuses.
inline int call_and_push(lua_State* lua, const Host& host, const TroupeService& service,
                         std::span<const TroupeValue> arguments) {
    std::array<TroupeValue, troupe_max_results> results;
    if (service.call(host.runtime.context, &service, arguments.data(), arguments.size(),
                     results.data()) == 0) {
        host.raise_refusal(lua);
    }

    for (std::uint32_t index = 0; index < service.result_count; ++index) {
        push_value(lua, results[index]);
    }
    return static_cast<int>(service.result_count);
}

} // namespace troupe::lua
