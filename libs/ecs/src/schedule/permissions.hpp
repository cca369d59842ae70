#pragma once

#include <troupe/ecs/detail/component.hpp>
#include <troupe/ecs/filter.hpp>

#include <algorithm>
#include <string>
#include <vector>

namespace troupe::detail {

/// A system's declared Access, by component id.
class Permissions {
public:
    QueryTerm::Use operator[](std::size_t id) const {
        return id < uses_.size() ? uses_[id] : QueryTerm::Use::none;
    }

    bool empty() const { return uses_.empty(); }

    void grant(std::size_t id, QueryTerm::Use use) {
        uses_.resize(std::max(uses_.size(), id + 1));
        uses_[id] = std::max(uses_[id], use);
    }

    void merge(const Permissions& other) {
        for (std::size_t id = 0; id < other.uses_.size(); ++id) {
            grant(id, other[id]);
        }
    }

    /// Whether one writes what the other reads or writes.
    bool conflicts_with(const Permissions& other) const {
        for (std::size_t id = 0; id < uses_.size(); ++id) {
            if (std::min(uses_[id], other[id]) != QueryTerm::Use::none &&
                std::max(uses_[id], other[id]) == QueryTerm::Use::write) {
                return true;
            }
        }
        return false;
    }

    /// Whose they are, for messages.
    std::string holder;

private:
    std::vector<QueryTerm::Use> uses_;
};

} // namespace troupe::detail
