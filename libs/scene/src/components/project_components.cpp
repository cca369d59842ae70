#include "components/project_components.hpp"

#include "json/expect.hpp"
#include "loading/value_reader.hpp"
#include "project/project_settings.hpp"

#include <troupe/scene/component_data.hpp>
#include <troupe/space.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace troupe::detail {
namespace {

using KeyList = std::initializer_list<std::string_view>;

/// Of components, of the fields of one, and of the values of an enumeration.
constexpr std::size_t max_definitions = 1024;

struct FieldKind {
    std::string_view name;
    const Type* type; ///< Null for an enumeration, which is made from its `values`.
    FieldHint hint = FieldHint::none;
};

constexpr std::array<FieldKind, 10> field_kinds = {{
    {"boolean", &type_of<bool>()},
    {"number", &type_of<double>()},
    {"integer", &type_of<std::int64_t>()},
    {"string", &type_of<std::string>()},
    {"enum", nullptr},
    {"vec2", &type_of<glm::vec2>()},
    {"vec3", &type_of<glm::vec3>()},
    {"color", &type_of<glm::vec4>(), FieldHint::color},
    {"asset", &type_of<std::string>(), FieldHint::asset},
    {"entity", &type_of<Entity>()},
}};

class ComponentDefiner {
public:
    explicit ComponentDefiner(LoadContext& context)
        : context_(context), world_(context.world), diagnostics_(context.diagnostics) {}

    void run(JsonValue components) {
        expect(components, JsonKind::object, "components", diagnostics_);
        if (!is_within_limit(components, "a project", "components")) {
            return;
        }

        std::vector<std::pair<const Type*, JsonValue>> defined;
        for (const JsonMember member : components.members()) {
            if (is_free(member) &&
                expect(member.value, JsonKind::object, "a component's definition", diagnostics_)) {
                defined.emplace_back(&world_.define(read_component(member)), member.value);
            }
        }

        // Only now, since one may require another further down.
        for (const auto& [type, json] : defined) {
            add_requirements(*type, json["requires"]);
        }
    }

private:
    bool is_within_limit(JsonValue list, std::string_view owner, std::string_view what) {
        if (list.size() > max_definitions) {
            diagnostics_.error(list.position(),
                               fmt::format("{} has at most {} {}", owner, max_definitions, what));
        }
        return list.size() <= max_definitions;
    }

    /// A dot would break the keys of overrides, and is how Troupe marks its own names.
    bool is_plain_name(const JsonMember& member) {
        const bool is_plain =
            !member.name.empty() && member.name.find('.') == std::string_view::npos;
        if (!is_plain) {
            diagnostics_.error(member.key.position(), "a name cannot be empty or have a dot");
        }
        return is_plain;
    }

    bool is_free(const JsonMember& member) {
        if (world_.find_type(member.name) != nullptr) {
            diagnostics_.error(
                member.key.position(),
                fmt::format("there is already a component {}", json_quoted(member.name)),
                "choose another name");
            return false;
        }
        return is_plain_name(member);
    }

    std::string read_help(JsonValue json) {
        expect(json["help"], JsonKind::string, "help", diagnostics_);
        return std::string(json["help"].string());
    }

    TypeDefinition read_component(const JsonMember& component) {
        const JsonValue json = component.value;
        warn_of_unknown_keys(json, KeyList{"fields", "requires", "transient", "help"},
                             "a component's definition", diagnostics_);
        expect(json["fields"], JsonKind::object, "fields", diagnostics_);
        expect(json["transient"], JsonKind::boolean, "transient", diagnostics_);

        TypeDefinition definition{.name = std::string(component.name),
                                  .help = read_help(json),
                                  .transient = json["transient"].boolean()};
        if (!is_within_limit(json["fields"], "a component", "fields")) {
            return definition;
        }

        for (const JsonMember field : json["fields"].members()) {
            const bool is_repeat = json["fields"][field.name].node() != field.value.node();
            if (!is_repeat && is_plain_name(field) &&
                expect(field.value, JsonKind::object, "a field's definition", diagnostics_)) {
                read_field(field, definition);
            }
        }
        return definition;
    }

