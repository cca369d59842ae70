#pragma once

#include <troupe/ecs.hpp>

#include <cstdint>
#include <string_view>
#include <vector>

namespace troupe::detail {

/// Finds entities by a string that each keeps in a component. It stores only hashes, chained
/// through an array that the entity's index addresses, so that filing an entity allocates nothing
/// and removing one is constant time however many share its text.
class TextIndex {
public:
    /// Replaces whatever the entity was filed under.
    void file(Entity entity, std::string_view text);

    void erase(Entity entity);

    /// Makes room to file that many more.
    void reserve(std::size_t count);

    static std::uint32_t hash_of(std::string_view text);

    /// Starts fetching the memory that filing or finding a text with this hash will need.
    void prefetch(std::uint32_t hash) const;

    /// Calls `visit` with each entity that may have the text. The caller compares.
    template <class Visit>
    void each_candidate(std::string_view text, Visit visit) const {
        if (buckets_.empty()) {
            return;
        }

        const std::uint32_t hash = hash_of(text);
        for (std::uint32_t at = buckets_[bucket_of(hash)]; at != none; at = slots_[at].next) {
            if (slots_[at].hash == hash) {
                visit(slots_[at].entity);
            }
        }
    }

    /// What `each` costs.
    std::size_t slot_count() const { return slots_.size(); }

    /// Calls `visit` with every entity that is filed, by index.
    template <class Visit>
    void each(Visit visit) const {
        for (const Slot& slot : slots_) {
            if (slot.entity) {
                visit(slot.entity);
            }
        }
    }

private:
    static constexpr std::uint32_t none = ~std::uint32_t{0};

    struct Slot {
        Entity entity; ///< Null while nothing is filed here.
        std::uint32_t hash = 0;
        std::uint32_t previous = none;
        std::uint32_t next = none;
    };

    std::size_t bucket_of(std::uint32_t hash) const { return hash & (buckets_.size() - 1); }
    void link(std::uint32_t index);
    void relink(std::size_t bucket_count);

    std::vector<Slot> slots_;
    std::vector<std::uint32_t> buckets_;
    std::size_t size_ = 0;
};

/// The indexes of `install_identity`, for a load to make ready.
TextIndex& id_index(World& world);
TextIndex& name_index(World& world);

} // namespace troupe::detail
