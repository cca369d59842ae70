#include "model/exposed_component.hpp"

#include <troupe/scene/diagnostics.hpp>
#include <troupe/scene/identity.hpp>

namespace troupe::detail {

namespace {

/// Runs an `assign` in which strings may name entities.
template <class Assign>
void assign_in(const World& world, Form form, Assign assign_with) {
    const auto find = [&](std::string_view id) { return resolve_entity(world, id); };
    assign_with(AssignOptions{.form = form, .find_entity = find});
}

} // namespace

const Field& ExposedComponent::field(const TroupeValue& key) const {
    if (key.kind == troupe_integer && static_cast<std::uint64_t>(key.integer) < fields.size()) {
        return fields[static_cast<std::size_t>(key.integer)];
    }

    const std::string_view wanted = key.kind == troupe_string ? text_of(key) : "";
    std::vector<std::string_view> names;
    for (const Field& candidate : fields) {
        if (candidate.name == wanted) {
            return candidate;
        }
        names.emplace_back(candidate.name);
    }

    const std::string hint = did_you_mean(wanted, names);
    throw Error(name() + " has no field " + describe_value(key) + (hint.empty() ? "" : "; ") +
                hint);
}

Value ExposedComponent::read(const void* value) const {
    if (layout == Layout::scalar) {
        return to_value(*scalar, value);
    }

    Value::Object members;
    for (const Field& part : fields) {
        members.push_back({part.name, to_value(part, value)});
    }
    return members;
}

void ExposedComponent::write(const World& world, void* value, const Value& data) const {
    if (layout == Layout::scalar) {
        try {
            assign_in(world, form, [&](auto options) { assign(*scalar, value, data, options); });
        } catch (const Error& error) {
            // Only a named type's messages start with its name.
            throw Error((scalar == type ? "" : name() + ": ") + error.what());
        }
    } else if (data.kind() == Value::Kind::object) {
        for (const auto& [key, member] : data.as_object()) {
            write(world, field(text_value(key)), value, member);
        }
    } else if (data != Value(Value::Array())) {
        throw Error(name() + " takes named fields, not " + std::string(to_string(data.kind())));
    }
}

void ExposedComponent::write(const World& world, const Field& part, void* value,
                             const Value& data) const {
    try {
        assign_in(world, form, [&](auto options) { assign(part, value, data, options); });
    } catch (const Error& error) {
        throw Error(name() + "." + error.what());
    }
}

Boxed ExposedComponent::make(const World& world, const TroupeValue& given) const {
    Boxed made(*type);
    if (given.kind == troupe_nil) {
        return made;
    }

    if (layout != Layout::object) {
        write(world, made.get(), to_data(given));
    } else if (given.kind == troupe_object && given.size != converters.copy.value().size) {
        throw Error(name() + " holds objects of another language");
    } else {
        *static_cast<ScriptObject*>(made.get()) = {converters.system->keep(given), converters};
    }
    return made;
}

bool is_exposable(const Type& type) {
    const Description& description = type.description();
    return !description.name.empty() && !description.internal && type.construct != nullptr &&
           description.name != type_of<Metadata>().name();
}

ExposedComponent expose(const Type& type) {
    const Description& description = type.description();
    if (type.size == 0) {
        return {.type = &type};
    }

    if (description.name == type_of<Name>().name()) {
        Field text;
        text.name = "value";
        text.type = &type_of<std::string>();
        return {.type = &type, .layout = Layout::fields, .fields = {text}};
    }

    const bool has_fields = description.kind == Kind::structure || description.kind == Kind::opaque;
    if (has_fields && !description.serializer) {
        return {.type = &type, .layout = Layout::fields, .fields = description.fields};
    }
    return {.type = &type, .layout = Layout::scalar, .scalar = &type};
}

} // namespace troupe::detail
