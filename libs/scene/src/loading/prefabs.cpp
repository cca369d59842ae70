// Spawning while playing. A request is written out as the entry of a scene that would mean the
// same, so it follows exactly the rules for files. Nobody wrote that text, so no message quotes it.
#include "loading/live_world.hpp"
#include "loading/overrides.hpp"
#include "loading/values.hpp"

#include <troupe/scene/detail/service_errors.hpp>
#include <troupe/space.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace troupe {

using detail::no_record;
using detail::PlanRecord;
using detail::Role;
using detail::ScenePlan;

namespace {

glm::vec3 position_in(TransformDomain domain, const void* transform) {
    if (domain == TransformDomain::three_d) {
        return static_cast<const Transform3D*>(transform)->position;
    }
    if (domain == TransformDomain::two_d) {
        return {static_cast<const Transform2D*>(transform)->position, 0.0F};
    }

    const auto* isometric = static_cast<const IsoTransform*>(transform);
    return {isometric->tile, isometric->height};
}

void set_position_in(TransformDomain domain, void* transform, glm::vec3 position) {
    if (domain == TransformDomain::three_d) {
        static_cast<Transform3D*>(transform)->position = position;
    } else if (domain == TransformDomain::two_d) {
        static_cast<Transform2D*>(transform)->position = glm::vec2(position);
    } else {
        static_cast<IsoTransform*>(transform)->tile = glm::vec2(position);
        static_cast<IsoTransform*>(transform)->height = position.z;
    }
}

bool is_root(const ScenePlan& plan, const PlanRecord& record) {
    return record.role == Role::spawned &&
           (record.parent == no_record || plan.records[record.parent].role == Role::existing);
}

/// The domain for a root that has no transform: its neighbours', or what the position suggests.
TransformDomain choose_domain(const ScenePlan& plan, detail::PlanIndex root, glm::vec3 position) {
    const detail::PlanIndex parent = plan.records[root].parent;
    if (parent != no_record && plan.records[parent].domain != TransformDomain::none) {
        return plan.records[parent].domain;
    }

    for (const PlanRecord& record : plan.records) {
        if (record.role == Role::spawned && record.domain != TransformDomain::none) {
            return record.domain;
        }
    }
    return position.z == 0 ? TransformDomain::two_d : TransformDomain::three_d;
}

void move_roots(ScenePlan& plan, glm::vec3 position) {
    std::vector<detail::PlanIndex> roots;
    for (detail::PlanIndex index = 0; index < plan.records.size(); ++index) {
        if (is_root(plan, plan.records[index])) {
            roots.push_back(index);
        }
    }

    // A root with no transform is nowhere in particular, unless no root has one.
    const auto has_transform = [&](auto root) { return plan.records[root].has_transform; };
    if (!roots.empty() && std::ranges::none_of(roots, has_transform)) {
        PlanRecord& first = plan.records[roots.front()];
        if (first.domain == TransformDomain::none) {
            first.domain = choose_domain(plan, roots.front(), position);
        }
        plan.add_item_to(first, detail::transform_type(first.domain));
        first.has_transform = true;
    }

    std::optional<glm::vec3> anchor;
    for (const detail::PlanIndex root : roots) {
        const TransformDomain domain = plan.records[root].domain;
        for (const Item& item : plan.items_of(plan.records[root])) {
            if (domain != TransformDomain::none && detail::domain_of_type(*item.type) == domain) {
                const glm::vec3 authored = position_in(domain, item.value);
                anchor = anchor.value_or(authored);
                set_position_in(domain, item.value, position + (authored - *anchor));
            }
        }
    }
}

/// Lua's `{}` arrives as an empty array, which would replace what it is meant to merge into. This
/// makes it an object where it stands for an entity, for its components, or for one of those.
void turn_empty_tables_to_objects(Value& patch, std::vector<std::string_view> path) {
    if (path.size() > 2 || (!path.empty() && path.front() != "components")) {
        return;
    }

    if (patch == Value(Value::Array{})) {
        patch = Value::Object{};
    } else if (patch.kind() == Value::Kind::object) {
        path.emplace_back();
        for (Value::Member& member : patch.as_object()) {
            path.back() = member.key;
            turn_empty_tables_to_objects(member.value, path);
        }
    }
}

std::string overrides_json(World& world, std::string_view uri, Value overrides) {
    auto& state = world.resource<detail::SceneState>();
    const detail::PrefabFile& prefab = state.prefabs.open(state.project, uri);

    if (overrides.kind() == Value::Kind::object) {
        for (Value::Member& member : overrides.as_object()) {
            turn_empty_tables_to_objects(member.value,
                                         detail::parse_override_key(member.key, prefab).path);
        }
    }
    return detail::to_definition_json(world, std::move(overrides));
}

/// A fault in the entry has no place, and so reads the same however often the request is made. An
/// error goes back to the caller, but a warning does not, and so must say what was being spawned.
void append_without_entry(const Diagnostics& faults, JsonValue entry, Diagnostics& diagnostics) {
    if (faults.empty()) {
        return;
    }

    for (Diagnostic& fault : faults.sorted()) {
        if (fault.location.file.empty()) {
            fault.location = {};
            if (fault.severity == Severity::warning && entry["prefab"]) {
                fault.message.insert(0, fmt::format("spawning {}: ", entry["prefab"].string()));
            }
        }
        diagnostics.add(std::move(fault));
    }
}

std::optional<SpawnedPrefab> spawn_entry(World& world, std::string entry,
                                         const std::optional<std::array<float, 3>>& position,
                                         Diagnostics& diagnostics) {
    Diagnostics faults;
    detail::LoadContext context{world, world.resource<detail::SceneState>(), faults, true};
    const auto find = [&](std::string_view id) { return detail::find_in_world(world, id); };

    const auto document = JsonDocument::parse(std::move(entry), "", faults);
    ScenePlan plan;
    if (document) {
        context.code = &document->source();
        detail::expand_entry(context, document->root(), plan);
        detail::resolve_ids(context, {find, find}, plan);
        if (position) {
            move_roots(plan, {(*position)[0], (*position)[1], (*position)[2]});
        }
        detail::arrange_hierarchy(context, plan);
        detail::check_room(context, plan, 0);
    }

    append_without_entry(faults, document ? document->root() : JsonValue(), diagnostics);
    if (faults.has_errors()) {
        return std::nullopt;
    }

    SpawnedPrefab spawned{.id = std::string(plan.records.front().id),
                          .entities = detail::spawn_plan(context, plan)};
    for (const PlanRecord& record : plan.records) {
        if (is_root(plan, record)) {
            spawned.roots.push_back(record.handle);
        }
    }

    detail::notify_listeners(world, spawned.entities);
    return spawned;
}

} // namespace

