#pragma once

#include <troupe/ecs/detail/store.hpp>
#include <troupe/ecs/item.hpp>

#include <memory>
#include <span>
#include <unordered_map>

namespace troupe::detail {

/// Remembers where each list of types is spawned, so that the next spawn of that list need not
/// work it out. A plan serves a list of trivial table components that require nothing, with or
/// without a parent.
class SpawnPlans {
public:
    explicit SpawnPlans(Core& core) : core_(core) {}

    /// Its table is null if no plan serves these items.
    SpawnPlan& of(std::span<const Item> items) {
        if (last_ == nullptr || !is_for(*last_, items)) [[unlikely]] {
            last_ = &find_or_make(items);
        }
        return *last_;
    }

    /// Makes the plan for these items ready for inline code, which knows it by `key`.
    void publish(const void* key, std::uint64_t hash, std::span<const Item> items);

    /// For when requirements or tables have changed.
    void clear() noexcept;

private:
    static bool is_for(const SpawnPlan& plan, std::span<const Item> items) {
        if (plan.types.size() != items.size()) {
            return false;
        }

        for (std::size_t i = 0; i < items.size(); ++i) {
            if (plan.types[i] != items[i].type) {
                return false;
            }
        }
        return true;
    }

    SpawnPlan& find_or_make(std::span<const Item> items);
    std::unique_ptr<SpawnPlan> make(std::span<const Item> items);

    Core& core_;
    std::unordered_multimap<std::uint64_t, std::unique_ptr<SpawnPlan>> plans_;
    SpawnPlan* last_ = nullptr;
};

} // namespace troupe::detail
