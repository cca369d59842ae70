// The hash is a sum with a term for each fact, seeded by whose and what it is. A sum needs no
// order, so tables are read as they lie, and a world hashes alike however its rows are arranged.

#include "checkpoints/capture.hpp"
#include "saves/census.hpp"
#include "values/canonical.hpp"

#include <troupe/snapshot/state_hash.hpp>

#include <array>

namespace troupe {

namespace detail {

namespace {

class StateHasher {
public:
    explicit StateHasher(const Image& image) : image_(image) {}

    std::uint64_t hash() {
        for (const Image::Table& table : image_.tables) {
            add_table(table);
        }
        for (const Image::Set& set : image_.sets) {
            if (types_.includes(*set.type)) {
                set.links.empty() ? add_members(set) : add_links(set);
            }
        }
        for (const auto& [type, value, transfer] : image_.resources) {
            if (types_.includes(*type)) {
                sum_ += hash_bytes(bytes_.of(*type, value), seed_of(*type));
            }
        }

        add_free_slots();
        sum_ += hash_bytes(bytes_.of(type_of<Clock>(), &image_.clock), hash_bytes("clock"));
        sum_ += hash_numbers(hash_bytes("random"), image_.seed, image_.random.state());
        return sum_;
    }

private:
    static std::uint64_t seed_of(const Type& type) { return hash_bytes(type.name()); }

    template <typename... Numbers>
    static std::uint64_t hash_numbers(std::uint64_t seed, Numbers... numbers) {
        const std::array<std::uint64_t, sizeof...(Numbers)> all = {numbers...};
        return hash_bytes({reinterpret_cast<const char*>(all.data()), sizeof all}, seed);
    }

    /// Seeds that differ in a few bits are too alike for a short input, so this mixes them.
    static std::uint64_t seed_for(std::uint64_t type_seed, std::uint32_t index) {
        return Random(type_seed ^ index)();
    }

    void add_table(const Image::Table& table) {
        const std::uint64_t entity_seed = hash_bytes("entity");

        for (const std::uint32_t index : table.entities) {
            const bool linked = index < image_.parents.size();
            sum_ += hash_numbers(entity_seed, index, image_.records[index].generation(),
                                 linked ? image_.parents[index] : no_index,
                                 linked ? image_.nodes[index].next_sibling : no_index);
        }

        for (const Image::Column& column : table.columns) {
            if (!table.entities.empty() && types_.includes(*column.type)) {
                add_column(*column.type, static_cast<const char*>(column.values), table.entities);
            }
        }
    }

    void add_column(const Type& type, const char* value, std::span<const std::uint32_t> entities) {
        const std::uint64_t seed = seed_of(type);
        const bool dense = bytes_.is_dense(type);

        for (const std::uint32_t index : entities) {
            sum_ += hash_bytes(dense ? std::string_view(value, type.size) : bytes_.of(type, value),
                               seed_for(seed, index));
            value += type.size;
        }
    }

    void add_members(const Image::Set& set) {
        const std::uint64_t seed = seed_of(*set.type);
        for (const auto& [value, index] : set.members) {
            sum_ += hash_bytes(bytes_.of(*set.type, value), seed_for(seed, index));
        }
    }

    /// With the link ahead of each on both of its lists, which pins the order of those.
    void add_links(const Image::Set& set) {
        std::vector<std::uint32_t> last_target(image_.records.size(), no_index);
        std::vector<std::uint32_t> last_source(image_.records.size(), no_index);

        for (const auto& [source, target, value] : set.links) {
            sum_ += hash_bytes(bytes_.of(*set.type, value),
                               hash_numbers(seed_of(*set.type), source, target,
                                            std::exchange(last_target[source], target),
                                            std::exchange(last_source[target], source)));
        }
    }

    void add_free_slots() {
        const FreeSlots free(image_);
        const std::uint64_t seed = hash_bytes("free");

        for (std::size_t turn = 0; turn < free.handles.size(); ++turn) {
            sum_ += hash_numbers(seed, turn, free.handles[turn].bits());
        }
        for (const std::uint32_t index : free.retired) {
            sum_ += hash_numbers(seed, index);
        }
    }

    const Image& image_;
    SavedTypes types_;
    CanonicalBytes bytes_;
    std::uint64_t sum_ = 0;
};

} // namespace

} // namespace detail

std::uint64_t state_hash(const World& world) {
    return detail::StateHasher(detail::survey(world)).hash();
}

std::uint64_t state_hash(const Checkpoint& checkpoint) {
    detail::Capture* capture = detail::Capture::of(checkpoint);
    if (capture == nullptr) {
        return 0;
    }

    if (!capture->hash) {
        capture->hash = detail::StateHasher(capture->image()).hash();
    }
    return *capture->hash;
}

} // namespace troupe
