#include "sweep.hpp"

#include <bit>

namespace troupe::detail {

template <typename Visit>
void Sweep::each_stale(std::span<const std::uint32_t> pages, Visit visit) {
    for (const std::uint32_t page : pages) {
        const std::uint32_t first = page * StaleSet::page_words;

        for (std::uint32_t word = first; word < first + StaleSet::page_words; ++word) {
            for (std::uint64_t bits = stale_[word]; bits != 0; bits &= bits - 1) {
                visit(word * StaleSet::word_size +
                      static_cast<std::uint32_t>(std::countr_zero(bits)));
            }
        }
    }

    for (const Domain domain : {Domain::isometric, Domain::two_d, Domain::three_d}) {
        flush(domain);
    }
}

void Sweep::run_alone(std::span<const std::uint32_t> pages, std::vector<std::uint32_t>& ancestors) {
    each_stale(pages, [&](std::uint32_t index) {
        ancestors.clear();
        for (; index != no_index && StaleSet::holds(stale_, index); index = parent_of(index)) {
            ancestors.push_back(index);
        }

        for (std::size_t left = ancestors.size(); left > 0; --left) {
            queue(ancestors[left - 1], index);
            index = ancestors[left - 1];
        }
    });
}

void Sweep::run_beside_others(std::span<const std::uint32_t> pages,
                              const std::uint64_t* stale_before) noexcept {
    const std::uint32_t first = pages.front() * StaleSet::page_size;

    each_stale(pages, [&](std::uint32_t index) {
        const std::uint32_t parent = parent_of(index);
        const bool passed = parent >= first && parent < index;

        if (parent == no_index || !StaleSet::holds(passed ? stale_ : stale_before, parent)) {
            queue(index, parent);
        }
    });
}

void Sweep::queue(std::uint32_t index, std::uint32_t parent) noexcept {
    stale_[index / StaleSet::word_size] &= ~(std::uint64_t{1} << index % StaleSet::word_size);

    const EntityIndex& entities = transforms_.store().entities;
    if (index >= entities.slots()) {
        return;
    }

    const Record record = entities[index];
    if (record.table() != table_) {
        table_ = record.table();
        column_ = transforms_.in_table(table_);
    }
    if (column_.domain == Domain::none) {
        return;
    }

    const bool inherits = parent != no_index && (entities[parent].table() == table_ ||
                                                 transforms_.of(parent).domain == column_.domain);
    PoseBatch& batch = batches_[static_cast<std::size_t>(column_.domain) - 1];
    if (batch.add(inherits ? &poses_[parent] : &origin_rows,
                  column_.transform + std::size_t{record.row()} * column_.stride, &poses_[index])) {
        flush(column_.domain);
    }
}

void Sweep::flush(Domain domain) noexcept {
    PoseBatch& batch = batches_[static_cast<std::size_t>(domain) - 1];
    if (batch.size == 0) {
        return;
    }

    compose(domain, batch);
    if (points_ != nullptr) {
        for (const PoseRows* pose : std::span(batch.results).first(batch.size)) {
            points_->move(static_cast<std::uint32_t>(pose - poses_), pose->position());
        }
    }
    batch.size = 0;
}

} // namespace troupe::detail
