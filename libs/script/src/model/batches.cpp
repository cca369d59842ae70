// The operations that make many entities from one description: batches, and prefabs given as data.

#include "model/entity_model.hpp"
#include "model/items.hpp"

#include <troupe/scene/diagnostics.hpp>

#include <algorithm>
#include <cstring>

namespace troupe::detail {

namespace {

constexpr std::size_t values_in_item = 3;

/// One field's values for a whole batch.
struct GivenLane {
    std::size_t item;
    std::size_t offset;
    std::size_t size;
    const char* bytes;
};

GivenLane read_lane(const Catalog& catalog, std::span<const TroupeValue> given,
                    std::span<const Item> items, std::size_t count) {
    const ExposedComponent& component = catalog[whole_number_in(given[0]).value_or(-1)];
    if (component.packed.is_null()) {
        throw Error(component.name() + " is not packed, so a batch cannot be given its columns");
    }

    const auto item = std::ranges::find(items, component.type, &Item::type);
    if (item == items.end()) {
        throw Error("the batch is given a column of " + component.name() + ", which it lacks");
    }

    GivenLane lane{static_cast<std::size_t>(item - items.begin()), 0, component.type->size,
                   given[2].text};
    if (component.layout == Layout::fields) {
        const Field& field = component.field(given[1]);
        lane.offset = field.offset;
        lane.size = field.type->size;
    }

    if (given[2].kind != troupe_string || given[2].size != count * lane.size) {
        throw Error("the column " + describe_value(given[1]) + " of " + component.name() +
                    " must have one value for each of the " + std::to_string(count) + " entities");
    }
    return lane;
}

std::vector<EntityHandle> spawn_in_batch(const ServiceCall& call, const Catalog& catalog,
                                         std::size_t count, std::size_t item_count,
                                         std::span<const TroupeValue> rest) {
    World& world = call.world();
    if (rest.size() % values_in_item != 0 || item_count > rest.size() / values_in_item) {
        throw Error("a batch takes three arguments for each item, and three for each column");
    }
    if (count > world.room()) {
        throw Error("cannot spawn " + std::to_string(count) + " entities: the world has room for " +
                    std::to_string(world.room()) + " more; raise simulation.max_entities");
    }

    Bundle bundle = make_bundle(call, catalog, {rest.first(item_count * values_in_item)});
    const std::vector<Item> items = bundle.items();

    std::vector<GivenLane> lanes;
    for (std::size_t at = item_count * values_in_item; at < rest.size(); at += values_in_item) {
        lanes.push_back(read_lane(catalog, rest.subspan(at, values_in_item), items, count));
    }

    const auto fill = [&](std::size_t row, Entity, void* const* values) {
        for (const GivenLane& lane : lanes) {
            std::memcpy(static_cast<std::byte*>(values[lane.item]) + lane.offset,
                        lane.bytes + row * lane.size, lane.size);
        }
    };

    std::vector<Entity> spawned(count);
    world.spawn_batch_items(count, items, spawned,
                            lanes.empty() ? World::Initialiser() : World::Initialiser(fill));

    std::vector<EntityHandle> handles(count);
    std::ranges::transform(spawned, handles.begin(),
                           [](Entity made) { return EntityHandle{made}; });
    return handles;
}

Prefab read_prefab(const ServiceCall& call, const Catalog& catalog,
                   std::span<const TroupeValue> parts) {
    Prefab prefab;
    std::vector<Entity> handles;

    for (const TroupeValue& part : parts) {
        if (part.kind != troupe_list || part.size != 2 || part.items[1].kind != troupe_list) {
            throw Error("each part of a prefab is a parent and a list of items");
        }

        const auto parent = static_cast<std::size_t>(whole_number_in(part.items[0]).value_or(-1));
        if (!handles.empty() && parent >= handles.size()) {
            throw Error("a part of a prefab must come after its parent");
        }
        handles.push_back(handles.empty() ? prefab.root() : prefab.add(handles[parent]));

        Bundle given = make_bundle(call, catalog, {values_in(part.items[1])});
        for (Bundle::Entry& entry : given.entries()) {
            prefab.part(handles.back()).set_boxed(std::move(entry.value), entry.target);
        }
    }
    return prefab;
}

} // namespace

void EntityModel::add_batch_operations() {
    table_.add(
        "spawn_batch(count, item_count, rest)",
        "Spawns all or none, with copies of that many items, and lists them. After the items "
        "come columns, whose values arrive before any observer runs. Each is a packed "
        "component, a field, and a string of that field's bytes for every entity in turn.",
        [this](ServiceCall& call, std::uint32_t count, std::uint32_t item_count,
               RestArguments rest) {
            return spawn_in_batch(call, catalog_, count, item_count, rest.values);
        });

    table_.add("define_prefab(name, parts)",
               "Keeps a prefab under that name, spawning nothing. `parts` is one list, root first, "
               "of pairs: the index of the parent, and a list of items.",
               [this](ServiceCall& call, std::string name, RestArguments parts) {
                   if (parts.values.size() != 1 || parts.values[0].kind != troupe_list) {
                       throw Error("a prefab is a list of parts");
                   }
                   call.world().add_prefab(std::move(name),
                                           read_prefab(call, catalog_, values_in(parts.values[0])));
               });

    table_.add(
        "spawn_prefab_with(name, fields, items)",
        "As `spawn_prefab`, and then `fields` overrides single fields, by component name.",
        [this](ServiceCall& call, std::string_view name, const Value& fields, RestArguments items) {
            const Prefab* prefab = call.world().find_prefab(name);
            if (prefab == nullptr) {
                throw Error("no prefab has been added under the name " + json_quoted(name));
            }

            Bundle overrides = make_bundle(call, catalog_, items);
            return EntityHandle{call.world().instantiate(*prefab, overrides.items(), fields)};
        });
}

} // namespace troupe::detail
