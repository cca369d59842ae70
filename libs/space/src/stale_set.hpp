#pragma once

#include "transforms.hpp"

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace troupe::detail {

/// The entity indices whose cached pose is out of date, a bit each. They are grouped in pages, so
/// that the parts of a world that are at rest cost nothing to pass over.
class StaleSet {
public:
    static constexpr std::uint32_t word_size = 64;
    static constexpr std::uint32_t page_words = 32;
    static constexpr std::uint32_t page_size = page_words * word_size;

    /// Adds every entity whose transform has changed since then, with its descendants. When that
    /// is much of the world it adds the rest too, which is quicker than telling them apart.
    /// Returns how many members there are.
    std::size_t add_moved(const Transforms& transforms, Tick since);

    /// Adds every index below `count`, and returns it.
    std::size_t add_all(std::uint32_t count);

    static bool holds(const std::uint64_t* words, std::uint32_t index) {
        return (words[index / word_size] >> index % word_size & 1) != 0;
    }

    /// Members may be taken out through it. Threads may do so at once in different pages.
    [[nodiscard]] std::span<std::uint64_t> words() { return words_; }

    /// Those that may have members, in ascending order.
    [[nodiscard]] std::span<const std::uint32_t> pages() const { return pages_; }

    void drop_empty_pages();

    /// For when every member has been taken out.
    void drop_all_pages();

private:
    void cover(std::uint32_t count);
    void keep_below(std::uint32_t count);
    void list_pages();
    void add_changed(const ChangeLog& log, Tick since);

    /// Gives up, and returns false, once there are more members than `limit`.
    bool add_descendants(const Hierarchy& hierarchy, std::size_t limit);

    std::vector<std::uint64_t> words_;
    std::vector<std::uint8_t> page_in_use_;
    std::vector<std::uint32_t> pages_;
    std::vector<std::uint32_t> members_; ///< As `add_descendants` found them.
};

} // namespace troupe::detail
