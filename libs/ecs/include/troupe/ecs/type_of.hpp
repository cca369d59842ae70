#pragma once

#include <troupe/ecs/detail/standard_types.hpp>
#include <troupe/ecs/reflect.hpp>
#include <troupe/ecs/type.hpp>

#include <concepts>
#include <cstdint>
#include <new>
#include <string_view>
#include <type_traits>
#include <utility>

namespace troupe {

// These read a type's static members `storage`, `tracking` and `copyable`. Specialise them for a
// type that you cannot edit.

/// A type whose move constructor may throw is sparse, because sparse values never move.
template <typename T>
inline constexpr Storage storage_of = [] {
    if constexpr (requires { requires std::same_as<decltype(T::storage), const Storage>; }) {
        return T::storage;
    } else {
        return std::is_nothrow_move_constructible_v<T> ? Storage::table : Storage::sparse;
    }
}();

/// By column, unless the type says otherwise.
template <typename T>
inline constexpr Tracking tracking_of = [] {
    if constexpr (requires { requires std::same_as<decltype(T::tracking), const Tracking>; }) {
        return T::tracking;
    } else {
        return Tracking::column;
    }
}();

/// C++ claims that a struct holding a `std::vector<std::unique_ptr<X>>` can be copied, then fails
/// to compile the copy. Give such a struct `static constexpr bool copyable = false;`.
template <typename T>
inline constexpr bool is_copyable = [] {
    if constexpr (requires { std::bool_constant<T::copyable>{}; }) {
        return T::copyable;
    } else if constexpr (requires { typename T::allocator_type::value_type; }) {
        return std::is_copy_constructible_v<T> && is_copyable<typename T::value_type>;
    } else {
        return std::is_copy_constructible_v<T>;
    }
}();

namespace detail {

/// Each executable and shared library has its own.
[[gnu::visibility("hidden")]] inline const char this_module = 0;

/// For a `static_assert` that fails only if it is reached.
template <typename...>
inline constexpr bool never = false;

template <typename T>
inline constexpr bool is_tag = std::is_empty_v<T> && std::is_trivially_copyable_v<T>;

template <typename T>
constexpr auto spelling_of() {
    const std::string_view signature = __PRETTY_FUNCTION__;
    const std::size_t start = signature.find("T = ") + 4;
    return signature.substr(start, signature.size() - start - 1);
}

/// FNV-1a, with the well-mixed high bits folded into the low ones that index a table.
constexpr std::uint64_t hash_text(std::string_view text) {
    std::uint64_t hash = 0xcbf29ce484222325;
    for (const char character : text) {
        hash = (hash ^ static_cast<unsigned char>(character)) * 0x100000001b3;
    }
    return hash ^ hash >> 32;
}

template <typename T>
const Description& description_of(const Type&) {
    // Never destroyed: a world with static storage may outlive any other static.
    static const Description& description = []() -> Description& {
        auto& made = *new Description;
        describe_standard<T>(made);

        [[maybe_unused]] Reflect<T> type(made);
        if constexpr (requires { T::describe(type); }) {
            T::describe(type);
        } else if constexpr (requires { describe(type); }) {
            describe(type);
        }
        return made;
    }();
    return description;
}

/// Lets a C array be built, copied and destroyed as one object.
template <typename T>
struct Whole {
    T elements;
};

template <typename T>
constexpr Type make_type() {
    using Object = std::conditional_t<std::is_array_v<T>, Whole<T>, T>;

    Type type{};
    type.size = is_tag<T> ? 0 : sizeof(T);
    type.alignment = alignof(T);
    type.storage = storage_of<Object>;
    type.tracking = tracking_of<Object>;
    type.trivial = std::is_trivially_copyable_v<T>;
    type.move_may_throw = !std::is_nothrow_move_constructible_v<Object>;

    if constexpr (std::is_default_constructible_v<Object>) {
        type.construct = [](const Type&, void* place) { ::new (place) Object(); };
    }
    if constexpr (is_copyable<Object>) {
        type.copy = [](const Type&, void* place, const void* from) {
            ::new (place) Object(*static_cast<const Object*>(from));
        };
    }
    if constexpr (std::is_move_constructible_v<Object>) {
        type.move = [](const Type&, void* place, void* from) {
            ::new (place) Object(std::move(*static_cast<Object*>(from)));
        };
    }
    type.destroy = [](const Type&, void* value) { static_cast<Object*>(value)->~Object(); };

    type.describe = &description_of<T>;
    type.spelling = spelling_of<T>();
    type.hash = hash_text(type.spelling);
    type.module = &this_module;
    return type;
}

template <typename T>
inline constexpr Type type_constant = make_type<T>();

} // namespace detail

/// The Type of a C++ type. It needs no world and no registration, and lasts as long as the program.
template <typename T>
constexpr const Type& type_of() {
    return detail::type_constant<std::remove_cv_t<T>>;
}

} // namespace troupe
