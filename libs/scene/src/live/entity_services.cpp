#include <troupe/scene/detail/service_errors.hpp>
#include <troupe/scene/entity_services.hpp>
#include <troupe/scene/identity.hpp>
#include <troupe/scene/lifetime.hpp>
#include <troupe/scene/script_components.hpp>
#include <troupe/space/detail/reparent_at_once.hpp>
#include <troupe/space/radius.hpp>

#include <algorithm>

namespace troupe {
namespace {

struct FamilyMember {
    std::string_view component;
    std::string_view family;
};

constexpr FamilyMember family_members[] = {
    {"Transform2D", "rustic.transform"},  {"Transform3D", "rustic.transform"},
    {"IsoTransform", "rustic.transform"}, {"Camera2D", "rustic.camera"},
    {"Camera3D", "rustic.camera"},        {"DirectionalLight", "rustic.light"},
    {"PointLight", "rustic.light"},       {"Material", "rustic.material"},
    {"Folder", "rustic.folder"},          {"PartAttributes", "rustic.part_attributes"},
};

bool has_model(const World& world, Entity entity, const Type& mesh_renderer) {
    const Field* model = mesh_renderer.description().field("model");
    const Value value = to_value(*model, world.try_get(entity, mesh_renderer));
    return !value.is_null() && !value.as_string().empty();
}

/// The one source of both `component_names` and `has_component`, which therefore agree. A name may
/// be visited more than once.
void each_component_name(const World& world, Entity entity,
                         FunctionRef<void(std::string_view)> visit) {
    for (const Type* type : world.types_of(entity)) {
        const std::string& name = type->description().name;
        if (name.empty() || name.starts_with("troupe.") || type->description().internal) {
            continue;
        }

        visit(name);
        for (const FamilyMember& member : family_members) {
            if (member.component == name) {
                visit(member.family);
            }
        }
        if (name == "MeshRenderer") {
            visit(has_model(world, entity, *type) ? "rustic.mesh" : "rustic.primitive");
        }
    }

    if (!world.name(entity).empty()) {
        visit("rustic.name");
    }
    if (world.parent(entity)) {
        visit("rustic.parent");
    }

    constexpr std::string_view scheme = "script://";
    for (const std::string& module : script_modules(world, entity)) {
        visit("rustic.scripts");
        visit("script:" + module.substr(module.starts_with(scheme) ? scheme.size() : 0));
    }
}

std::vector<Entity> existing_in_id_order(const World& world, std::vector<Entity> entities) {
    std::erase_if(entities, [&](Entity entity) { return !exists(world, entity); });
    sort_by_stable_id(world, entities);
    return entities;
}

} // namespace

void reparent_now(World& world, Entity entity, Entity parent, Keep keep) {
    detail::require_existing(world, entity);
    if (parent) {
        detail::require_existing(world, parent);
    }

    try {
        detail::reparent_at_once(world, entity, parent, keep);
    } catch (const Error& error) {
        detail::fail_with_ids(world, error, {entity, parent});
    }
}

std::vector<Entity> children_of(const World& world, Entity entity) {
    detail::require_existing(world, entity);
    return existing_in_id_order(world, world.children(entity).to_vector());
}

std::vector<std::string> component_names(const World& world, Entity entity) {
    detail::require_existing(world, entity);

    std::vector<std::string> names;
    each_component_name(world, entity, [&](std::string_view name) { names.emplace_back(name); });

    std::ranges::sort(names);
    names.erase(std::unique(names.begin(), names.end()), names.end());
    return names;
}

bool has_component(const World& world, Entity entity, std::string_view name) {
    detail::require_existing(world, entity);

    bool found = false;
    each_component_name(world, entity,
                        [&](std::string_view present) { found = found || present == name; });
    return found;
}

std::vector<Entity> find_in_children(const World& world, Entity root, std::string_view name) {
    detail::require_existing(world, root);

    std::vector<Entity> found;
    for (const Entity entity : world.descendants(root)) {
        if (exists(world, entity) && has_component(world, entity, name)) {
            found.push_back(entity);
        }
    }

    sort_by_stable_id(world, found);
    return found;
}

std::vector<Entity> find_existing_in_radius(World& world, std::array<float, 3> center,
                                            float radius) {
    return existing_in_id_order(world,
                                find_in_radius(world, {center[0], center[1], center[2]}, radius));
}

} // namespace troupe