    void read_field(const JsonMember& member, TypeDefinition& definition) {
        const JsonValue json = member.value;
        warn_of_unknown_keys(json,
                             KeyList{"type", "default", "minimum", "maximum", "values", "help"},
                             "a field's definition", diagnostics_);

        std::array<std::string_view, field_kinds.size()> kind_names;
        std::ranges::transform(field_kinds, kind_names.begin(), &FieldKind::name);
        const auto choice = expect_choice(required_string(json, "type", "this field", diagnostics_),
                                          kind_names, "a field's type", diagnostics_);
        if (!choice) {
            return;
        }

        const FieldKind& kind = field_kinds[*choice];
        FieldDefinition field{
            .name = std::string(member.name),
            .type = kind.type != nullptr ? kind.type : define_enumeration(json),
            .options = {.hint = kind.hint, .help = read_help(json)},
        };
        if (field.type == nullptr) {
            return;
        }

        read_bounds(json, field.options);
        const FieldPath component_path{nullptr, definition.name};
        if (read_default(json, field, {&component_path, member.name})) {
            definition.fields.push_back(std::move(field));
        }
    }

    const Type* define_enumeration(JsonValue field) {
        if (!is_within_limit(field["values"], "an enum", "values")) {
            return nullptr;
        }

        std::vector<std::string> names;
        for (const JsonValue name : field["values"].elements()) {
            if (!expect(name, JsonKind::string, "each of values", diagnostics_)) {
                continue;
            }

            if (std::ranges::find(names, name.string()) == names.end()) {
                names.emplace_back(name.string());
            } else {
                diagnostics_.error(name.position(), "this value is repeated");
            }
        }

        if (names.empty()) {
            diagnostics_.error(field.position(), "an enum needs \"values\", an array of strings");
            return nullptr;
        }
        return &world_.define_enumeration(std::move(names));
    }

    void read_bounds(JsonValue field, FieldOptions& options) {
        const auto minimum = expect_number(field["minimum"], "minimum", diagnostics_);
        const auto maximum = expect_number(field["maximum"], "maximum", diagnostics_);

        if (minimum && maximum && *minimum > *maximum) {
            diagnostics_.error(field["maximum"].position(), "the maximum is below the minimum");
        } else {
            options.minimum = minimum.value_or(options.minimum);
            options.maximum = maximum.value_or(options.maximum);
        }
    }

    /// With none given, a color is white, and any other number is as near to zero as it may be.
    static std::string implicit_default(const FieldDefinition& field) {
        const FieldOptions& options = field.options;
        const Description& description = field.type->description();
        const double number = std::clamp(options.hint == FieldHint::color ? 1.0 : 0.0,
                                         options.minimum, options.maximum);

        if (description.kind == TypeKind::array) {
            return to_json(Value::Array(description.length, number));
        }
        if (description.kind == TypeKind::signed_integer) {
            return to_json(number > 0 ? std::ceil(number) : std::floor(number));
        }
        return description.kind == TypeKind::real ? to_json(number) : "";
    }

    bool read_default(JsonValue json, FieldDefinition& field, const FieldPath& path) {
        Diagnostics faults;
        LoadContext context{world_, context_.state, faults};

        JsonValue initial = json["default"];
        std::shared_ptr<const JsonDocument> implicit;
        if (!initial) {
            implicit = JsonDocument::parse(implicit_default(field), {}, faults);
            if (!implicit) {
                return true;
            }
            initial = implicit->root();
        }

        std::vector<Reference> references;
        Boxed value(*field.type);
        ValueReader(context, references)
            .read(*field.type, value.get(), initial, field.options, path);
        if (!references.empty()) {
            faults.error(initial.position(), "an entity field's default can only be null");
        }

        if (!implicit) {
            diagnostics_.append(faults);
        } else if (faults.has_errors()) {
            diagnostics_.error(json.position(), "no value of this type lies within these bounds");
        }

        if (!faults.has_errors() && field.type->description().kind != TypeKind::entity) {
            field.initial = to_value(initial);
        }
        return !implicit || !faults.has_errors();
    }

    void add_requirements(const Type& type, JsonValue names) {
        expect(names, JsonKind::array, "requires", diagnostics_);

        for (const JsonValue name : names.elements()) {
            if (!expect(name, JsonKind::string, "each of requires", diagnostics_)) {
                continue;
            }

            const Type* required = world_.find_type(name.string());
            if (required != nullptr && is_authorable(*required)) {
                world_.require(type, {required});
            } else {
                diagnostics_.error(name.position(),
                                   fmt::format("unknown component {}", json_quoted(name.string())),
                                   suggest_component(world_, name.string()));
            }
        }
    }

    LoadContext& context_;
    World& world_;
    Diagnostics& diagnostics_;
};

} // namespace

void define_project_components(LoadContext& context) {
    ComponentDefiner(context).run(context.state.project.json()["components"]);
}

} // namespace troupe::detail
