#pragma once

// Descriptions of the language's and the standard library's types. Containers are recognised by
// their interface, so that their headers need not be included here.

#include <troupe/ecs/reflect.hpp>

#include <concepts>
#include <string>
#include <type_traits>
#include <utility>

namespace troupe::detail {

template <typename T>
concept FixedArray = requires(T array) {
    std::tuple_size<T>::value;
    { array.data() } -> std::same_as<typename T::value_type*>;
};

template <typename T>
concept List = std::default_initializable<typename T::value_type> && requires(T list) {
    { list.emplace_back() } -> std::same_as<typename T::value_type&>;
};

template <typename T>
concept Map =
    std::same_as<typename T::key_type, std::string> &&
    std::default_initializable<typename T::mapped_type> && requires { typename T::key_compare; };

template <typename T>
concept Maybe = std::default_initializable<typename T::value_type> && requires(T maybe) {
    maybe.has_value();
    maybe.reset();
};

template <typename T>
inline constexpr ContainerAccess container_of = {
    .size = [](const void* erased) -> std::size_t {
        const T& container = *static_cast<const T*>(erased);
        if constexpr (Maybe<T>) {
            return container.has_value() ? 1 : 0;
        } else {
            return container.size();
        }
    },
    .clear = [](void* erased) { *static_cast<T*>(erased) = T{}; },
    .append = [](void* erased, [[maybe_unused]] std::string_view key) -> void* {
        T& container = *static_cast<T*>(erased);
        if constexpr (Maybe<T>) {
            return &container.emplace();
        } else if constexpr (Map<T>) {
            return &container[std::string(key)];
        } else {
            return &container.emplace_back();
        }
    },
    .each =
        [](void* erased, ContainerAccess::Visitor visit) {
            T& container = *static_cast<T*>(erased);
            if constexpr (Maybe<T>) {
                if (container.has_value()) {
                    visit({}, &*container);
                }
            } else if constexpr (Map<T>) {
                for (auto& [key, element] : container) {
                    visit(key, &element);
                }
            } else {
                for (auto& element : container) {
                    visit({}, &element);
                }
            }
        },
};

template <typename T, typename Element>
void describe_container(Description& description, TypeKind kind) {
    description.kind = kind;
    description.element = &type_of<Element>();
    description.container = &container_of<T>;
}

/// What can be told about a type before its own `describe`, if it has one, is run.
template <typename T>
void describe_standard(Description& description) {
    if constexpr (std::same_as<T, bool>) {
        description.kind = TypeKind::boolean;
    } else if constexpr (std::is_enum_v<T>) {
        describe_standard<std::underlying_type_t<T>>(description);
    } else if constexpr (std::integral<T>) {
        description.kind =
            std::is_signed_v<T> ? TypeKind::signed_integer : TypeKind::unsigned_integer;
    } else if constexpr (std::same_as<T, float> || std::same_as<T, double>) {
        description.kind = TypeKind::real;
    } else if constexpr (std::same_as<T, std::string>) {
        description.kind = TypeKind::string;
    } else if constexpr (std::same_as<T, Entity>) {
        description.kind = TypeKind::entity;
    } else if constexpr (std::same_as<T, Value>) {
        description.kind = TypeKind::value;
    } else if constexpr (std::is_array_v<T>) {
        Reflect<T>(description).template array_of<std::remove_extent_t<T>, std::extent_v<T>>();
    } else if constexpr (std::is_empty_v<T>) {
        description.kind = TypeKind::structure;
    } else if constexpr (FixedArray<T>) {
        Reflect<T>(description).template array_of<typename T::value_type, std::tuple_size_v<T>>();
    } else if constexpr (Map<T>) {
        describe_container<T, typename T::mapped_type>(description, TypeKind::map);
    } else if constexpr (List<T>) {
        describe_container<T, typename T::value_type>(description, TypeKind::list);
    } else if constexpr (Maybe<T>) {
        describe_container<T, typename T::value_type>(description, TypeKind::optional);
    }
}

} // namespace troupe::detail
