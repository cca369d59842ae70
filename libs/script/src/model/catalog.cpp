#include "model/catalog.hpp"

#include "model/columns.hpp"

#include <troupe/scene/diagnostics.hpp>
#include <troupe/snapshot/save.hpp>
#include <troupe/space/vectors.hpp>

#include <algorithm>

namespace troupe::detail {

namespace {

constexpr std::size_t max_component_name_bytes = 128;
constexpr std::size_t max_fields = 256;

/// C's spellings, then those of a project's components.
constexpr std::array<std::pair<std::string_view, const Type*>, 21> field_types{{
    {"float", &type_of<float>()},
    {"double", &type_of<double>()},
    {"bool", &type_of<bool>()},
    {"int", &type_of<std::int32_t>()},
    {"int8_t", &type_of<std::int8_t>()},
    {"int16_t", &type_of<std::int16_t>()},
    {"int32_t", &type_of<std::int32_t>()},
    {"int64_t", &type_of<std::int64_t>()},
    {"uint8_t", &type_of<std::uint8_t>()},
    {"uint16_t", &type_of<std::uint16_t>()},
    {"uint32_t", &type_of<std::uint32_t>()},
    {"uint64_t", &type_of<std::uint64_t>()},
    {"number", &type_of<double>()},
    {"integer", &type_of<std::int64_t>()},
    {"boolean", &type_of<bool>()},
    {"string", &type_of<std::string>()},
    {"entity", &type_of<Entity>()},
    {"vec2", &type_of<glm::vec2>()},
    {"vec3", &type_of<glm::vec3>()},
    {"vec4", &type_of<glm::vec4>()},
    {"color", &type_of<glm::vec4>()},
}};

const Value& member_of(const Value& object, std::string_view key) {
    static const Value absent;
    const Value* found = object.find(key);
    return found != nullptr ? *found : absent;
}

const Type& field_type(const std::string& component, const std::string& name) {
    std::string known;
    for (const auto& [spelling, type] : field_types) {
        if (spelling == name) {
            return *type;
        }
        known += (known.empty() ? "" : ", ") + std::string(spelling);
    }
    throw Error("cannot define " + component + ": there is no type " + json_quoted(name) +
                "; the types are " + known);
}

Layout layout_named(const std::string& name) {
    const auto found = std::ranges::find(layout_names, name);
    if (found == layout_names.end()) {
        throw Error("a component's layout is tag, scalar, fields or object");
    }
    return static_cast<Layout>(found - layout_names.begin());
}

/// All of the type but its serializer and requirements.
TypeDefinition read_definition(const Value& given, Layout layout, const Value& initial) {
    const auto flag = [&](std::string_view key) { return member_of(given, key) == Value(true); };
    TypeDefinition definition{.name = member_of(given, "name").as_string(),
                              .storage = flag("relationship") ? Storage::relationship
                                         : flag("sparse")     ? Storage::sparse
                                                              : Storage::table,
                              .transient = flag("transient"),
                              .exclusive = flag("exclusive"),
                              .cascade = flag("cascade")};
    const std::string& name = definition.name;

    if (name.empty() || name.size() > max_component_name_bytes ||
        name.find('.') != std::string::npos) {
        throw Error("a component's name has 1 to 128 bytes and no dot");
    }

    if (layout == Layout::object) {
        definition.like = &type_of<ScriptObject>();
    } else if (layout == Layout::scalar) {
        definition.like = &field_type(name, member_of(given, "type").as_string());
        definition.initial = initial;
    } else if (layout == Layout::fields) {
        const Value::Array& fields = member_of(given, "fields").as_array();
        if (fields.empty() || fields.size() > max_fields) {
            throw Error("cannot define " + name + ": it needs from 1 to 256 fields");
        }

        for (const Value& field : fields) {
            const std::string& field_name = member_of(field, "name").as_string();
            definition.fields.push_back({field_name,
                                         &field_type(name, member_of(field, "type").as_string()),
                                         member_of(initial, field_name)});
        }
    }
    return definition;
}

Serializer serializer_for(const World& world, const ExposedComponent& component) {
    const Converters& converters = component.converters;
    if (!converters.save) {
        return {};
    }

    if (component.layout == Layout::object) {
        return {[&](const void* value) {
                    return static_cast<const ScriptObject*>(value)->save(converters);
                },
                [&](void* value, const Value& data) {
                    static_cast<ScriptObject*>(value)->load(converters, data);
                }};
    }

    return {
        [&](const void* value) { return converters.apply(converters.save, component.read(value)); },
        [&](void* value, const Value& data) {
            component.write(world, value,
                            converters.load ? converters.apply(converters.load, data) : data);
        }};
}

} // namespace

Catalog::Catalog(World& world) : world_(world) {
    world.declare<Name>();
    world.declare<ChildOf>();
    world.declare<Disabled>();

    // Declared now, so that it is known to a save that is loaded before any script runs.
    const Type* number = &type_of<double>();
    world.define({.name = "troupe.Position",
                  .help = "A point that only scripts give a meaning.",
                  .fields = {{"x", number}, {"y", number}}});
}

void Catalog::refuse_number() {
    throw Error("that number names no component");
}

std::optional<std::uint32_t> Catalog::find(std::string_view name) {
    const Type* type = world_.find_type(name);
    if (const auto known = numbers_.find(type); known != numbers_.end()) {
        return known->second;
    }

    if (type == nullptr || !is_exposable(*type)) {
        return std::nullopt;
    }
    return add(std::make_unique<ExposedComponent>(expose(*type)));
}

std::uint32_t Catalog::add(std::unique_ptr<ExposedComponent> component) {
    component->packed = packed_layout(*component);

    const auto number = static_cast<std::uint32_t>(components_.size());
    numbers_.emplace(components_.emplace_back(std::move(component))->type, number);
    return number;
}

std::uint32_t Catalog::define(Value definition, const Value& initial, Converters converters,
                              std::vector<Requirement> requirements) {
    const Layout layout = layout_named(member_of(definition, "layout").as_string());
    TypeDefinition type = read_definition(definition, layout, initial);

    Value::Array required;
    for (const Requirement& requirement : requirements) {
        required.emplace_back(requirement.type->name());
    }
    definition["requires"] = std::move(required);
    definition["serialized"] = static_cast<bool>(converters.save);
    if (layout == Layout::object) {
        definition["host"] = converters.copy.value().size;
    }

    if (const std::optional<std::uint32_t> number = find(type.name)) {
        const Value& earlier = components_[*number]->definition;
        if (earlier.is_null()) {
            throw Error("the project or the engine already has a component " + type.name +
                        "; look it up by name, or choose another");
        }
        if (earlier != definition) {
            throw Error(type.name + " is already defined differently, and keeps its layout, " +
                        "flags and requirements until play stops");
        }
        return *number;
    }

    if (layout == Layout::object && !converters.copy) {
        throw Error("cannot define " + type.name + ": objects need a function that copies them");
    }

    auto component =
        std::make_unique<ExposedComponent>(ExposedComponent{.layout = layout,
                                                            .scalar = type.like,
                                                            .form = ValueForm::stored,
                                                            .definition = std::move(definition),
                                                            .converters = std::move(converters)});
    type.serializer = serializer_for(world_, *component);
    type.requirements = std::move(requirements);

    component->type = &world_.define(std::move(type));
    component->fields = component->type->description().fields;
    const std::uint32_t number = add(std::move(component));

    // A save is loaded before the scripts that define its components have run.
    load_kept_data(world_);
    return number;
}

} // namespace troupe::detail
