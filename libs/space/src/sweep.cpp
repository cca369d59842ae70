#include "sweep.hpp"

#include "bits.hpp"
#include "prefetch.hpp"
#include "scans.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace troupe::detail {
namespace {

static_assert(PoseRun::size == StaleSet::word_size);

template <typename Visit>
void each_word(std::span<const std::uint32_t> pages, Visit visit) {
    for (const std::uint32_t page : pages) {
        for (std::uint32_t word = 0; word < StaleSet::page_words; ++word) {
            visit(page * StaleSet::page_words + word);
        }
    }
}

unsigned bit_of(TransformDomain domain) {
    return 1U << static_cast<unsigned>(domain);
}

} // namespace

std::size_t Sweep::pass(std::span<const std::uint32_t> pages,
                        const std::uint64_t* stale_before) noexcept {
    stale_before_ = stale_before;
    first_ = pages.empty() ? 0 : pages.front() * StaleSet::page_size;

    each_word(pages, [&](std::uint32_t word) {
        const std::uint64_t bits = stale_[word];
        if (bits == all_bits && try_run(word * StaleSet::word_size)) {
            return;
        }

        each_bit(bits, word * StaleSet::word_size, [&](std::uint32_t index) {
            gathered_[gathered_count_++] = index;
            if (gathered_count_ == gathered_.size()) {
                compute_ready();
            }
        });
    });

    compute_ready();
    finish_streaming();
    return waiting_;
}

void Sweep::finish(std::span<const std::uint32_t> pages, std::vector<std::uint32_t>& ancestors) {
    const auto climb = [&](std::uint32_t index) {
        ancestors.clear();
        for (; index != no_index && StaleSet::holds(stale_, index); index = parent_of(index)) {
            ancestors.push_back(index);
        }

        for (; !ancestors.empty(); ancestors.pop_back()) {
            take_out(ancestors.back());
            gathered_[gathered_count_++] = ancestors.back();
            if (gathered_count_ == gathered_.size()) {
                compute_gathered();
            }
        }
    };

    each_word(pages, [&](std::uint32_t word) {
        each_bit(stale_[word], word * StaleSet::word_size, climb);
    });
    compute_gathered();
}

bool Sweep::try_run(std::uint32_t first) noexcept {
    const std::uint32_t end = first + PoseRun::size;
    if (first < parents_.size() && parents_.size() < end) {
        return false;
    }

    PoseRun run{.results = poses_ + first, .poses = poses_};
    std::array<const void*, PoseRun::size> addresses;
    const Neighbours neighbours = locate(first, run, addresses);
    if (neighbours.mixed) {
        return false;
    }

    if (gathered_count_ != 0) {
        compute_ready();
    }
    stale_[first / StaleSet::word_size] = 0;
    if (neighbours.placed == 0) {
        return true;
    }

    if (neighbours.some_bare) {
        stretch_ = {neighbours.domain, end, end};
    } else if (first != stretch_.end || neighbours.domain != stretch_.domain) {
        stretch_ = {neighbours.domain, first, first};
    }
    stretch_.end = end;

    run.roots = neighbours.placed;
    if (first < parents_.size()) {
        sort_out(first, run);
    }

    // The next run's memory is fetched while this one's arithmetic is done.
    if (end + PoseRun::size <= records_.size()) {
        prefetch_run(records_, end);
        prefetch_run(parents_, end);
        run.lookahead = PoseRun::size;
    }

    if (const std::uint64_t done = run.roots | run.children; done != 0) {
        compose(neighbours.domain, run);
        if (points_ != nullptr) {
            points_->move_many(first, done, poses_);
        }
    }
    return true;
}

Sweep::Neighbours Sweep::locate(std::uint32_t first, PoseRun& run,
                                std::array<const void*, PoseRun::size>& addresses) const noexcept {
    const auto records = records_.subspan(first).first<PoseRun::size>();
    if (are_consecutive(records)) {
        const Placement placement = transforms_.of(records.front());
        run.transforms = placement.transform;
        return {.domain = placement.domain,
                .placed = placement.domain != TransformDomain::none ? all_bits : 0};
    }

    unsigned domains = 0;
    std::uint64_t unplaced = 0;
    for (std::size_t lane = 0; lane < PoseRun::size; ++lane) {
        const Placement placement = transforms_.of(records[lane]);
        addresses[lane] = placement.transform;

        if (placement.domain != TransformDomain::none) {
            domains |= bit_of(placement.domain);
        } else {
            unplaced |= std::uint64_t{1} << lane;
        }
    }
    if (domains == 0) {
        return {};
    }

    // The kernel reads a transform for every lane, whether or not it uses it.
    bool some_bare = false;
    each_bit(unplaced, 0, [&](std::uint32_t lane) {
        addresses[lane] = addresses[static_cast<std::size_t>(std::countr_one(unplaced))];
        some_bare = some_bare || records[lane].table() != nowhere;
    });

    run.addresses = addresses.data();
    return {.domain = static_cast<TransformDomain>(std::countr_zero(domains)),
            .mixed = !std::has_single_bit(domains),
            .some_bare = some_bare,
            .placed = ~unplaced};
}

