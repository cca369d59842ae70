#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::detail {

/// A set of strings that only grows. They lie end to end in one buffer, under an open-addressed
/// table, so that adding one is a single cache miss and no allocation: every id of a scene comes
/// here when the scene goes.
class TextSet {
public:
    void insert(std::string_view text);
    bool contains(std::string_view text) const;

    /// Valid until the next `insert`.
    std::vector<std::string_view> sorted() const;

private:
    static constexpr std::size_t vacant = ~std::size_t{0};

    struct Slot {
        std::size_t offset = vacant;
        std::uint32_t length = 0;
        std::uint32_t hash = 0;
    };

    /// The slot that holds the text, or else the vacant one that would.
    std::size_t place_of(std::string_view text, std::uint32_t hash) const;
    void grow();

    std::string texts_;
    std::vector<Slot> slots_;
    std::size_t size_ = 0;
};

} // namespace troupe::detail
