#include "image/incoming_set.hpp"

#include "core.hpp"

#include <utility>

namespace troupe::detail {

IncomingSet::~IncomingSet() {
    each_value([this](void* value) {
        destroy_value(*component_.type, value);
        component_.values.give_back(value);
    });
}

void IncomingSet::each_value(FunctionRef<void(void*)> visit) const {
    if (is_relationship()) {
        links_.each([&](const Links::Link& link) { visit(link.value); });
        return;
    }

    for (const SparseSet::Entry& member : members_.entries()) {
        visit(member.value);
    }
}

void IncomingSet::prepare() {
    // At least as much room as the old ones have, which `World::reserve` may have asked for.
    members_.reserve_like(component_.members);
    if (is_relationship()) {
        links_.reserve_like(core_.relationships.ensure_links(component_));
    }
    if (source_ == nullptr) {
        return;
    }

    for (const Image::Link& link : source_->links) {
        links_.prepare(link.source, link.target, 1);
        links_.insert(link.source, link.target, build(link.value));
    }

    for (const auto& [value, index] : source_->members) {
        members_.prepare(index);
        members_.insert(index,
                        is_relationship() ? links_[links_.first_from(index)].value : build(value));
    }
}

void* IncomingSet::build(void* from) {
    void* slot = component_.values.take();
    try {
        build_transferred(*component_.type, source_->transfer, slot, from);
    } catch (...) {
        component_.values.give_back(slot);
        throw;
    }
    return slot;
}

void* IncomingSet::find(std::uint32_t index, std::uint32_t target) const {
    if (target == no_index) {
        return members_.find(index);
    }

    const std::uint32_t link = links_.find(index, target);
    return link != no_index ? links_[link].value : nullptr;
}

void IncomingSet::each_link(std::uint32_t source,
                            FunctionRef<void(std::uint32_t, void*)> visit) const {
    for (std::uint32_t link = links_.first_from(source); link != no_index;
         link = links_[link].from_source.next) {
        visit(links_[link].target, links_[link].value);
    }
}

void IncomingSet::carry_over(const IncomingTables& tables) noexcept {
    if (transfer() != Transfer::keep) {
        return;
    }

    for (const Image::Link& link : source_->links) {
        Links& old = *core_.relationships.links(component_);
        const std::uint32_t kept = old.find(link.source, link.target);

        if (kept != no_index && tables.survives(link.source) && tables.survives(link.target)) {
            std::swap(old[kept].value, links_[links_.find(link.source, link.target)].value);
        }
    }

    for (const auto& [unused, index] : source_->members) {
        void* kept = tables.survives(index) ? component_.members.find(index) : nullptr;

        if (is_relationship()) {
            members_.repoint(index, links_[links_.first_from(index)].value);
        } else if (kept != nullptr) {
            component_.members.repoint(index, members_.find(index));
            members_.repoint(index, kept);
        }
    }
}

void IncomingSet::commit() noexcept {
    std::swap(component_.members, members_);
    if (is_relationship()) {
        std::swap(*core_.relationships.links(component_), links_);
    }

    const Tick now = core_.store.now();
    component_.changed = now;
    if (!component_.tracked) {
        return;
    }

    for (const SparseSet* set : {&members_, &component_.members}) {
        for (const SparseSet::Entry& member : set->entries()) {
            component_.changes.mark(member.index, now);
        }
    }
}

} // namespace troupe::detail
