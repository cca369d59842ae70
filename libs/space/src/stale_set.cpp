#include "stale_set.hpp"

#include <algorithm>
#include <bit>

namespace troupe::detail {

void StaleSet::add_moved(const Transforms& transforms, Tick since) {
    const Store& store = transforms.store();
    const std::uint32_t slots = store.entities.slots();
    cover(slots);

    for (const Component* kind : transforms.kinds()) {
        if (kind != nullptr && kind->changes.latest() > since) {
            add_changed(kind->changes, since);
        }
    }

    const std::size_t most = slots / 2;
    const std::size_t changed = recount();
    if (changed > most || !add_descendants(store.hierarchy, most - changed)) {
        add_all(slots);
    }
}

void StaleSet::add_all(std::uint32_t count) {
    cover(count);

    std::ranges::fill(words_, 0);
    std::fill_n(words_.begin(), count / word_size, ~std::uint64_t{0});
    words_[count / word_size] = (std::uint64_t{1} << count % word_size) - 1;
    std::ranges::fill(page_in_use_, 1);
}

std::size_t StaleSet::recount() {
    std::size_t total = 0;
    pages_.clear();

    for (std::uint32_t page = 0; page < page_in_use_.size(); ++page) {
        if (page_in_use_[page] == 0) {
            continue;
        }

        const std::size_t count =
            count_bits(words().subspan(std::size_t{page} * page_words, page_words));
        if (count != 0) {
            pages_.push_back(page);
        } else {
            page_in_use_[page] = 0;
        }
        total += count;
    }
    return total;
}

void StaleSet::cover(std::uint32_t count) {
    const std::size_t pages = count / page_size + 1;
    if (pages > page_in_use_.size()) {
        words_.resize(pages * page_words);
        page_in_use_.resize(pages);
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
    parents_.clear();
    for (const std::uint32_t page : pages_) {
        for (std::uint32_t word = page * page_words; word < (page + 1) * page_words; ++word) {
            for (std::uint64_t bits = words_[word]; bits != 0; bits &= bits - 1) {
                parents_.push_back(word * word_size +
                                   static_cast<std::uint32_t>(std::countr_zero(bits)));
            }
        }
    }

    // Breadth first, so that the processor can wait for many nodes at a time.
    const std::size_t changed = parents_.size();
    for (std::size_t next = 0; next < parents_.size(); ++next) {
        if (parents_.size() - changed > limit) {
            return false;
        }

        for (std::uint32_t child = hierarchy[parents_[next]].first_child; child != no_index;
             child = hierarchy[child].next_sibling) {
            if (!holds(words_.data(), child)) {
                words_[child / word_size] |= std::uint64_t{1} << child % word_size;
                page_in_use_[child / page_size] = 1;
                parents_.push_back(child);
            }
        }
    }
    return true;
}

} // namespace troupe::detail
