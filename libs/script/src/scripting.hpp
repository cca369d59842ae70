#pragma once

#include "lifecycle/events.hpp"
#include "lifecycle/timers.hpp"
#include "model/entity_model.hpp"

namespace troupe::detail {

/// The world resource that holds this whole layer. No checkpoint or save includes it.
struct Scripting {
    static constexpr bool copyable = false;

    Scripting(World& world, ScriptOptions options) : system(world, std::move(options)) {}

    ScriptSystem system;
    ScriptChecker checker{system};
    Lifecycle lifecycle{system, checker};
    Timers timers{system, lifecycle};
    Events events{system, lifecycle};
    EntityModel entity_model{system, lifecycle};
};

inline Scripting& scripting_of(World& world) {
    auto* scripting = world.try_resource<Scripting>();
    if (scripting == nullptr) {
        throw Error("this world has no scripts: call install_script first");
    }
    return *scripting;
}

inline void describe(Reflect<Scripting>& type) {
    type.internal().transient();
}

} // namespace troupe::detail