std::optional<SpawnedPrefab> spawn_prefab(World& world, std::string_view uri,
                                          const PrefabPlacement& placement,
                                          Diagnostics& diagnostics) {
    if (placement.position &&
        !std::ranges::all_of(*placement.position, [](float part) { return std::isfinite(part); })) {
        diagnostics.error({}, fmt::format("cannot spawn {} at a position that is not finite", uri));
        return std::nullopt;
    }

    try {
        detail::require_utf8(placement.id);
        detail::require_utf8(placement.overrides);
    } catch (const Error& error) {
        diagnostics.error({}, error.what());
        return std::nullopt;
    }

    std::string entry =
        fmt::format(R"({{"prefab": {}, "id": {})", json_quoted(uri),
                    json_quoted(placement.id.empty() ? fresh_uuid(world) : placement.id));
    if (!placement.overrides.is_null()) {
        entry += R"(, "overrides": )" + overrides_json(world, uri, placement.overrides);
    }
    return spawn_entry(world, entry + '}', placement.position, diagnostics);
}

SpawnedPrefab spawn_prefab(World& world, std::string_view uri, const PrefabPlacement& placement) {
    Diagnostics diagnostics;
    std::optional<SpawnedPrefab> spawned = spawn_prefab(world, uri, placement, diagnostics);
    diagnostics.throw_if_errors();
    return std::move(*spawned);
}

Entity spawn_entity(World& world, const Value& definition) {
    detail::require_utf8(definition);
    const bool is_empty = definition.is_null() || definition == Value(Value::Array{});

    Diagnostics diagnostics;
    const std::optional<SpawnedPrefab> spawned = spawn_entry(
        world, is_empty ? "{}" : detail::to_definition_json(world, definition), {}, diagnostics);
    diagnostics.throw_if_errors();
    return spawned->roots.empty() ? Entity() : spawned->roots.front();
}

std::optional<Entity> find_reference(const World& world, Entity owner, std::string_view id) {
    if (const auto* mentions = world.try_get<detail::Mentions>(owner)) {
        if (const auto found = mentions->by_id.find(std::string(id));
            found != mentions->by_id.end()) {
            return found->second;
        }
    }

    if (const auto* placed = world.try_get<detail::Placed>(owner)) {
        const std::string_view placement = placed->placement;
        for (std::size_t end = placement.size(); end != placement.npos && end != 0;
             end = placement.rfind('/', end - 1)) {
            if (auto found =
                    find_by_id(world, fmt::format("{}/{}", placement.substr(0, end), id))) {
                return found;
            }
        }
    }
    return find_by_id(world, id);
}

} // namespace troupe
