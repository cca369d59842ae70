#pragma once

#include "compose.hpp"

#include <troupe/space/pose.hpp>

#include <array>

namespace troupe::detail {

/// An entity's transform, or a table's first, whichever kind it is.
struct Placement {
    TransformDomain domain = TransformDomain::none;
    std::uint32_t stride = 0;
    const std::byte* transform = nullptr;
};

/// Reads a world's three kinds of transform as one, by entity index.
class Transforms {
public:
    explicit Transforms(const Store& store)
        : store_(store),
          kinds_{store.find(type_of<IsoTransform>()), store.find(type_of<Transform2D>()),
                 store.find(type_of<Transform3D>())} {}

    [[nodiscard]] const Store& store() const { return store_; }

    /// In the order of their domains. One that the world has not met is null.
    [[nodiscard]] const std::array<const Component*, 3>& kinds() const { return kinds_; }

    [[nodiscard]] Placement in_table(TableId table) const {
        for (std::size_t domain = kinds_.size(); domain > 0; --domain) {
            const Component* kind = kinds_[domain - 1];
            if (const Column* column = kind != nullptr ? kind->column(table) : nullptr) {
                return {static_cast<TransformDomain>(domain), column->stride, column->data};
            }
        }
        return {};
    }

    [[nodiscard]] Placement of(std::uint32_t index) const { return of(store_.entities[index]); }

    [[nodiscard]] Placement of(Record record) const {
        Placement placement = in_table(record.table());
        placement.transform += std::size_t{record.row()} * placement.stride;
        return placement;
    }

    [[nodiscard]] bool any_changed(Tick since) const {
        return any([&](const Component& kind) { return kind.changes.latest() > since; });
    }

    /// Whether the entity's transform was written, gained or lost, or its parent replaced.
    [[nodiscard]] bool changed(std::uint32_t index, Tick since) const {
        return any([&](const Component& kind) { return kind.changes.changed(index, since); });
    }

    /// Whether a loop may yet write to transforms that it has already marked.
    [[nodiscard]] bool lent() const {
        return any([&](const Component& kind) { return store_.lent(kind); });
    }

private:
    template <typename Test>
    [[nodiscard]] bool any(Test test) const {
        const auto passes = [&](const Component* kind) { return kind != nullptr && test(*kind); };
        return passes(kinds_[2]) || passes(kinds_[1]) || passes(kinds_[0]);
    }

    const Store& store_;
    std::array<const Component*, 3> kinds_;
};

} // namespace troupe::detail
