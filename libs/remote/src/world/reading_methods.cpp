#include "world/entities.hpp"
#include "world/tree.hpp"
#include "world/world_methods.hpp"

#include <troupe/ecs/inspection.hpp>
#include <troupe/scene/loading.hpp>
#include <troupe/scene/schema.hpp>
#include <troupe/scene/tags.hpp>

#include <algorithm>

namespace troupe::remote {

namespace {

constexpr std::size_t max_query_terms = 64;

std::vector<Entity> matching(World& world, const Arguments& arguments) {
    if (arguments["with"].as_array().size() + arguments["without"].as_array().size() >
        max_query_terms) {
        throw InvalidArguments("a query names at most 64 components");
    }

    Filter filter;
    for (const Value& name : arguments["with"].as_array()) {
        filter.with(component_type(world, name.as_string()));
    }
    for (const Value& name : arguments["without"].as_array()) {
        filter.without(component_type(world, name.as_string()));
    }

    const std::string& tag = arguments.text("tag");
    const std::string& words = arguments.text("search");
    const EntitySearch search(world, words);
    const Entity parent = entity_named(world, arguments["parent"]);

    std::vector<Entity> entities = in_order(world.query(filter.include_disabled()));
    std::erase_if(entities, [&](Entity entity) {
        return (parent && world.parent(entity) != parent) ||
               (!tag.empty() && !(has_scene(world) && has_tag(world, entity, tag))) ||
               (!words.empty() && !search.finds(entity));
    });
    return entities;
}

Value run_query(World& world, const Arguments& arguments) {
    const std::vector<Entity> entities = matching(world, arguments);
    const std::size_t offset = std::min(arguments.count("offset", 0, SIZE_MAX), entities.size());
    const std::size_t end =
        std::min(offset + arguments.count("limit", 0, max_rows), entities.size());

    Value::Array found;
    for (const Entity entity : std::span(entities).subspan(offset, end - offset)) {
        const Value all = component_values(world, entity);
        Value asked = Value::Object();
        for (const Value& name : arguments["with"].as_array()) {
            asked[name.as_string()] = member(all, name.as_string());
        }

        found.emplace_back(Value::Object{{"id", id_of(world, entity)},
                                         {"name", world.name(entity)},
                                         {"active", world.enabled(entity)},
                                         {"components", std::move(asked)}});
    }
    return Value::Object{{"total", entities.size()}, {"entities", std::move(found)}};
}

Value statistics_of(World& world) {
    constexpr std::array<std::string_view, 6> phases{"PreUpdate",  "FixedUpdate", "Update",
                                                     "PostUpdate", "Render",      "Cleanup"};
    time_systems(world, true);

    Value::Array systems;
    for (const auto& [system, seconds] : system_times(world)) {
        systems.emplace_back(
            Value::Object{{"id", static_cast<std::uint32_t>(system.id)},
                          {"name", system.name},
                          {"phase", phases[static_cast<std::size_t>(system.phase)]},
                          {"enabled", system.enabled},
                          {"seconds", seconds}});
    }

    Value::Array tables;
    for (const TableInfo& table : tables_of(world)) {
        Value::Array types;
        for (const Type* type : table.types) {
            types.emplace_back(type->name());
        }
        tables.emplace_back(Value::Object{{"types", std::move(types)},
                                          {"entities", table.entities},
                                          {"capacity", table.capacity},
                                          {"bytes", table.bytes}});
    }

    return Value::Object{{"frame", world.clock().frames()},
                         {"entities", world.size()},
                         {"systems", std::move(systems)},
                         {"tables", std::move(tables)}};
}

} // namespace

void add_reading_methods(Methods& methods, const CurrentSubject& subject) {
    const Parameter search{"search", Takes::text,
                           "Part of an id, a name, a tag or a component's name.", ""};
    const Parameter offset{"offset", Takes::count, "How many to pass over.", 0};
    const Parameter limit{"limit", Takes::count, "How many to give, up to 10,000.", 100};

    methods.add(
        "world.query",
        "Counts the entities that match, disabled ones too, and lists them with the values "
        "of the components in `with`.",
        {{"with", Takes::texts, "Components that they must have.", Value::Array()},
         {"without", Takes::texts, "Components that they must lack.", Value::Array()},
         {"tag", Takes::text, "A tag that they must have.", ""},
         {"parent", Takes::entity, "The parent that they must have.", or_null},
         search,
         offset,
         limit},
        [=](const Arguments& arguments) { return run_query(subject().world(), arguments); });

    methods.add("world.inspect",
                "One entity's name, parent, tags, world position, components and links.",
                {entity_parameter()}, [=](const Arguments& arguments) {
                    const World& world = subject().world();
                    const Entity entity = entity_named(world, arguments["entity"]);

                    Value found = inspect_entity(world, entity);
                    if (Value origin = subject().origin_of(entity); !origin.is_null()) {
                        found["origin"] = std::move(origin);
                    }
                    return found;
                });

    methods.add(
        "world.tree", "A window on the rows of the hierarchy, or of a search.",
        {{"open", Takes::texts, "The ids of those whose children show.", Value::Array()},
         {"reveal", Takes::entity, "One to open the way to, and give the row of.", or_null},
         search,
         offset,
         limit},
        [=](const Arguments& arguments) { return tree_rows(subject().world(), arguments); });

    methods.add("world.components",
                "The components that can be attached, with their fields' types and defaults.", {},
                [=](const Arguments&) { return describe_components(subject().world()); });

    methods.add("world.statistics",
                "The tables' sizes, and each system's seconds since this was first called.", {},
                [=](const Arguments&) { return statistics_of(subject().world()); });
}

} // namespace troupe::remote
