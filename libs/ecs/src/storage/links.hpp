#pragma once

#include <troupe/ecs/detail/sparse_set.hpp>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace troupe::detail {

/// The links of one relationship, between entity indices. Each is on its source's list, on its
/// target's list and in a hash table of pairs, so adding, finding and removing one take constant
/// time however many links either end has. Links are named by their place in one array.
class Links {
public:
    struct Chain {
        std::uint32_t next;
        /// The first link's is the last.
        std::uint32_t previous;
    };

    struct Link {
        /// Of a free link, both are `no_index`.
        std::uint32_t source;
        std::uint32_t target;
        Chain from_source;
        Chain to_target;
        /// Of a free link, the next free one.
        std::uint32_t next_in_bucket;
        void* value;
    };

    Link& operator[](std::uint32_t link) { return links_[link]; }
    const Link& operator[](std::uint32_t link) const { return links_[link]; }

    // Each gives `no_index` if there is none.
    std::uint32_t find(std::uint32_t source, std::uint32_t target) const;
    std::uint32_t first_from(std::uint32_t source) const { return first_from_[source]; }
    std::uint32_t first_to(std::uint32_t target) const { return first_to_[target]; }

    bool empty() const { return size_ == 0; }

    /// One more than the highest place that a link ever had.
    std::size_t slots() const { return links_.size(); }

    /// In no useful order.
    template <typename Visit>
    void each(Visit visit) const {
        for (std::uint32_t link : buckets_) {
            for (; link != no_index; link = links_[link].next_in_bucket) {
                visit(links_[link]);
            }
        }
    }

    /// After this, inserting `count` links between prepared ends cannot fail.
    void prepare(std::uint32_t source, std::uint32_t target, std::size_t count);
    void reserve(std::size_t links, std::size_t indices);
    void reserve_like(const Links& other);

    /// There must be no such link yet.
    void insert(std::uint32_t source, std::uint32_t target, void* value) noexcept;
    void erase(std::uint32_t link) noexcept;

private:
    void grow(std::size_t links);
    std::size_t bucket(std::uint32_t source, std::uint32_t target) const;
    void append(std::uint32_t& first, Chain Link::* chain, std::uint32_t link) noexcept;
    void unchain(std::uint32_t& first, Chain Link::* chain, std::uint32_t link) noexcept;

    std::vector<Link> links_;
    std::vector<std::uint32_t> buckets_;
    PagedIndex first_from_;
    PagedIndex first_to_;
    std::uint32_t free_ = no_index;
    std::size_t size_ = 0;
};

} // namespace troupe::detail
