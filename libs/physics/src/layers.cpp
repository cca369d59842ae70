#include "layers.hpp"

#include <troupe/scene/diagnostics.hpp>

#include <algorithm>

namespace troupe::physics {

Layers::Layers(const std::map<std::string, std::vector<std::string>>& lists) {
    for (const auto& [name, others] : lists) {
        const Number layer = enrol(name);
        has_list_[layer] = true;

        for (const std::string& other_name : others) {
            const Number other = enrol(other_name);
            listed_.insert(std::minmax(layer, other));
        }
    }
}

Layers::Number Layers::enrol(const std::string& name) {
    const auto [entry, is_new] = numbers_.try_emplace(name, static_cast<Number>(has_list_.size()));
    if (is_new) {
        has_list_.push_back(false);
    }
    return entry->second;
}

Layers::Number Layers::number_of(const std::string& name) const {
    if (name.empty()) {
        return none;
    }

    const auto found = numbers_.find(name);
    return found != numbers_.end() ? found->second : unmentioned;
}

std::string_view Layers::meant_by(const std::string& name) const {
    if (number_of(name) != unmentioned) {
        return {};
    }

    std::vector<std::string_view> known;
    known.reserve(numbers_.size());
    for (const auto& [mentioned, number] : numbers_) {
        known.emplace_back(mentioned);
    }
    return nearest_name(name, known);
}

bool Layers::meet(Number one, Number other) const {
    if (one == none || other == none || (!has_list_[one] && !has_list_[other])) {
        return true;
    }
    return listed_.contains(std::minmax(one, other));
}

} // namespace troupe::physics
