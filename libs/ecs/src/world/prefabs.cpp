// Prefabs, and cloning, which is capturing a prefab and spawning it.

#include "core.hpp"
#include "storage/memory.hpp"

#include <troupe/ecs/prefab.hpp>
#include <troupe/ecs/reflection.hpp>

#include <unordered_map>
#include <utility>

namespace troupe {

using detail::Component;
using detail::Core;

namespace {

/// A part's handle has its position for an index, and this, which no entity has, for a generation.
constexpr std::uint32_t part_generation = 1U << 30;

Entity part_handle(std::size_t position) {
    return {static_cast<std::uint32_t>(position), part_generation};
}

bool is_part(Entity handle, std::size_t part_count) {
    return handle.generation() == part_generation && handle.index() < part_count;
}

/// Copies what a clone gets of one entity, other than its parent.
void capture_components(const Core& core, Entity entity, Bundle& part) {
    core.each_component(entity.index(), [&](const Component& component) {
        const Type& type = *component.type;
        const Description& description = type.description();
        if (&component == &core.child_of || description.unique ||
            (description.transient && !detail::can_copy(type))) {
            return;
        }
        if (!detail::can_copy(type)) {
            core.errors.fail("cannot copy " + core.world.label(entity) + ": its " +
                             detail::name_of(type) + " cannot be copied, and is not described " +
                             "as unique or transient");
        }

        if (component.storage != Storage::relationship) {
            part.set_boxed(Boxed::copy_of(type, core.value(component, entity.index())));
            return;
        }
        for (const Entity target : core.relationships.targets(component, entity.index())) {
            const void* value = core.relationships.link(component, entity.index(), target.index());
            part.set_boxed(Boxed::copy_of(type, value), target);
        }
    });
}

Prefab capture_entities(const Core& core, Entity root, EntityRange descendants) {
    if (!core.world.alive(root)) {
        core.errors.fail("cannot copy " + core.world.label(root) + ", which is not alive");
    }

    Prefab prefab;
    std::unordered_map<Entity, Entity> parts = {{root, prefab.root()}};
    capture_components(core, root, prefab.part(prefab.root()));

    for (const Entity entity : descendants) {
        const Entity part = prefab.add(parts.at(core.world.parent(entity)));
        parts.emplace(entity, part);
        capture_components(core, entity, prefab.part(part));
    }

    const auto localise = [&](Entity& entity) {
        if (const auto found = parts.find(entity); found != parts.end()) {
            entity = found->second;
        }
    };
    for (std::size_t i = 0; i < parts.size(); ++i) {
        for (Bundle::Entry& entry : prefab.part(part_handle(i)).entries()) {
            localise(entry.target);
            visit_entities(*entry.value.type(), entry.value.get(), localise);
        }
    }
    return prefab;
}

Entity spawn_beside(World& world, Entity original, const Prefab& copy) {
    const Item parent{&type_of<ChildOf>(), nullptr, world.parent(original)};
    return world.instantiate(copy, {&parent, parent.target ? 1U : 0U});
}

void override_fields(const World& world, Bundle& root, const Value& fields) {
    for (const auto& [name, data] : fields.as_object()) {
        const Type* type = world.find_type(name);
        for (const Bundle::Entry& entry : root.entries()) {
            type = entry.value.type()->description().name == name ? entry.value.type() : type;
        }
        if (type == nullptr) {
            world.fail("cannot override " + name + ": no component has that name");
        }

        void* value = root.find(*type);
        assign(*type, value != nullptr ? value : root.set_item({type}), data);
    }
}

/// Records one copy of a prefab, under handles that are already promised.
class PrefabSpawner {
public:
    PrefabSpawner(Core& core, detail::CommandBuffer& buffer, std::span<const Entity> handles)
        : core_(core), buffer_(buffer), handles_(handles) {}

    /// A link to a part that comes later, or to itself, has to wait until that part is alive.
    void spawn(std::size_t position, const Bundle& part) {
        record(detail::Op::spawn, position, part, false);
    }

