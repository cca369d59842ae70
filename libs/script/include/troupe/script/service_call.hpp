#pragma once

#include <troupe/ecs.hpp>
#include <troupe/script/abi_value.h>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace troupe {

namespace detail {
class ScriptSystem;
}

/// How a script named an entity, before any look-up. For services that answer about entities that
/// may be absent; the others simply take an `Entity`. It is borrowed for the length of the call.
class EntityName {
public:
    explicit EntityName(const TroupeValue& value) : value_(value) {}

    /// Whether the script gave a string, which is a stable id or a path.
    [[nodiscard]] bool is_text() const { return value_.kind == troupe_string; }

    /// Only if `is_text`.
    [[nodiscard]] std::string_view text() const { return {value_.text, value_.size}; }

    /// As the script gave it: nil, a handle, a string or a path handle.
    [[nodiscard]] const TroupeValue& value() const { return value_; }

private:
    TroupeValue value_;
};

/// As the last parameter, all the remaining arguments, borrowed for the length of the call.
struct RestArguments {
    std::span<const TroupeValue> values;
};

/// A result that reaches the script as a numeric handle, where an `Entity` would be a stable id.
struct EntityHandle {
    Entity entity;
};

/// The call in progress. A service takes it as its first parameter when `World&` is not enough.
class ServiceCall {
public:
    /// The world of the calling script.
    [[nodiscard]] World& world() const { return *world_; }

    /// The calling script's entity, which may have died; null for a script with no owner.
    [[nodiscard]] Entity owner() const;

    /// The live entity of that name, where nil names the owner. Throws if there is none.
    [[nodiscard]] Entity resolve(const EntityName& name) const;

    /// The same, but null when it is absent or the path is ambiguous.
    [[nodiscard]] Entity find(const EntityName& name) const;

    // For Troupe's own services.
    ServiceCall(detail::ScriptSystem& system, World& world) : system_(&system), world_(&world) {}
    [[nodiscard]] detail::ScriptSystem& system() const { return *system_; }

private:
    detail::ScriptSystem* system_;
    World* world_;
};

} // namespace troupe
