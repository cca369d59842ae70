#pragma once

#include <troupe/ecs/description.hpp>
#include <troupe/ecs/value.hpp>

#include <string>
#include <vector>

namespace troupe {

/// One field of a `TypeDefinition`.
struct FieldDefinition {
    std::string name;
    const Type* type = nullptr;
    /// If null, the default of the field's type.
    Value initial = {};
    FieldOptions options = {};
};

/// A component made at run time, for `World::define`. It is one of:
/// - a structure of `fields`, laid out as a C compiler would lay them out;
/// - a distinct component that is stored `like` another type: a scalar, or a script's own value;
/// - a tag, with neither.
struct TypeDefinition {
    std::string name;
    std::string help = {};

    std::vector<FieldDefinition> fields = {};
    const Type* like = nullptr;
    /// The default value, for a component that is `like` another type.
    Value initial = {};

    Storage storage = Storage::table;
    Tracking tracking = Tracking::column;

    // As in Reflect.
    std::vector<Requirement> requirements = {};
    Serializer serializer = {};
    bool transient = false;
    bool unique = false;
    bool exclusive = false;
    bool cascade = false;
};

} // namespace troupe
