// Each membership is one record in a pool, threaded on two lists: its set's and its entity's.
//
// Nothing here is told when an entity dies, so labels add nothing to the cost of destroying one, on
// any path. A membership holds the whole handle, generation included, and so can never be mistaken
// for one of the slot's next occupant. The dead are cleared out when a search passes them or their
// slot joins a set again, which bounds them by the number of slots.

#include "live/label_sets.hpp"

#include <troupe/scene/lifetime.hpp>

#include <algorithm>

namespace troupe::detail {

std::optional<LabelSets::SetId> LabelSets::find(std::string_view name) const {
    const auto found = ids_.find(name);
    return found == ids_.end() ? std::nullopt : std::optional(found->second);
}

LabelSets::SetId LabelSets::find_or_create(std::string_view name) {
    if (const auto set = find(name)) {
        return *set;
    }

    if (unused_sets_.empty()) {
        sets_.emplace_back();
        unused_sets_.push_back(static_cast<SetId>(sets_.size() - 1));
    }

    const SetId set = unused_sets_.back();
    sets_[set].name = name;
    ids_.emplace(name, set);
    unused_sets_.pop_back();
    return set;
}

void LabelSets::insert(std::string_view name, Entity entity) {
    const std::uint32_t index = entity.index();
    if (index >= first_by_index_.size()) {
        first_by_index_.resize(index + std::size_t{1}, none);
    }
    if (first_of(entity) == none) {
        clear_slot(index);
    }

    if (first_unused_ == none) {
        memberships_.emplace_back();
        first_unused_ = static_cast<std::uint32_t>(memberships_.size() - 1);
    }

    const SetId set = find_or_create(name);
    const std::uint32_t added = first_unused_;
    const std::uint32_t next = sets_[set].first;
    first_unused_ = memberships_[added].next_of_entity;

    memberships_[added] = {.entity = entity,
                           .set = set,
                           .next_in_set = next,
                           .next_of_entity = first_by_index_[index]};
    if (next != none) {
        memberships_[next].previous_in_set = added;
    }
    sets_[set].first = added;
    first_by_index_[index] = added;
}

bool LabelSets::contains(SetId set, Entity entity) const {
    for (std::uint32_t at = first_of(entity); at != none; at = memberships_[at].next_of_entity) {
        if (memberships_[at].set == set) {
            return true;
        }
    }
    return false;
}

bool LabelSets::erase(SetId set, Entity entity) {
    if (!contains(set, entity)) {
        return false;
    }

    std::uint32_t* link = &first_by_index_[entity.index()];
    while (memberships_[*link].set != set) {
        link = &memberships_[*link].next_of_entity;
    }

    const std::uint32_t erased = *link;
    *link = memberships_[erased].next_of_entity;
    release(erased);
    return true;
}

std::size_t LabelSets::count_of(Entity entity) const {
    std::size_t count = 0;
    for (std::uint32_t at = first_of(entity); at != none; at = memberships_[at].next_of_entity) {
        ++count;
    }
    return count;
}

std::vector<std::string> LabelSets::names_of(Entity entity) const {
    std::vector<std::string> names;
    for (std::uint32_t at = first_of(entity); at != none; at = memberships_[at].next_of_entity) {
        names.push_back(sets_[memberships_[at].set].name);
    }
    std::ranges::sort(names);
    return names;
}

std::vector<Entity> LabelSets::members(const World& world, SetId set) {
    std::vector<Entity> found;

    for (std::uint32_t at = sets_[set].first; at != none;) {
        const Entity entity = memberships_[at].entity;
        at = memberships_[at].next_in_set;

        if (exists(world, entity)) {
            found.push_back(entity);
        } else {
            clear_slot(entity.index());
        }
    }
    return found;
}

std::uint32_t LabelSets::first_of(Entity entity) const {
    if (entity.index() >= first_by_index_.size()) {
        return none;
    }

    const std::uint32_t first = first_by_index_[entity.index()];
    return first != none && memberships_[first].entity == entity ? first : none;
}

void LabelSets::clear_slot(std::uint32_t index) {
    while (first_by_index_[index] != none) {
        const std::uint32_t first = first_by_index_[index];
        first_by_index_[index] = memberships_[first].next_of_entity;
        release(first);
    }
}

void LabelSets::release(std::uint32_t membership) {
    Membership& released = memberships_[membership];
    Set& set = sets_[released.set];

    const std::uint32_t previous = released.previous_in_set;
    (previous == none ? set.first : memberships_[previous].next_in_set) = released.next_in_set;
    if (released.next_in_set != none) {
        memberships_[released.next_in_set].previous_in_set = previous;
    }

    released.next_of_entity = first_unused_;
    first_unused_ = membership;

    if (set.first == none && when_empty_ == WhenEmpty::drop) {
        ids_.erase(set.name);
        unused_sets_.push_back(released.set);
    }
}

} // namespace troupe::detail
