#pragma once

#include <troupe/ecs/type_of.hpp>
#include <troupe/ecs/value.hpp>

namespace troupe::detail {

/// What a save had for an entity that this game has no place for, kept for the next save. As a
/// resource, the same of resources. Each member is null or an object by component name.
struct Leftovers {
    static constexpr Storage storage = Storage::sparse;

    bool empty() const { return components.is_null() && links.is_null() && fields.is_null(); }

    Value components;
    Value links;
    /// Of components that it does know.
    Value fields;
};

/// It has fields so that the references in it follow a clone. It is transient because it is not
/// saved as itself.
inline void describe(Reflect<Leftovers>& type) {
    type.field("components", &Leftovers::components)
        .field("links", &Leftovers::links)
        .field("fields", &Leftovers::fields)
        .internal()
        .transient();
}

/// Adds a member to an object, or to null, without looking for one of the same name.
inline void append_member(Value& object, std::string key, Value member) {
    if (object.is_null()) {
        object = Value::Object();
    }
    object.as_object().push_back({std::move(key), std::move(member)});
}

} // namespace troupe::detail
