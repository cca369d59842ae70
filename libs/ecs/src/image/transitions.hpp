#pragma once

#include "image/incoming_world.hpp"

#include <vector>

namespace troupe::detail {

/// How a world differs from an image that is about to replace it, as far as anything listens.
/// It is worked out on construction, and told in two halves: before and after the replacement.
class Transitions {
public:
    Transitions(Core& core, const IncomingWorld& incoming);

    void announce_losses() const noexcept;
    void announce_gains() const noexcept;

private:
    /// One value that goes, comes or is replaced.
    struct Change {
        Component* component;
        /// Of a link.
        std::uint32_t target;
        bool replaces = false;
    };

    /// One entity's share of the changes, which end where the next entity's begin.
    struct Subject {
        std::uint32_t index;
        /// Where it goes, or comes from. Null if it dies, or is new.
        Table* other_table;
        std::size_t changes_end;
    };

    void find_losses(std::uint32_t index);
    void find_gains(std::uint32_t index);
    void find_gains_outside_table(std::uint32_t index, Component& component);
    void note_gain(std::uint32_t index, Change change, const void* value, Transfer transfer);

    /// Whether a survivor has this value in the image too. With no target, any link will do.
    bool keeps(std::uint32_t index, const Component& component, std::uint32_t target) const;
    void* value_now(std::uint32_t index, const Change& change) const;

    Core& core_;
    const IncomingWorld& incoming_;

    /// In order of id.
    std::vector<Component*> observed_;

    std::vector<Subject> losers_;
    std::vector<Change> losses_;
    std::vector<Subject> gainers_;
    std::vector<Change> gains_;

    /// Parallel to `losses_`: the component, or null if the entity keeps other links of it.
    std::vector<Component*> lost_whole_;
};

} // namespace troupe::detail
