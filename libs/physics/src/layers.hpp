#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace troupe::physics {

/// Which layers meet. Box2D's own filter has room for sixteen, and a project may name any number.
class Layers {
public:
    using Number = std::uint32_t;

    explicit Layers(const std::map<std::string, std::vector<std::string>>& lists);

    Number number_of(const std::string& name) const;

    /// The layer that the name is likely a slip for. Empty if the project mentions the name.
    std::string_view meant_by(const std::string& name) const;

    /// A collider in no layer meets everything. Two layers meet if either lists the other, or
    /// neither has a list.
    bool meet(Number one, Number other) const;

private:
    static constexpr Number none = 0;
    static constexpr Number unmentioned = 1;

    Number enrol(const std::string& name);

    std::map<std::string, Number> numbers_;
    std::vector<bool> has_list_{false, false};
    std::set<std::pair<Number, Number>> listed_;
};

} // namespace troupe::physics
