#pragma once

#include "hosting/hosts.hpp"

#include <troupe/ecs.hpp>

#include <set>

namespace troupe::detail {

/// How far a script has come. It only moves forwards, except between `enabled` and `disabled`.
enum class Stage : std::uint8_t {
    attached, ///< Its file has not run.
    loaded,
    created,
    enabled,
    disabled,
    failed,
    ended,
};

/// One script on one entity, or one with no owner.
struct Instance : std::enable_shared_from_this<Instance> {
    Instance(Entity entity, std::string uri, Value authored)
        : owner(entity), module(std::move(uri)), properties(std::move(authored)) {}

    Instance(const Instance&) = delete;
    Instance& operator=(const Instance&) = delete;
    ~Instance() { discard(); }

    [[nodiscard]] bool over() const { return stage >= Stage::failed; }

    [[nodiscard]] bool has(std::uint32_t hook) const {
        return script != nullptr && (script->hooks & (1U << hook)) != 0;
    }

    void discard() {
        if (script != nullptr) {
            host->api().discard(host->state(), std::exchange(script, nullptr));
        }
    }

    TroupeScript* script = nullptr;
    std::shared_ptr<LoadedHost> host;
    Stage stage = Stage::attached;
    bool wanted = true; ///< Its entity and its attachment are both enabled.
    bool started = false;
    bool requires_modules = false;

    Entity owner;
    std::string entity_id; ///< Kept, because `on_destroy` comes after the entity has gone.
    std::string module;
    std::string path; ///< Empty until the module has been found.
    Value properties;

    /// Its timers, subscriptions, systems and queries, which end with it.
    std::set<std::int64_t> leases;
};

/// A script's function, with the instance that answers for it.
struct Callback {
    std::shared_ptr<Instance> instance;
    ScriptReference function;
};

} // namespace troupe::detail
