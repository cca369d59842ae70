// A JSON Schema from the components' descriptions.
//
// Each component appears twice: whole, and as an override, where any field may be null.
#include "loading/component_catalog.hpp"
#include "loading/scene_state.hpp"

#include <troupe/scene/component_data.hpp>
#include <troupe/scene/schema.hpp>
#include <troupe/scene/tags.hpp>

#include <algorithm>
#include <cmath>

namespace troupe {
namespace {

/// What is the same for every project. The `components` and `overridden_components` follow.
constexpr std::string_view fixed_part = R"({
  "$schema": "http://json-schema.org/draft-07/schema#",
  "title": "Troupe scene or prefab",
  "allowComments": true,
  "allowTrailingCommas": true,
  "type": "object",
  "required": ["entities"],
  "additionalProperties": false,
  "properties": {
    "$schema": {"type": "string"},
    "format_version": {"type": "integer", "minimum": 1, "maximum": 1},
    "id": {"type": "string", "description": "The URI that it goes by, such as scene://game/main."},
    "name": {"type": "string"},
    "entities": {"$ref": "#/definitions/entries"},
    "instances": {"type": "array", "items": {"$ref": "#/definitions/placement"}}
  },
  "definitions": {
    "id": {"type": "string", "minLength": 1, "description": "Unique in the whole file."},
    "entries": {
      "type": "array",
      "items": {
        "if": {"required": ["prefab"]},
        "then": {"$ref": "#/definitions/placement"},
        "else": {"$ref": "#/definitions/entity"}
      }
    },
    "entity": {
      "type": "object",
      "required": ["id"],
      "additionalProperties": false,
      "properties": {
        "id": {"$ref": "#/definitions/id"},
        "name": {"type": "string", "description": "A label for people, and a step in a path."},
        "enabled": {"type": "boolean", "default": true},
        "persistent": {"type": "boolean", "default": false,
                       "description": "Whether it survives a scene change."},
        "tags": {"type": "array", "items": {"type": "string", "minLength": 1}},
        "layer": {"type": "string"},
        "components": {"$ref": "#/definitions/components"},
        "children": {"$ref": "#/definitions/entries"}
      }
    },
    "placement": {
      "type": "object",
      "required": ["id", "prefab"],
      "additionalProperties": false,
      "properties": {
        "id": {"$ref": "#/definitions/id"},
        "prefab": {"type": "string", "pattern": "^prefab://"},
        "overrides": {
          "type": "object",
          "description": "By id in the prefab, or by id.Component.field. Null deletes.",
          "patternProperties": {"\\.": true},
          "additionalProperties": {
            "type": ["object", "null"],
            "properties": {
              "name": {"type": ["string", "null"]},
              "enabled": {"type": ["boolean", "null"]},
              "persistent": {"type": ["boolean", "null"]},
              "tags": {"type": ["array", "null"], "items": {"type": "string", "minLength": 1}},
              "layer": {"type": ["string", "null"]},
              "components": {"$ref": "#/definitions/overridden_components"}
            }
          }
        }
      }
    }
  }
})";

class SchemaBuilder {
public:
    explicit SchemaBuilder(bool is_override) : is_override_(is_override) {}

    Value components(const World& world) {
        Value schema = closed_object();
        for (const Type* type : detail::authorable_types(world)) {
            schema["properties"][type->name()] = component(*type);
        }
        return schema;
    }

private:
    static Value of_type(std::string_view name) { return Value::Object{{"type", name}}; }
    static Value either(Value one, Value other) {
        return Value::Object{{"anyOf", Value::Array{std::move(one), std::move(other)}}};
    }

    static Value closed_object() {
        return Value::Object{
            {"type", "object"}, {"additionalProperties", false}, {"properties", Value::Object{}}};
    }

    /// What an override merges into may also be deleted by it.
    Value member(Value schema, std::string_view help) const {
        if (is_override_) {
            schema = either(std::move(schema), of_type("null"));
        }
        if (!help.empty()) {
            schema["description"] = help;
        }
        return schema;
    }

    Value component(const Type& type) {
        const Description& description = type.description();
        Value schema = value(type, {});

        if (detail::domain_of_type(type) != TransformDomain::none) {
            schema["properties"]["parent"] = member(
                value(type_of<Entity>(), {}), "The id of the parent, where nesting cannot say it.");
        } else if (description.kind == TypeKind::list &&
                   description.element->description().kind == TypeKind::structure) {
            schema = either(value(*description.element, {}), std::move(schema));
        }
        return member(std::move(schema), description.help);
    }

