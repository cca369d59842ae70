#pragma once

#include <troupe/ecs/description.hpp>
#include <troupe/ecs/value.hpp>

#include <cstddef>
#include <string>
#include <type_traits>
#include <utility>

namespace troupe {

template <typename T>
constexpr const Type& type_of();

namespace detail {
/// Gives `to` the kind and contents of `from`, leaving its name and rules alone.
void copy_shape(const Description& from, Description& to);
} // namespace detail

/// Builds a type's Description. Any struct is a component without one; to reach it from files,
/// scripts and tools, declare a `describe` function beside it:
///
///     void describe(troupe::Reflect<Health>& type) {
///         type.name("Health").field("points", &Health::points, {.minimum = 0});
///     }
///
/// It is a static member of the type, or else in the type's namespace or `troupe`, and declared
/// wherever the type is used. It may be defined in a source file, and runs once, on first use.
template <typename T>
class Reflect {
public:
    explicit Reflect(Description& description) : description_(description) {}

    /// Its name in files and scripts, unique within a world.
    Reflect& name(std::string text) {
        description_.name = std::move(text);
        return *this;
    }

    /// One line for the reference and for tooltips.
    Reflect& help(std::string text) {
        description_.help = std::move(text);
        return *this;
    }

    /// Adds a member. One that is not added is not saved, hashed or remapped, and loads as its
    /// default.
    template <typename Member, typename Owner>
    Reflect& field(std::string field_name, Member Owner::* member, FieldOptions options = {}) {
        description_.kind = TypeKind::structure;
        description_.fields.push_back(
            {std::move(options), std::move(field_name), &type_of<Member>(), offset_of(member), {}});
        return *this;
    }

    /// A field that people read and write as an `Authored`. Saves keep the stored form.
    template <typename Authored, typename Member, typename Owner, typename To, typename From>
    Reflect& field_as(std::string field_name, Member Owner::* member, To to_authored,
                      From from_authored, FieldOptions options = {}) {
        field(std::move(field_name), member, std::move(options));

        FieldView& view = description_.fields.back().view;
        view.type = &type_of<Authored>();
        view.read = [to_authored](const void* stored, void* authored) {
            *static_cast<Authored*>(authored) = to_authored(*static_cast<const Member*>(stored));
        };
        view.write = [from_authored](void* stored, const void* authored) {
            *static_cast<Member*>(stored) = from_authored(*static_cast<const Authored*>(authored));
        };
        return *this;
    }

    /// The type is its only member, and is written as that alone: `"Score": 10`.
    template <typename Member, typename Owner>
    Reflect& scalar(Member Owner::*) {
        static_assert(sizeof(Member) == sizeof(T), "a scalar component has exactly one member");
        detail::copy_shape(type_of<Member>().description(), description_);
        return *this;
    }

    /// The type is laid out like `Element[length]`, as a maths library's vectors are.
    template <typename Element, std::size_t length>
    Reflect& array_of() {
        static_assert(sizeof(Element) * length == sizeof(T));
        description_.kind = TypeKind::array;
        description_.element = &type_of<Element>();
        description_.length = length;
        return *this;
    }

    /// Names one value of an enumeration. Without any, it is a plain integer.
    template <std::same_as<T> Enumeration>
    Reflect& value(std::string value_name, Enumeration enumerator) {
        description_.kind = TypeKind::enumeration;
        description_.enumerators.push_back(
            {std::move(value_name), static_cast<std::int64_t>(enumerator)});
        return *this;
    }

    /// An entity that gains this component also gains a default `Required` unless it has one, in
    /// the same move, and whatever that requires in turn.
    template <typename Required>
    Reflect& require() {
        description_.requirements.push_back({&type_of<Required>()});
        return *this;
    }

    /// The same, with a copy of `initial` in place of the default.
    template <typename Required>
    Reflect& require(Required initial) {
        const Type& type = type_of<Required>();
        description_.requirements.push_back({&type, Boxed::moved_from(type, &initial)});
        return *this;
    }

    /// Turns values into data with `Value save(const T&)` and back with
    /// `void load(T&, const Value&)`. Handles in that data are remapped as those in fields are,
    /// by loading it into a new value. A type that has fields too is remapped through those.
    template <typename Save, typename Load>
    Reflect& serializer(Save save, Load load) {
        description_.serializer.save = [save](const void* object) -> Value {
            return save(*static_cast<const T*>(object));
        };
        description_.serializer.load = [load](void* object, const Value& data) {
            load(*static_cast<T*>(object), data);
        };
        return *this;
    }

    /// Run-time state that saves leave out. It cannot also have a serializer.
    Reflect& transient() { return raise(description_.transient); }

    /// It belongs to one entity, as an id or a native handle does, so clones leave it out.
    Reflect& unique() { return raise(description_.unique); }

    /// A layer's own bookkeeping, which scene files, scripts and editors neither name nor list.
    Reflect& internal() { return raise(description_.internal); }

    /// Its meaning depends on the parent's, as a local transform's does. It counts as changed
    /// when its entity is reparented, and when the parent loses its own.
    Reflect& relative_to_parent() { return raise(description_.relative_to_parent); }

    /// Of a relationship: a source has at most one target, and a new one replaces it.
    Reflect& exclusive() { return raise(description_.exclusive); }

    /// Of a relationship: a source is destroyed with its target, instead of losing the link.
    /// Such links, with the hierarchy, may not form a cycle.
    Reflect& cascade() { return raise(description_.cascade); }

private:
    Reflect& raise(bool& flag) {
        flag = true;
        return *this;
    }

    template <typename Member, typename Owner>
    static std::size_t offset_of(Member Owner::* member) {
        alignas(T) static std::byte place[sizeof(T)];
        const Member& inside = reinterpret_cast<const T*>(place)->*member;
        return static_cast<std::size_t>(reinterpret_cast<const std::byte*>(&inside) - place);
    }

    Description& description_;
};

} // namespace troupe
