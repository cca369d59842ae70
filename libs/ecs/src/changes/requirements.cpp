#include "changes/requirements.hpp"

#include "storage/memory.hpp"

#include <algorithm>
#include <utility>

namespace troupe::detail {

std::span<const Requirements::Need> Requirements::of(const Component& component) {
    if (!rules(component).closure) {
        std::vector<Need> closure = close_over(component);
        rules(component).closure = std::move(closure);
    }
    return *rules(component).closure;
}

void Requirements::add(Component& component, Requirement requirement) {
    rules(component).added.push_back(std::move(requirement));
    component.has_rules = true;
    component.refresh_quiet();

    for (Rules& each : rules_) {
        each.closure.reset();
    }
}

std::span<const Requirement> Requirements::added_to(const Component& component) const {
    if (component.id >= rules_.size()) {
        return {};
    }
    return rules_[component.id].added;
}

void Requirements::check(const Component& component, const Requirement& requirement) const {
    if (requirement.type == nullptr) {
        errors_.fail("a requirement of " + name_of(*component.type) + " names no type");
    }

    const Type& required = *requirement.type;
    const auto refuse = [&](const char* reason) {
        errors_.fail(name_of(*component.type) + " cannot require " + name_of(required) + reason);
    };

    if (required.storage == Storage::relationship) {
        refuse(", a relationship, because it would have no target");
    }
    if (requirement.value && requirement.value.type()->hash != required.hash) {
        refuse(" with a value of another type");
    }
    if (requirement.value && !can_copy(required)) {
        refuse(" with a value, because it cannot be copied");
    }
}

Requirements::Rules& Requirements::rules(const Component& component) {
    if (component.id >= rules_.size()) {
        rules_.resize(component.id + 1);
    }
    return rules_[component.id];
}

std::vector<Requirements::Need> Requirements::close_over(const Component& component) {
    std::vector<Need> needs;

    const auto follow = [&](const Component& from, const std::vector<Requirement>& direct) {
        for (const Requirement& rule : direct) {
            check(from, rule);
            Component* required = &registry_.declare(*rule.type);

            const auto known = std::find_if(needs.begin(), needs.end(), [&](const Need& need) {
                return need.component == required;
            });
            if (known == needs.end() && required != &component) {
                needs.push_back({required, rule.value.get()});
            } else if (known != needs.end() && known->value == nullptr) {
                known->value = rule.value.get();
            }
        }
    };

    // Breadth first, with the list as its own queue.
    for (std::size_t next = 0; next <= needs.size(); ++next) {
        const Component& from = next == 0 ? component : *needs[next - 1].component;
        follow(from, from.type->description().requirements);
        follow(from, rules(from).added);
    }
    return needs;
}

} // namespace troupe::detail
