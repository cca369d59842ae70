#include "image/incoming_world.hpp"

#include "core.hpp"
#include "image/queue_copy.hpp"

#include <algorithm>

namespace troupe::detail {

IncomingWorld::IncomingWorld(Core& core, const Image& image)
    : core_(core), image_(image), tables_(core, image), queue_(core.timeline.blocks()) {
    check();

    tables_.prepare();
    prepare_sets();
    prepare_resources();
    core.store.hierarchy.cover(image.parents.size());
    if (image.queue) {
        queue_.append_copy(image.queue->commands());
    }

    for (const auto& component : core.registry.all()) {
        if (component->tracked) {
            component->changes.cover(image.ledger.slots);
        }
    }
}

void IncomingWorld::check() const {
    if (image_.ledger.used > core_.store.entities.limit()) {
        core_.errors.fail(core_.limit_message(image_.ledger.used));
    }
    if (image_.queue && image_.origin != core_.registry.defined_types()) {
        core_.errors.fail("cannot take over the changes that another world had queued");
    }

    for (const Image::Table& table : image_.tables) {
        for (const Image::Column& column : table.columns) {
            check(*column.type, table.entities.empty() ? Transfer::skip : column.transfer);
        }
    }
    for (const Image::Set& set : image_.sets) {
        check(*set.type, set.transfer);
    }
    for (const Image::Resource& resource : image_.resources) {
        check(*resource.type, resource.value != nullptr ? resource.transfer : Transfer::skip);
    }
}

void IncomingWorld::check(const Type& type, Transfer transfer) const {
    const auto refuse = [&](const char* reason) {
        core_.errors.fail("cannot restore " + name_of(type) + ", which " + reason);
    };

    if (type.module == nullptr && core_.store.find(type) == nullptr) {
        refuse("another world defined");
    }
    if (transfer == Transfer::copy && !can_copy(type)) {
        refuse("cannot be copied");
    }
    if (transfer == Transfer::move && !can_move(type)) {
        refuse("cannot be moved");
    }
    if (transfer == Transfer::keep && !has_default(type)) {
        refuse("has no default value");
    }
}

void IncomingWorld::prepare_sets() {
    std::vector<const Image::Set*> sources;
    for (const Image::Set& set : image_.sets) {
        const std::uint32_t id = core_.registry.declare(*set.type).id;
        sources.resize(std::max<std::size_t>(sources.size(), id + 1));
        sources[id] = &set;
    }

    sources.resize(core_.registry.all().size());
    sets_.resize(sources.size());

    for (std::size_t id = 0; id < sources.size(); ++id) {
        Component& component = *core_.registry.all()[id];
        const Image::Set* source = sources[id];

        if (source != nullptr ? source->transfer != Transfer::skip
                              : !component.members.entries().empty()) {
            sets_[id] = std::make_unique<IncomingSet>(core_, component, source);
            sets_[id]->prepare();
        }
    }
}

void IncomingWorld::prepare_resources() {
    core_.resources.reserve(image_.resources.size());

    for (const Image::Resource& resource : image_.resources) {
        Component& component = core_.registry.declare(*resource.type);

        if (resource.value == nullptr) {
            resources_.push_back({&component, {}});
        } else if (resource.transfer == Transfer::copy || resource.transfer == Transfer::move) {
            resources_.push_back({&component, Resources::build(*component.type, [&](void* place) {
                                      build_transferred(*component.type, resource.transfer, place,
                                                        resource.value);
                                  })});
        }
    }
}

void IncomingWorld::commit_entities() noexcept {
    tables_.carry_over();
    for (const auto& set : sets_) {
        if (set) {
            set->carry_over(tables_);
            set->commit();
        }
    }

    tables_.commit();
    if (!image_.skip_hierarchy) {
        commit_hierarchy();
    }
    sets_.clear();
}

void IncomingWorld::commit_hierarchy() noexcept {
    Store& store = core_.store;
    const std::span<const std::uint32_t> old = store.hierarchy.parents();
    const auto count =
        static_cast<std::uint32_t>(std::min<std::size_t>(old.size(), store.entities.slots()));

    for (std::uint32_t index = 0; index < count; ++index) {
        if (old[index] != parent(index) && store.entities[index].table() != nowhere) {
            core_.editor.mark_reparented(index);
        }
    }

    store.hierarchy.assign(image_.parents, image_.nodes);
    core_.child_of.changed = store.now();
}

void IncomingWorld::commit_rest() noexcept {
    for (auto& [component, value] : resources_) {
        core_.resources.overwrite(*component, std::move(value));
    }

    core_.clock = image_.clock;
    core_.random = image_.random;
    core_.seed = image_.seed;

    // Ahead of whatever observers have queued.
    queue_.append(core_.timeline.queued());
    core_.timeline.queued().append(queue_);
}

} // namespace troupe::detail
