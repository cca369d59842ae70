#include "saves/grafting.hpp"

#include <troupe/ecs/world.hpp>
#include <troupe/snapshot/save.hpp>

#include <limits>

namespace troupe::detail {

namespace {

std::vector<Item> items_in(Contents::Entry& entry) {
    std::vector<Item> items;
    items.reserve(entry.components.size() + 1);

    for (Boxed& value : entry.components) {
        items.push_back({value.type(), value.get()});
    }
    return items;
}

/// A copy may have been destroyed by its own world, or by an observer meanwhile. Whatever was
/// meant for it is passed over.
class Graft {
public:
    Graft(World& world, Contents& contents, const HandleMap& handles)
        : world_(world), contents_(contents), handles_(handles) {}

    /// Whatever goes does so before anything comes, so that no step on the way makes a cycle or
    /// has an id twice. Survivors are unlinked from the dead first, or they would go with them.
    void apply(std::span<const Entity> dead) {
        for (Contents::Entry& entry : contents_.entries) {
            take_away(entry);
        }
        world_.destroy_batch(dead);

        for (Contents::Entry& entry : contents_.entries) {
            if (world_.alive(local(entry.entity))) {
                world_.set_items(local(entry.entity), items_in(entry));
                placed_.push_back(&entry);
            } else if (!entry.parent) {
                spawn(entry, {});
            }
        }

        // NOLINTNEXTLINE(modernize-loop-convert): it grows
        for (std::size_t next = 0; next < placed_.size(); ++next) {
            place_children(*placed_[next]);
        }

        for (Contents::Entry& entry : contents_.entries) {
            for (auto& [type, target, order, value] : entry.links) {
                const Item link{type, value.get(), local(target)};
                world_.try_set_items(local(entry.entity), {&link, 1});
            }
        }
    }

private:
    Entity local(Entity saved) const {
        const auto found = handles_.find(saved);
        return found != handles_.end() ? found->second : Entity();
    }

    void take_away(const Contents::Entry& entry) {
        const Entity entity = local(entry.entity);

        world_.remove_types(entity, entry.removed);
        for (const Contents::Link& link : entry.unlinked) {
            world_.unrelate(entity, *link.type, local(link.target));
        }
        for (const Entity child : entry.children) {
            if (world_.parent(local(child)) != entity) {
                world_.remove<ChildOf>(local(child));
            }
        }
    }

    void spawn(Contents::Entry& entry, Entity parent) {
        const Entity entity = local(entry.entity);
        if (!world_.expected(entity)) {
            return;
        }

        std::vector<Item> items = items_in(entry);
        if (parent) {
            items.push_back({&type_of<ChildOf>(), nullptr, parent});
        }
        world_.spawn_promised(entity, items);
        placed_.push_back(&entry);
    }

    void place_children(const Contents::Entry& entry) {
        const Entity parent = local(entry.entity);

        for (std::size_t i = 0; i < entry.children.size() && world_.alive(parent); ++i) {
            const Entity child = local(entry.children[i]);

            if (world_.parent(child) == parent) {
                world_.set_sibling_index(child, std::numeric_limits<std::size_t>::max());
            } else if (world_.alive(child)) {
                world_.try_set_parent(child, parent);
            } else if (Contents::Entry* unborn = contents_.find(entry.children[i])) {
                spawn(*unborn, parent);
            }
        }
    }

    World& world_;
    Contents& contents_;
    const HandleMap& handles_;

    /// Alive, in an order that puts new parents before their children.
    std::vector<Contents::Entry*> placed_;
};

} // namespace

void graft(World& world, DocumentReader& document, const Contents& checked, const std::string& name,
           ReadOptions options, HandleMap& handles, std::span<const Entity> dead) {
    std::vector<Entity> newcomers;
    for (const Contents::Entry& entry : checked.entries) {
        if (!handles.contains(entry.entity)) {
            newcomers.push_back(entry.entity);
        }
    }

    if (newcomers.size() > world.room()) {
        throw SaveError(name, "the world has no room for its " + std::to_string(newcomers.size()) +
                                  " entities; raise max_entities");
    }

    const auto remap = [&](Entity saved) {
        const auto found = handles.find(saved);
        return found != handles.end() ? found->second : Entity();
    };
    options.remap = remap;

    try {
        for (const Entity saved : newcomers) {
            Entity& local = handles[saved];
            local = world.promise();
        }

        Contents contents = read_contents(world, document, name, options);
        Graft(world, contents, handles).apply(dead);
        for (Boxed& value : contents.resources) {
            world.set_resource_item({value.type(), value.get()});
        }
    } catch (...) {
        for (const Entity saved : newcomers) {
            world.destroy(remap(saved));
            handles.erase(saved);
        }
        throw;
    }

    // Those whose parents were gone.
    for (const Entity saved : newcomers) {
        if (!world.alive(remap(saved))) {
            world.destroy(remap(saved));
        }
    }
}

} // namespace troupe::detail
