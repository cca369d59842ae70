#pragma once

// What can be done with any value, given its Type.

#include <troupe/ecs/description.hpp>
#include <troupe/ecs/entity.hpp>
#include <troupe/ecs/function_ref.hpp>
#include <troupe/ecs/type_of.hpp>
#include <troupe/ecs/value.hpp>

#include <cstdint>
#include <string_view>

namespace troupe {

/// Which type a field with a FieldView takes.
enum class ValueForm : std::uint8_t {
    /// As in scene files and scripts.
    authored,
    /// As in memory, so that nothing is lost.
    stored,
};

struct AssignOptions {
    ValueForm form = ValueForm::authored;
    /// Finds the entity that a string names. Without it, a string is no entity.
    FunctionRef<Entity(std::string_view)> find_entity = {};
};

/// A structure becomes an object, an enumerator its name, and an opaque value null.
Value to_value(const Type& type, const void* object, ValueForm form = ValueForm::authored);

/// Writes `data` over an existing object. Fields that it leaves out keep their values; arrays,
/// lists and maps are replaced. A value of the wrong kind or out of range, or an unknown field,
/// throws an Error that gives its path, before anything is written.
void assign(const Type& type, void* object, const Value& data, AssignOptions options = {});

/// The same for one field of `object`, honouring its view and bounds.
Value to_value(const Field& field, const void* object, ValueForm form = ValueForm::authored);
void assign(const Field& field, void* object, const Value& data, AssignOptions options = {});

/// Reads and writes any integer, boolean or enumeration, with no check of range.
std::int64_t read_integer(const Type& type, const void* object);
void write_integer(const Type& type, void* object, std::int64_t number);

/// Visits the elements of an array, list, map or optional. They are only as mutable as the object.
void each_element(const Description& description, const void* object,
                  ContainerAccess::Visitor visit);

/// Calls `visit` on each entity handle that reflection can reach, however deeply it lies. A C++
/// type that has only a serializer is saved, and loaded again if `visit` changes a handle.
void visit_entities(const Type& type, void* object, FunctionRef<void(Entity&)> visit);

/// `to_value` and `assign` for a C++ type, in the authored form.
template <typename T>
Value to_value(const T& object) {
    return to_value(type_of<T>(), &object);
}

template <typename T>
void assign(T& object, const Value& data) {
    assign(type_of<T>(), &object, data);
}

} // namespace troupe
