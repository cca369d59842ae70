#pragma once

#include "live/text_map.hpp"

#include <troupe/ecs.hpp>

#include <cstdint>
#include <optional>
#include <vector>

namespace troupe::detail {

/// Named sets of entities, searchable from both ends. Tags are one family of them, and groups
/// another. It is a plain value: a copy is a checkpoint.
class LabelSets {
public:
    using SetId = std::uint32_t;

    /// Whether a set goes with its last member.
    enum class WhenEmpty : std::uint8_t { drop, keep };

    explicit LabelSets(WhenEmpty when_empty) : when_empty_(when_empty) {}

    std::optional<SetId> find(std::string_view name) const;
    SetId find_or_create(std::string_view name);
    std::size_t set_count() const { return ids_.size(); }

    /// The entity must be alive, and not in the set. Constant time.
    void insert(std::string_view name, Entity entity);

    /// These two cost the number of sets that the entity is in.
    bool contains(SetId set, Entity entity) const;
    bool erase(SetId set, Entity entity);

    std::size_t count_of(Entity entity) const;

    /// The names of the entity's sets, sorted.
    std::vector<std::string> names_of(Entity entity) const;

    /// The members that exist, in no useful order. Clears out the dead ones that it passes.
    std::vector<Entity> members(const World& world, SetId set);

private:
    static constexpr std::uint32_t none = ~std::uint32_t{0};

    struct Membership {
        Entity entity;
        SetId set = 0;
        std::uint32_t previous_in_set = none;
        std::uint32_t next_in_set = none;
        std::uint32_t next_of_entity = none; ///< Also chains the unused memberships.
    };

    struct Set {
        std::string name;
        std::uint32_t first = none;
    };

    std::uint32_t first_of(Entity entity) const;
    void clear_slot(std::uint32_t index);
    void release(std::uint32_t membership);

    WhenEmpty when_empty_;
    TextMap<SetId> ids_;
    std::vector<Set> sets_;
    std::vector<SetId> unused_sets_;
    std::vector<Membership> memberships_;
    std::uint32_t first_unused_ = none;
    std::vector<std::uint32_t> first_by_index_;
};

} // namespace troupe::detail
