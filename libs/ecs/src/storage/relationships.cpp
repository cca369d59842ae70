#include "storage/relationships.hpp"

#include "storage/memory.hpp"

#include <algorithm>

namespace troupe::detail {

void* Relationships::link(const Component& relationship, std::uint32_t source,
                          std::uint32_t target) const {
    if (&relationship == &child_of_) {
        return store_.hierarchy[source].parent == target ? &child_of_ : nullptr;
    }

    const Links* all = links(relationship);
    const std::uint32_t found = all != nullptr ? all->find(source, target) : no_index;
    return found != no_index ? (*all)[found].value : nullptr;
}

EntityRange Relationships::targets(const Component& relationship, std::uint32_t source) const {
    if (&relationship == &child_of_) {
        return EntityRange(
            {store_, RangeWalk::single, store_.hierarchy[source].parent, source, nullptr});
    }

    const Links* all = links(relationship);
    return all != nullptr
               ? EntityRange({store_, RangeWalk::targets, all->first_from(source), source, all})
               : EntityRange();
}

EntityRange Relationships::sources(const Component& relationship, std::uint32_t target) const {
    if (&relationship == &child_of_) {
        return EntityRange(
            {store_, RangeWalk::siblings, store_.hierarchy[target].first_child, target, nullptr});
    }

    const Links* all = links(relationship);
    return all != nullptr
               ? EntityRange({store_, RangeWalk::sources, all->first_to(target), target, all})
               : EntityRange();
}

std::uint32_t Relationships::first_target(const Component& relationship,
                                          std::uint32_t source) const {
    if (&relationship == &child_of_) {
        return store_.hierarchy[source].parent;
    }

    const Links* all = links(relationship);
    const std::uint32_t first = all != nullptr ? all->first_from(source) : no_index;
    return first != no_index ? (*all)[first].target : no_index;
}

Links* Relationships::links(const Component& relationship) const {
    return relationship.id < links_by_id_.size() ? links_by_id_[relationship.id] : nullptr;
}

std::uint32_t Relationships::dependant(std::uint32_t target) const {
    for (const Kept& one : kept_) {
        if (const std::uint32_t first = one.cascade ? one.links->first_to(target) : no_index;
            first != no_index) {
            return (*one.links)[first].source;
        }
    }
    return no_index;
}

bool Relationships::would_cycle(std::uint32_t source, std::uint32_t target) {
    if (store_.hierarchy[source].first_child == no_index && dependant(source) == no_index) {
        return source == target;
    }

    const bool only_hierarchy = std::none_of(kept_.begin(), kept_.end(), [](const Kept& one) {
        return one.cascade && !one.links->empty();
    });
    return only_hierarchy ? store_.hierarchy.within(target, source) : leads_to(target, source);
}

bool Relationships::leads_to(std::uint32_t from, std::uint32_t wanted) {
    for (const std::uint32_t index : reached_) {
        is_reached_[index] = false;
    }
    reached_.clear();
    is_reached_.resize(store_.entities.capacity());

    const auto reach = [this](std::uint32_t index) {
        if (index != no_index && !is_reached_[index]) {
            reached_.push_back(index);
            is_reached_[index] = true;
        }
    };

    reach(from);
    for (std::size_t next = 0; next < reached_.size() && !is_reached_[wanted]; ++next) {
        const std::uint32_t index = reached_[next];
        reach(store_.hierarchy[index].parent);

        for (const Kept& one : kept_) {
            for (const Entity target :
                 one.cascade ? targets(*one.component, index) : EntityRange()) {
                reach(target.index());
            }
        }
    }
    return is_reached_[wanted];
}

void Relationships::prepare(Component& relationship, std::uint32_t source, std::uint32_t target,
                            std::size_t count) {
    if (&relationship == &child_of_) {
        store_.hierarchy.cover(std::size_t{std::max(source, target)} + 1);
    } else {
        ensure_links(relationship).prepare(source, target, count);
        relationship.members.prepare(source);
    }
}

void Relationships::reserve(Component& relationship, std::size_t count, std::size_t indices) {
    if (&relationship == &child_of_) {
        store_.hierarchy.cover(indices);
    } else {
        ensure_links(relationship).reserve(count, indices);
        relationship.members.reserve(count, indices);
    }
}

void Relationships::insert(Component& relationship, std::uint32_t source, std::uint32_t target,
                           void* value) noexcept {
    if (&relationship == &child_of_) {
        adopt(source, target);
        return;
    }

    store_.entities[source].set_flag();
    store_.entities[target].set_flag();

    Links& all = *links(relationship);
    if (all.first_from(source) == no_index) {
        relationship.members.insert(source, value);
    }
    all.insert(source, target, value);
}

void Relationships::repoint(Component& relationship, std::uint32_t source, std::uint32_t target,
                            void* value) noexcept {
    Links& all = *links(relationship);
    all[all.find(source, target)].value = value;
    relationship.members.repoint(source, all[all.first_from(source)].value);
}

void Relationships::erase(Component& relationship, std::uint32_t source,
                          std::uint32_t target) noexcept {
    if (&relationship == &child_of_) {
        orphan(source);
        return;
    }

    Links& all = *links(relationship);
    const std::uint32_t gone = all.find(source, target);
    void* value = all[gone].value;
    all.erase(gone);

    if (const std::uint32_t first = all.first_from(source); first != no_index) {
        relationship.members.repoint(source, all[first].value);
    } else {
        relationship.members.take(source);
    }

    destroy_value(*relationship.type, value);
    relationship.values.give_back(value);
}

Links& Relationships::ensure_links(Component& relationship) {
    if (Links* known = links(relationship)) {
        return *known;
    }

    links_by_id_.resize(std::max<std::size_t>(links_by_id_.size(), relationship.id + 1));
    const auto later = std::find_if(kept_.begin(), kept_.end(), [&](const Kept& one) {
        return one.component->id > relationship.id;
    });
    const auto added = kept_.insert(later, {&relationship, std::make_unique<Links>(),
                                            relationship.type->description().cascade});

    links_by_id_[relationship.id] = added->links.get();
    return *added->links;
}

} // namespace troupe::detail
