#pragma once

#include <troupe/ecs/function_ref.hpp>
#include <troupe/ecs/type.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

namespace troupe {

/// The shape of a type's values. A number's width is its Type's size.
enum class TypeKind : std::uint8_t {
    /// Not described: it can be stored, but not looked into.
    opaque,
    boolean,
    signed_integer,
    unsigned_integer,
    real,
    /// std::string
    string,
    entity,
    /// troupe::Value
    value,
    enumeration,
    /// A fixed number of elements, side by side.
    array,
    /// std::vector and the like.
    list,
    /// std::map with string keys.
    map,
    /// std::optional, whose empty state is null.
    optional,
    /// Named fields. A tag has none.
    structure,
};

/// What a field means beyond its type, for checkers and editors.
enum class FieldHint : std::uint8_t { none, color, angle, asset, script, prefab, scene };

struct FieldOptions {
    FieldHint hint = FieldHint::none;
    /// Bounds of a number, or of each number in it.
    double minimum = -std::numeric_limits<double>::infinity();
    double maximum = std::numeric_limits<double>::infinity();
    /// One line for the reference and for tooltips.
    std::string help = {};
};

/// Another type in which people read and write a field, such as Euler angles for a quaternion.
struct FieldView {
    /// Null if the field is authored as it is stored.
    const Type* type = nullptr;
    std::function<void(const void* field, void* authored)> read = {};
    std::function<void(void* field, const void* authored)> write = {};
};

/// One member of a structure, `offset` bytes into it.
struct Field : FieldOptions {
    std::string name;
    const Type* type = nullptr;
    std::size_t offset = 0;
    FieldView view;

    /// The member's address in a value of the structure.
    void* in(void* object) const { return static_cast<std::byte*>(object) + offset; }
    const void* in(const void* object) const { return in(const_cast<void*>(object)); }

    /// The type in which people write it.
    const Type& authored_type() const { return view.type != nullptr ? *view.type : *type; }
};

struct Enumerator {
    std::string name;
    std::int64_t value = 0;
};

/// Reaches the elements of a list, map or optional. Keys are empty except in a map.
struct ContainerAccess {
    using Visitor = FunctionRef<void(std::string_view key, void* element)>;

    std::size_t (*size)(const void* container);
    void (*clear)(void* container);
    /// Adds a default element and returns it.
    void* (*append)(void* container, std::string_view key);
    void (*each)(void* container, Visitor visit);
};

/// A component that arrives with another.
struct Requirement {
    const Type* type = nullptr;
    /// Copied to each entity. If empty, the type's default is used.
    Boxed value = {};
};

/// Stands in for the fields wherever a value is turned into data or read back from it.
struct Serializer {
    std::function<Value(const void* object)> save;
    std::function<void(void* object, const Value& data)> load;

    explicit operator bool() const { return static_cast<bool>(save); }
};

/// A type's one description, which drives scenes, saves, cloning, scripts and editors.
/// `Reflect` fills it in, and explains the flags.
struct Description {
    /// Empty unless one was given. Only a named component can appear in a file or a script.
    std::string name;
    std::string help;
    TypeKind kind = TypeKind::opaque;

    std::vector<Field> fields;
    std::vector<Enumerator> enumerators;
    /// Of an array, list, map or optional.
    const Type* element = nullptr;
    /// Of an array.
    std::size_t length = 0;
    const ContainerAccess* container = nullptr;

    std::vector<Requirement> requirements;
    Serializer serializer;
    bool transient = false;
    bool unique = false;
    bool internal = false;
    bool relative_to_parent = false;
    bool exclusive = false;
    bool cascade = false;

    /// Null if there is none.
    const Field* field(std::string_view field_name) const;
};

} // namespace troupe
