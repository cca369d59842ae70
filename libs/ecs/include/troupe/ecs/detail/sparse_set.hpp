#pragma once

#include <troupe/ecs/detail/allocator.hpp>
#include <troupe/ecs/detail/entity_index.hpp>
#include <troupe/ecs/detail/pool.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace troupe::detail {

/// Maps entity indices to 32-bit numbers, in pages, so that unused ranges cost nothing.
class PagedIndex {
public:
    PagedIndex() = default;
    PagedIndex(PagedIndex&& other) noexcept;
    PagedIndex& operator=(PagedIndex&& other) noexcept;
    ~PagedIndex();

    /// `no_index` until something else is stored.
    std::uint32_t operator[](std::uint32_t index) const {
        return covers(index) ? pages_[index / page_size][index % page_size] : no_index;
    }

    bool covers(std::uint32_t index) const { return index < end_ && pages_[index / page_size]; }

    /// Makes room for one index.
    void cover(std::uint32_t index) {
        if (!covers(index)) [[unlikely]] {
            add_page(index / page_size);
        }
    }

    void cover_below(std::size_t count);
    void cover_like(const PagedIndex& other);

    /// The index must be covered.
    std::uint32_t& at(std::uint32_t index) { return pages_[index / page_size][index % page_size]; }

private:
    static constexpr std::uint32_t page_size = 4096;

    void add_page(std::size_t page);

    /// Owned. Those that were never covered are null.
    std::vector<std::uint32_t*> pages_;
    std::uint32_t end_ = 0;
};

/// The entities that have one sparse component, each with the address of its value. The values
/// lie in a Pool, so removal shuffles these entries and never them.
class SparseSet {
public:
    struct Entry {
        void* value;
        std::uint32_t index;
    };

    /// Null if the entity is not a member.
    void* find(std::uint32_t index) const {
        const std::uint32_t position = positions_[index];
        return position != no_index ? entries_[position].value : nullptr;
    }

    std::span<const Entry> entries() const { return {entries_.data(), size_}; }

    /// After this, inserting `index` cannot fail.
    void prepare(std::uint32_t index) {
        positions_.cover(index);
        make_room();
    }

    void reserve(std::size_t members, std::size_t indices);
    void reserve_like(const SparseSet& other);

    void insert(std::uint32_t index, void* value) noexcept {
        positions_.at(index) = size_;
        entries_[size_++] = {value, index};
    }

    /// The member's value, which if it is new is a raw slot of `pool`. May throw.
    void* find_or_insert(std::uint32_t index, Pool& pool) {
        positions_.cover(index);
        std::uint32_t& position = positions_.at(index);
        if (position != no_index) {
            return entries_[position].value;
        }

        make_room();
        void* value = pool.take();
        position = size_++;
        entries_[position] = {value, index};
        return value;
    }

    void repoint(std::uint32_t index, void* value) noexcept {
        entries_[positions_.at(index)].value = value;
    }

    /// Erases the member and returns its value, or null if there is none.
    void* take(std::uint32_t index) noexcept {
        const std::uint32_t position = positions_[index];
        if (position == no_index) {
            return nullptr;
        }

        void* value = entries_[position].value;
        const Entry last = entries_[--size_];
        entries_[position] = last;
        positions_.at(last.index) = position;
        positions_.at(index) = no_index;
        return value;
    }

private:
    void make_room() {
        if (size_ == entries_.size()) [[unlikely]] {
            grow(2 * entries_.size() + 16);
        }
    }

    void grow(std::size_t capacity);

    PagedIndex positions_;
    /// The first `size_` are in use.
    LargeVector<Entry> entries_;
    std::uint32_t size_ = 0;
};

} // namespace troupe::detail
