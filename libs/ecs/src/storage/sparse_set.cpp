#include <troupe/ecs/detail/sparse_set.hpp>

#include <algorithm>

namespace troupe::detail {

void PagedIndex::cover_below(std::size_t count) {
    for (std::size_t index = 0; index < count; index += page_size) {
        cover(static_cast<std::uint32_t>(index));
    }
}

void PagedIndex::add_page(std::size_t page) {
    if (page >= pages_.size()) {
        pages_.resize(page + 1);
    }

    pages_[page] = std::make_unique_for_overwrite<std::uint32_t[]>(page_size);
    std::fill_n(pages_[page].get(), page_size, no_index);
}

void SparseSet::reserve(std::size_t members, std::size_t indices) {
    entries_.reserve(members + 1);
    positions_.cover_below(indices);
}

} // namespace troupe::detail
