#include <troupe/ecs/detail/sparse_set.hpp>

#include <algorithm>
#include <utility>

namespace troupe::detail {

PagedIndex::PagedIndex(PagedIndex&& other) noexcept {
    *this = std::move(other);
}

PagedIndex& PagedIndex::operator=(PagedIndex&& other) noexcept {
    std::swap(pages_, other.pages_);
    std::swap(end_, other.end_);
    return *this;
}

PagedIndex::~PagedIndex() {
    for (const std::uint32_t* page : pages_) {
        delete[] page;
    }
}

void PagedIndex::cover_below(std::size_t count) {
    for (std::size_t index = 0; index < count; index += page_size) {
        cover(static_cast<std::uint32_t>(index));
    }
}

void PagedIndex::cover_like(const PagedIndex& other) {
    for (std::uint32_t page = 0; page < other.pages_.size(); ++page) {
        if (other.pages_[page] != nullptr) {
            cover(page * page_size);
        }
    }
}

void PagedIndex::add_page(std::size_t page) {
    if (page >= pages_.size()) {
        pages_.resize(page + 1);
        end_ = static_cast<std::uint32_t>(pages_.size() * page_size);
    }

    pages_[page] = new std::uint32_t[page_size];
    std::fill_n(pages_[page], page_size, no_index);
}

void SparseSet::reserve(std::size_t members, std::size_t indices) {
    grow(members + 1);
    positions_.cover_below(indices);
}

void SparseSet::reserve_like(const SparseSet& other) {
    grow(other.entries_.size());
    positions_.cover_like(other.positions_);
}

void SparseSet::grow(std::size_t capacity) {
    entries_.resize(std::max(capacity, entries_.size()));
}

} // namespace troupe::detail