void Sweep::sort_out(std::uint32_t first, PoseRun& run) noexcept {
    const auto parents = parents_.subspan(first).first<PoseRun::size>();
    const Kinship kinship = kinship_of(parents, first, stretch_.all_done_from);
    run.parents = parents.data();
    run.children = run.roots & ~kinship.roots;
    run.roots &= kinship.roots;

    const std::uint32_t word = first / StaleSet::word_size;
    const std::uint32_t earliest = stretch_.first;

    for (std::uint64_t doubtful = run.children & ~kinship.followers; doubtful != 0;
         doubtful &= doubtful - 1) {
        const auto lane = static_cast<std::uint32_t>(std::countr_zero(doubtful));
        const std::uint32_t index = first + lane;
        const std::uint32_t parent = parents[lane];
        if (earliest <= parent && parent < index && !StaleSet::holds(stale_, parent)) {
            continue;
        }

        // This run has left the set already, so the set cannot tell that a parent is yet to come.
        const bool yet_to_come = parent > index && parent / StaleSet::word_size == word;
        const std::uint64_t bit = std::uint64_t{1} << lane;

        if (yet_to_come || !is_ready(parent, index)) {
            doubtful |= run.children & all_bits << lane;
            run.children &= ~bit;
            stale_[word] |= bit;
            stretch_.all_done_from = std::max(stretch_.all_done_from, index + 1);
            ++waiting_;
        } else if (transforms_.of(records_[parent]).domain != stretch_.domain) {
            run.children &= ~bit;
            run.roots |= bit;
        }
    }
}

void Sweep::compute_ready() noexcept {
    const std::size_t count = gathered_count_;
    std::array<std::uint32_t, PoseBatch::capacity> parents;
    for (std::size_t at = 0; at < count; ++at) {
        hwy::Prefetch(&records_[gathered_[at]]);
        parents[at] = parent_of(gathered_[at]);
    }

    std::size_t ready = 0;
    for (std::size_t at = 0; at < count; ++at) {
        if (const std::uint32_t index = gathered_[at]; is_ready(parents[at], index)) {
            take_out(index);
            gathered_[ready++] = index;
        }
    }

    waiting_ += count - ready;
    gathered_count_ = ready;
    compute_gathered();
}

// The work is split into short loops in which no entity waits for another. When the entities are
// scattered, the processor can then have dozens of cache misses under way at once.
void Sweep::compute_gathered() noexcept {
    const std::span<const std::uint32_t> indices(gathered_.data(),
                                                 std::exchange(gathered_count_, 0));

    std::array<TableId, PoseBatch::capacity> parent_tables;
    std::array<const PoseRows*, PoseBatch::capacity> parent_poses;
    for (std::size_t at = 0; at < indices.size(); ++at) {
        const std::uint32_t parent = parent_of(indices[at]);
        parent_tables[at] = parent != no_index ? records_[parent].table() : nowhere;
        parent_poses[at] = &poses_[parent != no_index ? parent : indices[at]];
        prefetch(*parent_poses[at]);
    }

    std::array<const void*, PoseBatch::capacity> addresses;
    std::array<TransformDomain, PoseBatch::capacity> domains;
    unsigned present = 0;
    for (std::size_t at = 0; at < indices.size(); ++at) {
        const Placement placement = transforms_.of(records_[indices[at]]);
        hwy::Prefetch(placement.transform);
        prefetch(poses_[indices[at]]);

        addresses[at] = placement.transform;
        domains[at] = placement.domain;
        present |= bit_of(placement.domain);
        if (transforms_.in_table(parent_tables[at]).domain != placement.domain) {
            parent_poses[at] = nullptr;
        }
    }

    // A pose depends only on poses of its own domain.
    each_bit(present & ~bit_of(TransformDomain::none), 0, [&](std::uint32_t number) {
        const auto domain = static_cast<TransformDomain>(number);
        PoseBatch batch;
        for (std::size_t at = 0; at < indices.size(); ++at) {
            if (domains[at] == domain) {
                batch.add(parent_poses[at], addresses[at], &poses_[indices[at]]);
            }
        }
        compose(domain, batch);
    });

    for (std::size_t at = 0; points_ != nullptr && at < indices.size(); ++at) {
        if (domains[at] != TransformDomain::none) {
            points_->move(indices[at], poses_[indices[at]].position());
        }
    }
}

} // namespace troupe::detail