    Value value(const Type& type, const FieldOptions& options) {
        const Description& description = type.description();
        if (description.serializer || std::ranges::find(open_, &type) != open_.end()) {
            return Value::Object{};
        }

        open_.push_back(&type);
        Value schema = shape(type, options);
        open_.pop_back();
        return schema;
    }

    Value shape(const Type& type, const FieldOptions& options) {
        const Description& description = type.description();
        switch (description.kind) {
        case TypeKind::boolean:
            return of_type("boolean");
        case TypeKind::signed_integer:
            return number("integer", options.minimum, options.maximum);
        case TypeKind::unsigned_integer:
            return number("integer", std::max(options.minimum, 0.0), options.maximum);
        case TypeKind::real:
            return number("number", options.minimum, options.maximum);
        case TypeKind::string:
            return string(options.hint);
        case TypeKind::entity:
            return Value::Object{{"type", Value::Array{"string", "null"}}};
        case TypeKind::value:
            return Value::Object{};
        case TypeKind::enumeration:
            return enumeration(description);
        case TypeKind::array:
        case TypeKind::list:
            return array(description, options);
        case TypeKind::map:
            return Value::Object{
                {"type", "object"},
                {"additionalProperties", member(value(*description.element, options), {})}};
        case TypeKind::optional:
            return either(value(*description.element, options), of_type("null"));
        case TypeKind::opaque:
        case TypeKind::structure:
            break;
        }
        return structure(type);
    }

    static Value number(std::string_view name, double minimum, double maximum) {
        Value schema = of_type(name);
        if (std::isfinite(minimum)) {
            schema["minimum"] = minimum;
        }
        if (std::isfinite(maximum)) {
            schema["maximum"] = maximum;
        }
        return schema;
    }

    static Value string(FieldHint hint) {
        Value schema = of_type("string");
        if (const std::string_view scheme = detail::scheme_of(hint); !scheme.empty()) {
            schema["pattern"] = "^(" + std::string(scheme) + "|$)";
        }
        return schema;
    }

    static Value enumeration(const Description& description) {
        Value::Array names;
        for (const Enumerator& enumerator : description.enumerators) {
            names.emplace_back(enumerator.name);
        }
        return Value::Object{{"enum", std::move(names)}};
    }

    Value array(const Description& description, const FieldOptions& options) {
        Value schema = of_type("array");
        schema["items"] = value(*description.element, options);
        if (description.kind == TypeKind::array) {
            schema["minItems"] = description.length;
            schema["maxItems"] = description.length;
        }
        return schema;
    }

    Value structure(const Type& type) {
        Value schema = closed_object();
        const Boxed defaults = type.construct != nullptr ? Boxed(type) : Boxed();

        for (const Field& field : type.description().fields) {
            Value property = member(value(field.authored_type(), field), field.help);
            const Value initial = defaults ? to_value(field, defaults.get()) : Value();
            if (!initial.is_null() && initial.kind() != Value::Kind::entity) {
                property["default"] = initial;
            }
            schema["properties"][field.name] = std::move(property);
        }
        return schema;
    }

    bool is_override_;

    /// The types being described, so that one that holds itself ends.
    std::vector<const Type*> open_;
};

/// An object that is too long for a line gets a line for each member.
void append_indented(std::string& text, const Value& value, std::size_t indent) {
    constexpr std::size_t longest_line = 80;

    const std::string flat = to_json(value);
    if (flat.size() <= longest_line || value.kind() != Value::Kind::object) {
        text += flat;
        return;
    }

    std::string_view separator = "{\n";
    for (const auto& [key, member] : value.as_object()) {
        text.append(std::exchange(separator, ",\n")).append(indent + 2, ' ');
        text.append(json_quoted(key)).append(": ");
        append_indented(text, member, indent + 2);
    }
    text.append("\n").append(indent, ' ').append("}");
}

} // namespace

std::vector<const Type*> scene_components(const World& world) {
    return detail::authorable_types(world);
}

std::string scene_schema(const World& world) {
    Diagnostics none;
    Value schema = to_value(JsonDocument::parse(std::string(fixed_part), {}, none)->root());

    Value& definitions = schema["definitions"];
    definitions["entity"]["properties"]["tags"]["maxItems"] = max_tags_per_entity;
    definitions["components"] = SchemaBuilder(false).components(world);
    definitions["overridden_components"] = SchemaBuilder(true).components(world);
    definitions["overridden_components"]["type"] = Value::Array{"object", "null"};

    std::string text;
    append_indented(text, schema, 0);
    return text + '\n';
}

} // namespace troupe
