#include "model/exposed_component.hpp"

#include "model/plain_fields.hpp"

#include <troupe/scene/diagnostics.hpp>
#include <troupe/scene/identity.hpp>

#include <algorithm>

namespace troupe::detail {

namespace {

/// Runs an `assign` in which strings may name entities.
template <class Assign>
void assign_in(const World& world, ValueForm form, Assign assign_with) {
    const auto find = [&](std::string_view id) { return resolve_entity(world, id); };
    assign_with(AssignOptions{.form = form, .find_entity = find});
}

const Field* find_field(const std::vector<Field>& fields, const TroupeValue& key) {
    if (key.kind == troupe_integer && static_cast<std::uint64_t>(key.integer) < fields.size()) {
        return &fields[static_cast<std::size_t>(key.integer)];
    }

    for (const Field& field : fields) {
        if (key.kind == troupe_string && field.name == text_of(key)) {
            return &field;
        }
    }
    return nullptr;
}

/// False if a member of the map takes more than that. Those before it have then been written.
bool store_members_plainly(const std::vector<Field>& fields, void* value, const TroupeValue& map) {
    for (std::size_t index = 0; index < map.size; ++index) {
        const TroupeValue& key = map.items[2 * index];
        const TroupeValue& given = map.items[2 * index + 1];

        const Field* field = key.kind == troupe_string ? find_field(fields, key) : nullptr;
        if (field == nullptr || !fits_plainly(*field, given)) {
            return false;
        }
        store_plainly(*field, value, given);
    }
    return true;
}

} // namespace

const Field& ExposedComponent::field(const TroupeValue& key) const {
    if (const Field* found = find_field(fields, key)) [[likely]] {
        return *found;
    }

    const std::string_view wanted = key.kind == troupe_string ? text_of(key) : "";
    std::vector<std::string_view> names(fields.size());
    std::ranges::transform(fields, names.begin(), &Field::name);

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
    if (given.kind == troupe_nil || (layout == Layout::fields && given.kind == troupe_map &&
                                     store_members_plainly(fields, made.get(), given))) {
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

    const bool has_fields =
        description.kind == TypeKind::structure || description.kind == TypeKind::opaque;
    if (has_fields && !description.serializer) {
        return {.type = &type, .layout = Layout::fields, .fields = description.fields};
    }
    return {.type = &type, .layout = Layout::scalar, .scalar = &type};
}

} // namespace troupe::detail