    void link_ahead(std::size_t position, const Bundle& part) {
        record(detail::Op::set, position, part, true);
    }

private:
    void record(detail::Op op, std::size_t position, const Bundle& part, bool ahead) {
        items_.clear();
        for (const auto& [value, target] : part.entries()) {
            const bool inside = is_part(target, handles_.size());
            const bool gone = target && !inside && !core_.may_change(target);

            if (!gone && ahead == (inside && target.index() >= position)) {
                items_.push_back({value.type(), const_cast<void*>(value.get()), target});
            }
        }
        if (ahead && items_.empty()) {
            return;
        }

        const auto remap = [this](Entity& entity) {
            entity = is_part(entity, handles_.size()) ? handles_[entity.index()] : entity;
        };
        for (Item& item : buffer_.record_copies(op, handles_[position], items_).items()) {
            remap(item.target);
            visit_entities(*item.type, item.value, remap);
        }
    }

    Core& core_;
    detail::CommandBuffer& buffer_;
    std::span<const Entity> handles_;
    std::vector<Item> items_;
};

} // namespace

Prefab::Prefab() : parts_(1) {}

Entity Prefab::root() const {
    return part_handle(0);
}

Bundle& Prefab::part(Entity handle) {
    if (!is_part(handle, parts_.size())) {
        throw Error("that handle is not a part of this prefab");
    }
    return parts_[handle.index()];
}

Entity Prefab::add_part(Entity parent) {
    part(parent);

    Bundle added;
    added.set(child_of(parent));
    parts_.push_back(std::move(added));
    return part_handle(parts_.size() - 1);
}

Entity World::clone(Entity entity) {
    return spawn_beside(*this, entity, capture_entities(*core_, entity, {}));
}

Entity World::clone_subtree(Entity root) {
    return spawn_beside(*this, root, capture(root));
}

Prefab World::capture(Entity root) const {
    return capture_entities(*core_, root, descendants(root));
}

void World::add_prefab(std::string prefab_name, Prefab prefab) {
    core_->expect_serial("add a prefab");
    core_->prefabs.insert_or_assign(std::move(prefab_name), std::move(prefab));
}

const Prefab* World::find_prefab(std::string_view prefab_name) const {
    const auto found = core_->prefabs.find(prefab_name);
    return found != core_->prefabs.end() ? &found->second : nullptr;
}

const Prefab& World::prefab_named(std::string_view prefab_name) const {
    const Prefab* found = find_prefab(prefab_name);
    if (found == nullptr) {
        fail("there is no prefab named \"" + std::string(prefab_name) + '"');
    }
    return *found;
}

Entity World::instantiate(const Prefab& prefab, std::span<const Item> overrides,
                          const Value& fields) {
    const std::span<const Bundle> parts = prefab.parts();

    Bundle root = parts.front();
    for (const Item& item : overrides) {
        if (item.target && !core_->may_change(item.target) && !is_part(item.target, parts.size())) {
            fail("cannot link a prefab's root to " + label(item.target) + ", which is not alive");
        }
        root.set_item(item);
    }
    if (!fields.is_null()) {
        override_fields(*this, root, fields);
    }

    std::vector<Entity> handles(parts.size());
    if (!store_.parallel) {
        core_->make_room_for(parts.size());
    }
    for (Entity& handle : handles) {
        handle = core_->promise();
    }

    try {
        core_->timeline.spawn_together([&](detail::CommandBuffer& buffer) {
            PrefabSpawner spawner(*core_, buffer, handles);
            for (std::size_t i = 0; i < parts.size(); ++i) {
                spawner.spawn(i, i == 0 ? root : parts[i]);
            }
            for (std::size_t i = 0; i < parts.size(); ++i) {
                spawner.link_ahead(i, i == 0 ? root : parts[i]);
            }
        });
    } catch (...) {
        // None is alive, so this only gives up the promises that no command took over.
        for (const Entity handle : handles) {
            core_->destroy(handle);
        }
        throw;
    }
    return handles.front();
}

} // namespace troupe
