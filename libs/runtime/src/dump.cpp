#include <troupe/runtime/dump.hpp>
#include <troupe/scene/component_data.hpp>
#include <troupe/scene/identity.hpp>
#include <troupe/scene/lifetime.hpp>
#include <troupe/scene/tags.hpp>
#include <troupe/space/pose.hpp>

namespace troupe {
namespace {

Value text_or_null(std::string_view text) {
    return text.empty() ? Value() : Value(text);
}

Value dump_entity(const World& world, Entity entity) {
    const Entity parent = world.parent(entity);
    const auto* layer = world.try_get<Layer>(entity);
    const std::vector<std::string> tags = tags_of(world, entity);

    // Adding zero turns -0 into 0, so that one place has one spelling.
    const glm::vec3 position = world_position(world, entity) + 0.0F;

    Value record;
    record["id"] = stable_id(world, entity);
    record["name"] = text_or_null(world.name(entity));
    record["parent"] = parent ? Value(stable_id(world, parent)) : Value();
    record["enabled"] = world.enabled(entity);
    record["tags"] = Value::Array(tags.begin(), tags.end());
    record["layer"] = layer != nullptr ? text_or_null(layer->name) : Value();
    record["world_position"] = Value::Array{position.x, position.y, position.z};
    record["components"] = components_of(world, entity);
    return record;
}

} // namespace

std::string dump_json(const World& world) {
    std::vector<Entity> entities;
    entities.reserve(world.size());
    for (std::uint32_t index = 0; entities.size() < world.size(); ++index) {
        if (const Entity entity = world.entity_at(index)) {
            entities.push_back(entity);
        }
    }

    std::erase_if(entities, [&](Entity entity) { return !exists(world, entity); });
    sort_by_stable_id(world, entities);

    std::string text =
        "{\"frame\": " + std::to_string(world.clock().frames()) + ", \"entities\": [";
    for (const Entity entity : entities) {
        text += entity == entities.front() ? "\n" : ",\n";
        text += to_json(dump_entity(world, entity));
    }
    text += "\n]}\n";
    return text;
}

} // namespace troupe
