#pragma once

#include "errors.hpp"

#include <troupe/ecs/detail/component.hpp>
#include <troupe/ecs/item.hpp>

#include <span>
#include <vector>

namespace troupe::detail {

class Core;

/// One value on its way to an entity.
struct Arrival {
    Component* component;
    /// The caller's value, to be moved from.
    void* given = nullptr;
    /// Otherwise a value to be copied. With neither, it is the default.
    const void* prototype = nullptr;
    /// Of a link.
    std::uint32_t target = no_index;
    /// The value that it replaces, if any.
    void* existing = nullptr;
    /// Whether the caller named it, rather than a requirement.
    bool named = true;
    /// The value once built, in a slot of the component's pool. Still owned here while not null.
    void* staged = nullptr;

    void* source() const { return staged != nullptr ? staged : given; }
};

/// Everything that one change brings to one entity: what the caller named, and what that
/// requires. Gathering it changes nothing, and so it is where a change is refused.
class Arrivals {
public:
    enum class Mode : std::uint8_t { replace, keep_existing };

    explicit Arrivals(Core& core) : core_(core) {}

    /// For `entity`, or for a new one if that is not alive. Leaves them in order of component id.
    Refusal gather(Entity entity, std::span<const Item> items, Mode mode);

    /// The part of `gather` that looks at one link's target.
    Refusal check_link(Entity entity, Component& relationship, Entity target);

    /// Builds what has no value to move from, or cannot be moved without risk. May throw.
    void stage(Arrival& arrival);

    /// Destroys whatever is staged and was not taken over.
    void clear() noexcept;

    std::span<Arrival> all() { return arrivals_; }

    /// The table that an entity of `from` ends up in.
    Table& destination(Table& from);

private:
    Refusal add_item(Entity entity, const Item& item, Mode mode);
    Refusal add_requirements(Entity entity);
    void* current_value(Entity entity, const Component& component, std::uint32_t target) const;
    Arrival& insert(Component& component);

    Core& core_;
    std::vector<Arrival> arrivals_;
    std::vector<Component*> requiring_;
    std::vector<Component*> gained_;
};

} // namespace troupe::detail
