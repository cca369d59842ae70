#pragma once

#include <troupe/ecs/entity.hpp>
#include <troupe/ecs/fwd.hpp>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace troupe {

namespace detail {
struct Store;
class Links;

enum class RangeWalk : std::uint8_t { single, siblings, subtree, targets, sources };
} // namespace detail

/// A view of linked entities: children, descendants, targets or sources. It allocates nothing.
///
/// A loop over children, targets or sources may destroy or unlink the entity that it is at. To
/// change those links in any other way, open a `defer` scope or walk `to_vector()`: a loop that
/// has lost its place fails.
class EntityRange {
public:
    class Iterator {
    public:
        using value_type = Entity;
        using difference_type = std::ptrdiff_t;
        using pointer = void;
        using reference = Entity;

        Iterator() = default;

        /// `at` is an entity index, or for targets and sources a link of `links`. `owner` is the
        /// index of the entity whose range it is.
        Iterator(const detail::Store& store, detail::RangeWalk walk, std::uint32_t at,
                 std::uint32_t owner, const detail::Links* links);

        Entity operator*() const;
        Iterator& operator++();

        Iterator operator++(int) {
            Iterator before = *this;
            ++*this;
            return before;
        }

        bool operator==(const Iterator& other) const { return at_ == other.at_; }

    private:
        void move_to(std::uint32_t place);
        std::uint32_t after(std::uint32_t place) const;
        bool is_listed(std::uint32_t place) const;

        const detail::Store* store_ = nullptr;
        const detail::Links* links_ = nullptr;
        std::uint32_t at_ = ~std::uint32_t{0};
        /// As it was on arriving: the next place, or in a subtree the parent.
        std::uint32_t noted_ = 0;
        std::uint32_t owner_ = 0;
        detail::RangeWalk walk_ = detail::RangeWalk::siblings;
    };

    using value_type = Entity;
    using iterator = Iterator;
    using const_iterator = Iterator;

    EntityRange() = default;
    explicit EntityRange(Iterator first) : first_(first) {}

    Iterator begin() const { return first_; }
    Iterator end() const { return {}; }

    bool empty() const { return begin() == end(); }

    /// Null if there is none.
    Entity first() const { return empty() ? Entity{} : *first_; }

    /// Walks the whole range.
    std::size_t count() const;
    std::vector<Entity> to_vector() const;

private:
    Iterator first_;
};

} // namespace troupe
