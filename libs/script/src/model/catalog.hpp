#pragma once

#include "model/exposed_component.hpp"

namespace troupe::detail {

/// The components that scripts have defined or asked for, by the numbers that the ABI gives them.
class Catalog {
public:
    explicit Catalog(World& world);

    /// Null unless the world has a component of that name which scripts may use.
    [[nodiscard]] std::optional<std::uint32_t> find(std::string_view name);

    /// Throws for a number that was never given out.
    [[nodiscard]] const ExposedComponent& operator[](std::int64_t number) const {
        if (static_cast<std::uint64_t>(number) >= components_.size()) [[unlikely]] {
            refuse_number();
        }
        return *components_[static_cast<std::size_t>(number)];
    }

    /// A file runs once for each instance and again at each reload, so a definition may be
    /// repeated, and then gives the same number. See the operation `define` for the arguments.
    std::uint32_t define(Value definition, const Value& initial, Converters converters,
                         std::vector<Requirement> requirements);

private:
    [[noreturn]] static void refuse_number();
    std::uint32_t add(std::unique_ptr<ExposedComponent> component);

    World& world_;
    std::vector<std::unique_ptr<ExposedComponent>> components_;
    std::unordered_map<const Type*, std::uint32_t> numbers_;
};

} // namespace troupe::detail
