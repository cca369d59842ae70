#pragma once

#include <troupe/ecs/builtins.hpp>
#include <troupe/ecs/entity.hpp>
#include <troupe/ecs/type_of.hpp>

#include <array>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

namespace troupe {

/// A link to `target`, to pass among the components of a `spawn` or `set`.
template <typename Relationship>
struct Link {
    static_assert(storage_of<Relationship> == Storage::relationship,
                  "give the type `static constexpr auto storage = troupe::Storage::relationship;`");

    Entity target;
    Relationship data = {};
};

/// `world.spawn(Wheel{}, child_of(car))`
inline Link<ChildOf> child_of(Entity parent) {
    return {parent};
}

/// One component on its way to an entity, for code that learns its types at run time.
struct Item {
    const Type* type = nullptr;
    /// Moved from, and still the caller's to destroy. If null, the type's default is used.
    void* value = nullptr;
    /// Of a relationship.
    Entity target = {};
};

class Bundle;

namespace detail {

template <typename T>
inline constexpr bool is_link = false;

template <typename Relationship>
inline constexpr bool is_link<Link<Relationship>> = true;

template <typename T>
Item item_of(T& value) {
    if constexpr (is_link<T>) {
        return {&type_of<decltype(value.data)>(), &value.data, value.target};
    } else {
        static_assert(storage_of<T> != Storage::relationship,
                      "a relationship needs a target: use relate(), or pass a troupe::Link");
        if constexpr (std::is_same_v<T, const char*>) {
            static_assert(never<T>, "to name an entity, pass a troupe::Name");
        } else {
            static_assert(!std::is_pointer_v<T> && !std::is_same_v<T, Entity>,
                          "wrap a pointer or an entity in a struct that says what it means");
        }
        static_assert(!std::is_same_v<T, Prefab>, "a Prefab is no component: use spawn_prefab()");
        static_assert(!std::is_same_v<T, Bundle>,
                      "a Bundle is no component: pass its items() to spawn_items() or set_items()");
        return {&type_of<T>(), &value};
    }
}

template <typename... Ts>
std::array<Item, sizeof...(Ts)> items_of(Ts&... values) {
    return {item_of(values)...};
}

template <typename... Ts>
inline constexpr std::array<Item, sizeof...(Ts)> default_items = {Item{&type_of<Ts>()}...};

template <typename... Ts>
inline constexpr std::array<const Type*, sizeof...(Ts)> type_list = {&type_of<Ts>()...};

/// `remove(entity)` would otherwise compile, and do nothing.
template <typename... Ts>
constexpr std::span<const Type* const> types_to_remove() {
    static_assert(sizeof...(Ts) > 0, "name the components to remove; an entity goes by destroy()");
    return type_list<Ts...>;
}

} // namespace detail

/// A set of component values that owns them. A later value replaces an earlier one of its type
/// and target.
class Bundle {
public:
    struct Entry {
        Boxed value;
        /// Null unless it is a link.
        Entity target;
    };

    /// Takes components and links, as `World::set` does.
    template <typename... Ts>
    Bundle& set(Ts... values) {
        for (const Item& item : detail::items_of(values...)) {
            set_item(item);
        }
        return *this;
    }

    /// Returns the stored value, which keeps its address until it is replaced.
    void* set_item(const Item& item);
    void* set_boxed(Boxed value, Entity target = {});

    /// Null if it holds none.
    void* find(const Type& type, Entity target = {});

    /// For `World::spawn_items` and its kin, which leave the values moved from.
    std::vector<Item> items();

    /// In the order in which each was first set.
    std::span<Entry> entries() { return {entries_.data(), entries_.size()}; }
    std::span<const Entry> entries() const { return {entries_.data(), entries_.size()}; }

private:
    std::vector<Entry> entries_;
};

} // namespace troupe
