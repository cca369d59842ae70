#pragma once

#include "storage/registry.hpp"

#include <troupe/ecs/description.hpp>

#include <optional>
#include <span>
#include <vector>

namespace troupe::detail {

/// Which components arrive with which.
class Requirements {
public:
    struct Need {
        Component* component;
        /// To be copied. If null, the default is used.
        const void* value;
    };

    Requirements(Registry& registry, const Errors& errors) : registry_(registry), errors_(errors) {}

    /// All that `component` requires, directly or not, each once. Where rules disagree on a
    /// value, a given one beats a default, and then the nearer rule wins.
    std::span<const Need> of(const Component& component);

    /// A rule beside those in the component's description.
    void add(Component& component, Requirement requirement);

    std::span<const Requirement> added_to(const Component& component) const;

    /// Forgets the added rules, and destroys their values.
    void clear() noexcept { rules_.clear(); }

    /// Fails if the rule could never be met.
    void check(const Component& component, const Requirement& requirement) const;

private:
    struct Rules {
        std::vector<Requirement> added;
        std::optional<std::vector<Need>> closure;
    };

    Rules& rules(const Component& component);
    std::vector<Need> close_over(const Component& component);

    Registry& registry_;
    const Errors& errors_;

    /// By component id.
    std::vector<Rules> rules_;
};

} // namespace troupe::detail
