#pragma once

#include <troupe/ecs.hpp>

#include <limits>
#include <string>
#include <vector>

namespace troupe::detail {

/// What a script declares about its properties, in whatever language.
class PropertySchema {
public:
    /// Throws if the declaration is malformed, or a default breaks its own rule.
    explicit PropertySchema(const Value& declaration);

    /// One message for each declared property that has a wrong value.
    [[nodiscard]] std::vector<std::string> check(const Value& properties) const;

    /// One message for each property that is not declared.
    [[nodiscard]] std::vector<std::string> undeclared(const Value& properties) const;

    /// The URIs that `asset` properties hold.
    [[nodiscard]] std::vector<std::string> assets(const Value& properties) const;

    /// Adds the defaults, makes whole numbers integers where they are declared so, and gives each
    /// `entity` the id that it means in `owner`'s prefab placement.
    [[nodiscard]] Value complete(const World& world, Entity owner, const Value& properties) const;

    /// The same for entities alone.
    [[nodiscard]] Value with_references(const World& world, Entity owner, Value properties) const;

private:
    struct Rule {
        std::string name;
        std::string type;
        Value fallback;
        double minimum = -std::numeric_limits<double>::infinity();
        double maximum = std::numeric_limits<double>::infinity();
        Value::Array values;
    };

    static Rule read_rule(const std::string& name, const Value& declaration);

    /// What the value should have been; empty if it is right.
    static std::string expectation(const Rule& rule, const Value& value);

    std::vector<Rule> rules_;
};

} // namespace troupe::detail
