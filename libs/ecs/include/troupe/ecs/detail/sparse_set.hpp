#pragma once

#include <troupe/ecs/detail/entity_index.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace troupe::detail {

/// Maps entity indices to 32-bit numbers, in pages, so that unused ranges cost nothing.
class PagedIndex {
public:
    /// `no_index` until something else is stored.
    std::uint32_t operator[](std::uint32_t index) const {
        return covers(index) ? pages_[index / page_size][index % page_size] : no_index;
    }

    bool covers(std::uint32_t index) const {
        return index / page_size < pages_.size() && pages_[index / page_size] != nullptr;
    }

    /// Makes room for one index.
    void cover(std::uint32_t index) {
        if (!covers(index)) [[unlikely]] {
            add_page(index / page_size);
        }
    }

    void cover_below(std::size_t count);

    /// The index must be covered.
    std::uint32_t& at(std::uint32_t index) { return pages_[index / page_size][index % page_size]; }

private:
    static constexpr std::uint32_t page_size = 4096;

    void add_page(std::size_t page);

    std::vector<std::unique_ptr<std::uint32_t[]>> pages_;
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

    std::span<const Entry> entries() const { return entries_; }

    /// After this, inserting `index` cannot fail.
    void prepare(std::uint32_t index) {
        positions_.cover(index);
        if (entries_.size() == entries_.capacity()) [[unlikely]] {
            entries_.reserve(2 * entries_.size() + 16);
        }
    }

    void reserve(std::size_t members, std::size_t indices);

    void insert(std::uint32_t index, void* value) noexcept {
        positions_.at(index) = static_cast<std::uint32_t>(entries_.size());
        entries_.push_back({value, index});
    }

    void repoint(std::uint32_t index, void* value) noexcept {
        entries_[positions_.at(index)].value = value;
    }

    void erase(std::uint32_t index) noexcept {
        const std::uint32_t position = positions_.at(index);
        entries_[position] = entries_.back();
        positions_.at(entries_[position].index) = position;

        entries_.pop_back();
        positions_.at(index) = no_index;
    }

private:
    PagedIndex positions_;
    std::vector<Entry> entries_;
};

} // namespace troupe::detail
