// From JSON straight into a component's memory, by its description alone.
//
// This runs once for every value in a scene, so it builds no intermediate tree, and does nothing
// for the sake of a message until there is a fault to report.
#include "loading/value_reader.hpp"

#include "json/expect.hpp"
#include "json/json_syntax.hpp"

#include <troupe/scene/component_data.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace troupe::detail {
namespace {

const FieldOptions no_options;

constexpr const char* color_hint = "a color is [red, green, blue, alpha], each from 0 to 1";

/// A little above 1 is a fair way to make something glow. Far above, it was meant out of 255.
constexpr double brightest_likely_color = 16;

bool is_in_range(JsonValue json, const FieldOptions& options) {
    const double number = json.number();
    return json.is_number() && fits_float(number) && number >= options.minimum &&
           number <= options.maximum;
}

void write_real(const Type& type, void* object, double number) {
    if (type.size == sizeof(float)) {
        *static_cast<float*>(object) = static_cast<float>(number);
    } else {
        *static_cast<double*>(object) = number;
    }
}

std::string describe_bounds(const FieldOptions& options) {
    if (std::isinf(options.maximum)) {
        return fmt::format("at least {}", options.minimum);
    }
    return std::isinf(options.minimum)
               ? fmt::format("at most {}", options.maximum)
               : fmt::format("from {} to {}", options.minimum, options.maximum);
}

/// The object at `path` under `root`, made if need be. Values are read in order, so if it exists it
/// is the last member at each step.
Value::Object& object_at(Value& root, const FieldPath* path) {
    Value* value = &root;
    if (path != nullptr) {
        Value::Object& outer = object_at(root, path->outer);
        std::string key = path->index ? std::to_string(*path->index) : std::string(path->key);
        if (outer.empty() || outer.back().key != key) {
            outer.push_back({std::move(key), {}});
        }
        value = &outer.back().value;
    }

    if (value->kind() != Value::Kind::object) {
        *value = Value::Object{};
    }
    return value->as_object();
}

} // namespace

std::string FieldPath::text() const {
    if (index) {
        return fmt::format("{}[{}]", outer->text(), *index);
    }

    const bool is_first =
        outer == nullptr || (outer->outer == nullptr && outer->key == "components");
    return is_first ? std::string(key) : fmt::format("{}.{}", outer->text(), key);
}

bool ValueReader::accept_or_report(JsonKind kind, JsonValue json, const FieldPath& path) {
    return (kind >= JsonKind::array && context_.is_empty_table(json)) ||
           expect(json, kind, path.text(), diagnostics_);
}

void ValueReader::keep_unknown(const JsonMember& member, const FieldPath* outer,
                               std::string message, FunctionRef<std::string()> hint) {
    if (context_.is_from_code) {
        diagnostics_.error(member.key.position(), std::move(message), hint());
        return;
    }

    diagnostics_.warning(member.key.position(), std::move(message),
                         diagnostics_.is_full(Severity::warning) ? "" : hint());
    object_at(unknown_, outer).push_back({std::string(member.name), to_value(member.value)});
}

void ValueReader::read_component(const ComponentCatalog::Entry& component, void* object,
                                 JsonValue json, const FieldPath& path) {
    const Description& description = component.type->description();

    if (component.domain != TransformDomain::none) {
        read_structure(description, object, json, path, true);
    } else if (description.kind == TypeKind::list && json.is_object() && json.size() != 0 &&
               description.element->description().kind == TypeKind::structure) {
        // A component that is a list of structures may be written as its only element.
        description.container->clear(object);
        read(*description.element, description.container->append(object, {}), json, no_options,
             {&path, {}, 0});
    } else {
        read(*component.type, object, json, no_options, path);
    }
}

void ValueReader::read(const Type& type, void* object, JsonValue json, const FieldOptions& options,
                       const FieldPath& path) {
    const Description& description = type.description();
    if (description.serializer) {
        read_serialized(description, object, json, path);
        return;
    }

    switch (description.kind) {
    case TypeKind::opaque:
    case TypeKind::structure:
        read_structure(description, object, json, path, false);
        break;
    case TypeKind::boolean:
        if (is_a(JsonKind::boolean, json, path)) {
            *static_cast<bool*>(object) = json.boolean();
        }
        break;
    case TypeKind::signed_integer:
    case TypeKind::unsigned_integer:
        read_whole(type, object, json, options, path);
        break;
    case TypeKind::real:
        read_real(type, object, json, options, path);
        break;
    case TypeKind::string:
        if (is_a(JsonKind::string, json, path)) {
            static_cast<std::string*>(object)->assign(json.string());
            check_uri(json, options.hint);
        }
        break;
    case TypeKind::entity:
        read_entity(*static_cast<Entity*>(object), json, path);
        break;
    case TypeKind::value:
        check_numbers(json, path);
        *static_cast<Value*>(object) = to_value(json);
        break;
    case TypeKind::enumeration:
        read_enumerator(type, object, json, path);
        break;
    case TypeKind::array:
        read_array(description, object, json, options, path);
        break;
    case TypeKind::list:
    case TypeKind::map:
    case TypeKind::optional:
        read_container(description, object, json, options, path);
        break;
    }
}

