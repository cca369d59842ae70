#pragma once

#include <troupe/ecs/fwd.hpp>

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace troupe {

/// How a game's older saves become its present ones. Adding, removing, reordering and widening
/// fields needs no step.
///
/// Each step belongs to the version of the game's data that introduced it, counting from 1. A save
/// records the highest version, and loading it runs the steps of later ones: by version, then in
/// the order they were added. A save of a later version than the game's is refused. Steps apply to
/// resources and relationships as they do to components.
class Migrations {
public:
    static constexpr bool copyable = false;

    /// Edits one component's saved data. What it throws fails the load.
    using Conversion = std::function<void(Value& data)>;

    /// Each of these four adds a step, and throws Error if `version` is 0. A step names a component
    /// as the steps before it have left it.
    Migrations& rename_component(std::uint32_t version, std::string from, std::string to);

    /// Drops the data of a type that the game no longer has.
    Migrations& remove_component(std::uint32_t version, std::string name);

    /// Does nothing to data that lacks the field.
    Migrations& rename_field(std::uint32_t version, std::string component, std::string from,
                             std::string to);

    /// For any other change. `conversion` runs once for each saved value of the component.
    Migrations& convert(std::uint32_t version, std::string component, Conversion conversion);

    /// The highest of any step, or 0.
    std::uint32_t version() const { return steps_.empty() ? 0 : steps_.back().version; }

    /// Brings a name, and its data unless that is null, up from a saved version. The name comes
    /// back empty if the component was removed.
    void apply(std::uint32_t saved_version, std::string& name, Value* data) const;

private:
    struct Step {
        std::uint32_t version;
        std::string component;
        std::string new_name;
        Conversion conversion = {};
    };

    Migrations& add(Step step);

    std::vector<Step> steps_;
};

void describe(Reflect<Migrations>& type);

/// Gives the world its `Migrations`, as a resource. Saving and loading work without.
void install_snapshot(World& world);

/// The world's, which this installs if need be.
Migrations& migrations(World& world);

} // namespace troupe
