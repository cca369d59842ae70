#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace troupe::host {

/// Numbers the functions and objects that a host lends to Troupe, and counts who holds each.
template <class Handle>
class References {
public:
    /// The caller holds it once, and releases that when its call to Troupe returns.
    std::int64_t add(Handle handle) {
        if (vacant_.empty()) {
            slots_.emplace_back();
            vacant_.reserve(slots_.capacity());
            vacant_.push_back(slots_.size() - 1);
        }

        const std::size_t index = vacant_.back();
        vacant_.pop_back();
        slots_[index] = {std::move(handle), 1};
        return static_cast<std::int64_t>(index);
    }

    /// Good until the next `add`.
    const Handle& operator[](std::int64_t reference) const {
        return slots_[static_cast<std::size_t>(reference)].handle;
    }

    void retain(std::int64_t reference) { ++slots_[static_cast<std::size_t>(reference)].holders; }

    /// Gives the handle back if that was its last holder. Never allocates.
    std::optional<Handle> release(std::int64_t reference) {
        const auto index = static_cast<std::size_t>(reference);
        if (--slots_[index].holders != 0) {
            return std::nullopt;
        }

        vacant_.push_back(index);
        return std::exchange(slots_[index].handle, Handle());
    }

private:
    struct Slot {
        Handle handle{};
        std::size_t holders = 0;
    };

    std::vector<Slot> slots_;
    std::vector<std::size_t> vacant_;
};

} // namespace troupe::host