void ValueReader::read_structure(const Description& description, void* object, JsonValue json,
                                 const FieldPath& path, bool has_parent) {
    if (!is_a(JsonKind::object, json, path)) {
        return;
    }

    for (const JsonMember member : json.members()) {
        if (const auto field = std::ranges::find(description.fields, member.name, &Field::name);
            field != description.fields.end()) {
            read_field(*field, object, member.value, {&path, member.name});
        } else if (!has_parent || member.name != "parent") {
            keep_unknown(member, &path,
                         fmt::format("{} has no field {}", path.text(), json_quoted(member.name)),
                         [&] {
                             std::vector<std::string_view> names(has_parent ? 1 : 0, "parent");
                             for (const Field& known : description.fields) {
                                 names.emplace_back(known.name);
                             }
                             return did_you_mean(member.name, names);
                         });
        }
    }

    if (!description.fields.empty() && description.fields.front().hint == FieldHint::script) {
        check_attachment(description.fields.front(), json, path);
    }
}

void ValueReader::read_field(const Field& field, void* object, JsonValue json,
                             const FieldPath& path) {
    if (field.view.type == nullptr) {
        read(*field.type, field.in(object), json, field, path);
        return;
    }

    const Type& type = *field.view.type;
    const auto read_through = [&](void* authored) {
        // Only a structure can be written in part, and so needs the present value.
        if (json.is_object()) {
            field.view.read(field.in(object), authored);
        }
        read(type, authored, json, field, path);
        field.view.write(field.in(object), authored);
    };

    alignas(std::max_align_t) std::array<std::byte, 64> small;
    if (type.trivial && type.size <= small.size() && type.alignment <= alignof(std::max_align_t)) {
        type.construct(type, small.data());
        read_through(small.data());
    } else {
        read_through(Boxed(type).get());
    }
}

void ValueReader::read_array(const Description& description, void* object, JsonValue json,
                             const FieldOptions& options, const FieldPath& path) {
    const Type& element = *description.element;
    const bool is_real = element.description().kind == TypeKind::real;

    if (!json.is_array() || json.size() != description.length) {
        const std::string found = json.is_array() ? fmt::format("an array of {}", json.size())
                                                  : std::string(to_string(json.kind()));
        diagnostics_.error(json.position(),
                           fmt::format("{} must be an array of {} {}, not {}", path.text(),
                                       description.length, is_real ? "numbers" : "values", found),
                           options.hint == FieldHint::color ? color_hint : "");
        return;
    }

    std::size_t index = 0;
    for (const JsonValue value : json.elements()) {
        void* place = static_cast<std::byte*>(object) + (index * element.size);
        if (is_real && is_in_range(value, options)) {
            write_real(element, place, value.number());
            if (options.hint == FieldHint::color && value.number() > brightest_likely_color) {
                diagnostics_.warning(json.position(),
                                     fmt::format("{} is far too bright", path.text()), color_hint);
            }
        } else {
            read(element, place, value, options, {&path, {}, index});
        }
        ++index;
    }
}

void ValueReader::read_container(const Description& description, void* object, JsonValue json,
                                 const FieldOptions& options, const FieldPath& path) {
    const ContainerAccess& container = *description.container;
    const Type& element = *description.element;
    container.clear(object);

    if (description.kind == TypeKind::optional) {
        if (!json.is_null()) {
            read(element, container.append(object, {}), json, options, path);
        }
    } else if (description.kind == TypeKind::map && is_a(JsonKind::object, json, path)) {
        for (const JsonMember member : json.members()) {
            read(element, container.append(object, member.name), member.value, options,
                 {&path, member.name});
        }
    } else if (description.kind == TypeKind::list && is_a(JsonKind::array, json, path)) {
        std::size_t index = 0;
        for (const JsonValue value : json.elements()) {
            read(element, container.append(object, {}), value, options, {&path, {}, index++});
        }
    }
}

void ValueReader::read_real(const Type& type, void* object, JsonValue json,
                            const FieldOptions& options, const FieldPath& path) {
    if (is_in_range(json, options)) {
        write_real(type, object, json.number());
    } else if (expect_number(json, path.text(), diagnostics_)) {
        diagnostics_.error(json.position(),
                           fmt::format("{} must be {}", path.text(), describe_bounds(options)));
    }
}

