#include "stale_set.hpp"

#include "bits.hpp"
#include "scans.hpp"

#include <hwy/cache_control.h>

#include <algorithm>
#include <functional>

namespace troupe::detail {
namespace {

/// Finding a stale pose and computing it alone costs about as much as this many in a full sweep.
constexpr std::uint32_t price_of_being_exact = 4;

/// Guesses from a few entities, and their nearest ancestors, whether a full sweep is the cheaper.
/// A wrong guess costs only time.
bool much_seems_stale(const Transforms& transforms, Tick since) {
    constexpr std::uint32_t smallest_world = 4096;
    constexpr std::uint32_t samples = 24;
    constexpr int levels = 16;

    const Store& store = transforms.store();
    const std::uint64_t slots = store.entities.slots();
    if (slots < smallest_world) {
        return false;
    }

    std::uint32_t stale = 0;
    for (std::uint32_t sample = 1; sample <= samples; ++sample) {
        // Steps of the golden ratio fall in with no pattern that a world may repeat.
        const std::uint32_t fraction = sample * 0x9E3779B9U;
        auto index = static_cast<std::uint32_t>(fraction * slots >> 32);

        for (int level = 0; level < levels && index != no_index; ++level) {
            if (transforms.changed(index, since)) {
                ++stale;
                break;
            }
            index = store.hierarchy[index].parent;
        }
    }
    return stale >= samples / 2;
}

} // namespace

std::size_t StaleSet::add_moved(const Transforms& transforms, Tick since) {
    const Store& store = transforms.store();
    const std::uint32_t slots = store.entities.slots();
    if (much_seems_stale(transforms, since)) {
        return add_all(slots);
    }

    cover(slots);
    for (const Component* kind : transforms.kinds()) {
        if (kind != nullptr && kind->changes.latest() > since) {
            add_changed(kind->changes, since);
        }
    }

    // Once in four billion ticks, the stamps of indices that were never used look new.
    keep_below(slots);

    list_pages();
    if (!add_descendants(store.hierarchy, slots / price_of_being_exact)) {
        return add_all(slots);
    }
    list_pages();
    return members_.size();
}

std::size_t StaleSet::add_all(std::uint32_t count) {
    cover(count);

    std::fill_n(words_.begin(), count / word_size + 1, all_bits);
    keep_below(count);

    std::fill_n(page_in_use_.begin(), count / page_size + 1, 1);
    list_pages();
    return count;
}

void StaleSet::drop_empty_pages() {
    for (const std::uint32_t page : pages_) {
        const auto own = words().subspan(std::size_t{page} * page_words, page_words);
        page_in_use_[page] = std::ranges::any_of(own, std::identity{}) ? 1 : 0;
    }
    list_pages();
}

void StaleSet::drop_all_pages() {
    for (const std::uint32_t page : pages_) {
        page_in_use_[page] = 0;
    }
    pages_.clear();
}

void StaleSet::cover(std::uint32_t count) {
    const std::size_t pages = count / page_size + 1;
    if (pages > page_in_use_.size()) {
        words_.resize(pages * page_words);
        page_in_use_.resize(pages);
    }
}

void StaleSet::keep_below(std::uint32_t count) {
    const auto last = words_.begin() + count / word_size;
    *last &= (std::uint64_t{1} << count % word_size) - 1;
    std::fill(last + 1, words_.end(), 0);
}

void StaleSet::list_pages() {
    pages_.clear();
    for (std::uint32_t page = 0; page < page_in_use_.size(); ++page) {
        if (page_in_use_[page] != 0) {
            pages_.push_back(page);
        }
    }
}

void StaleSet::add_changed(const ChangeLog& log, Tick since) {
    constexpr std::size_t block_words = ChangeLog::block_size / word_size;
    const std::span<const Tick> dates = log.blocks();
    const std::size_t blocks = std::min(dates.size(), words_.size() / block_words);

    const auto first = static_cast<std::uint32_t>(since + 1);
    const auto span = static_cast<std::uint32_t>(std::min<Tick>(log.latest() - since, no_index));

    for (std::size_t block = 0; block < blocks; ++block) {
        if (dates[block] > since) {
            select_stamps(&log.stamps()[block * ChangeLog::block_size], first, span,
                          words().subspan(block * block_words, block_words));
            page_in_use_[block * block_words / page_words] = 1;
        }
    }
}

bool StaleSet::add_descendants(const Hierarchy& hierarchy, std::size_t limit) {
    members_.clear();
    for (const std::uint32_t page : pages_) {
        for (std::uint32_t word = page * page_words; word < (page + 1) * page_words; ++word) {
            each_bit(words_[word], word * word_size,
                     [this](std::uint32_t index) { members_.push_back(index); });
        }
    }

    // Breadth first, so that the processor can wait for many nodes at a time.
    constexpr std::size_t lookahead = 24;
    const std::span<const Hierarchy::Node> nodes = hierarchy.nodes();

    for (std::size_t next = 0; next < members_.size(); ++next) {
        if (next + lookahead < members_.size() && members_[next + lookahead] < nodes.size()) {
            hwy::Prefetch(&nodes[members_[next + lookahead]]);
        }

        for (std::uint32_t child = hierarchy[members_[next]].first_child;
             child != no_index && members_.size() <= limit; child = hierarchy[child].next_sibling) {
            if (!holds(words_.data(), child)) {
                words_[child / word_size] |= std::uint64_t{1} << child % word_size;
                page_in_use_[child / page_size] = 1;
                members_.push_back(child);
            }
        }

        if (members_.size() > limit) {
            return false;
        }
    }
    return true;
}

} // namespace troupe::detail