void ValueReader::read_whole(const Type& type, void* object, JsonValue json,
                             const FieldOptions& options, const FieldPath& path) {
    const bool is_signed = type.description().kind == TypeKind::signed_integer;
    const unsigned bits = std::min((8 * type.size) - (is_signed ? 1 : 0), 63U);
    const auto most = static_cast<std::int64_t>((std::uint64_t{1} << bits) - 1);
    const std::int64_t least = is_signed ? -most - 1 : 0;

    const std::optional<std::int64_t> whole = json.integer();
    if (!whole || *whole < least || *whole > most) {
        expect_integer(json, least, most, path.text(), diagnostics_);
    } else if (json.number() < options.minimum || json.number() > options.maximum) {
        diagnostics_.error(json.position(),
                           fmt::format("{} must be {}", path.text(), describe_bounds(options)));
    } else {
        write_integer(type, object, *whole);
    }
}

void ValueReader::read_enumerator(const Type& type, void* object, JsonValue json,
                                  const FieldPath& path) {
    const std::vector<Enumerator>& enumerators = type.description().enumerators;
    if (const auto found = std::ranges::find(enumerators, json.string(), &Enumerator::name);
        json.is_string() && found != enumerators.end()) {
        write_integer(type, object, found->value);
        return;
    }

    std::vector<std::string_view> names;
    names.reserve(enumerators.size());
    for (const Enumerator& enumerator : enumerators) {
        names.emplace_back(enumerator.name);
    }
    expect_choice(json, names, path.text(), diagnostics_);
}

void ValueReader::read_entity(Entity& entity, JsonValue json, const FieldPath& path) {
    entity = {};
    if (!json.is_null() && is_a(JsonKind::string, json, path) && !json.string().empty()) {
        entity = placeholder(references_.size());
        references_.push_back({json.string(), json.position()});
    }
}

void ValueReader::read_serialized(const Description& description, void* object, JsonValue json,
                                  const FieldPath& path) {
    try {
        description.serializer.load(object, to_value(json));
    } catch (const std::runtime_error& error) {
        diagnostics_.error(json.position(), fmt::format("{}: {}", path.text(), error.what()));
    }
}

void ValueReader::check_numbers(JsonValue json, const FieldPath& path) {
    if (json.is_number() && !fits_float(json.number())) {
        expect_number(json, path.text(), diagnostics_);
    }

    std::size_t index = 0;
    for (const JsonValue element : json.elements()) {
        check_numbers(element, {&path, {}, index++});
    }
    for (const JsonMember member : json.members()) {
        check_numbers(member.value, {&path, member.name});
    }
}

void ValueReader::check_uri(JsonValue json, FieldHint hint) {
    const std::string_view scheme = scheme_of(hint);
    const std::string_view uri = json.string();
    if (scheme.empty() || uri.empty() ||
        (hint == FieldHint::script && !context_.state.options.require_scripts)) {
        return;
    }

    const auto report = [&](bool is_error, std::string message, std::string advice) {
        if (is_error) {
            diagnostics_.error(json.position(), std::move(message), std::move(advice));
        } else {
            diagnostics_.warning(json.position(), std::move(message), std::move(advice));
        }
    };

    // A game can play without an asset, or until it needs another scene.
    const bool is_needed = hint == FieldHint::script || hint == FieldHint::prefab;
    if (!uri.starts_with(scheme)) {
        report(is_needed, fmt::format("{} does not start with {}", json_quoted(uri), scheme),
               hint == FieldHint::script ? "write script:// and the path from the project's folder"
                                         : "");
    } else if (const ResolvedFile& found = context_.state.resolve(uri); !found) {
        report(is_needed || found.status == ResolvedFile::Status::outside_project, found.problem,
               found.hint);
    }
}

/// A structure that starts with a script's URI attaches that script, with its `properties`.
void ValueReader::check_attachment(const Field& module, JsonValue json, const FieldPath& path) {
    const JsonValue properties = json["properties"];
    const bool has_properties = properties && !properties.is_null();
    if (has_properties && !is_a(JsonKind::object, properties, {&path, "properties"})) {
        return;
    }

    for (const JsonMember property : properties.members()) {
        if (!property.value.string().empty()) {
            references_.push_back({.id = property.value.string(), .is_mention = true});
        }
    }
    if (!context_.state.options.require_scripts) {
        return;
    }

    const JsonValue uri = json[module.name];
    if (!uri || (uri.is_string() && uri.string().empty())) {
        diagnostics_.error(json.position(),
                           fmt::format("{} names no script in \"{}\"", path.text(), module.name));
    } else if (context_.check_script && uri.string().starts_with("script://") &&
               context_.state.resolve(uri.string())) {
        context_.check_script({uri.string(), to_value(properties), uri.position()});
    }
}

} // namespace troupe::detail
