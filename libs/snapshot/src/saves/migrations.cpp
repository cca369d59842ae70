#include <troupe/ecs/world.hpp>
#include <troupe/snapshot/migrations.hpp>

#include <algorithm>
#include <utility>

namespace troupe {

Migrations& Migrations::rename_component(std::uint32_t version, std::string from, std::string to) {
    if (to.empty()) {
        throw Error("a migration cannot rename " + from + " to nothing; use remove_component");
    }
    return add({version, std::move(from), std::move(to)});
}

Migrations& Migrations::remove_component(std::uint32_t version, std::string name) {
    return add({version, std::move(name), ""});
}

Migrations& Migrations::rename_field(std::uint32_t version, std::string component, std::string from,
                                     std::string to) {
    const auto rename = [from = std::move(from), to = std::move(to)](Value& data) {
        if (Value* field = data.find(from)) {
            Value taken = std::move(*field);
            data.erase(from);
            data[to] = std::move(taken);
        }
    };
    return convert(version, std::move(component), rename);
}

Migrations& Migrations::convert(std::uint32_t version, std::string component,
                                Conversion conversion) {
    std::string same_name = component;
    return add({version, std::move(component), std::move(same_name), std::move(conversion)});
}

Migrations& Migrations::add(Step step) {
    if (step.version == 0) {
        throw Error("the migration of " + step.component +
                    " would never run: versions count from 1, and a game with none saves 0");
    }

    const auto later = std::ranges::upper_bound(steps_, step.version, {}, &Step::version);
    steps_.insert(later, std::move(step));
    return *this;
}

void Migrations::apply(std::uint32_t saved_version, std::string& name, Value* data) const {
    for (const Step& step : steps_) {
        if (step.version <= saved_version || step.component != name) {
            continue;
        }

        if (step.conversion && data != nullptr) {
            try {
                step.conversion(*data);
            } catch (const std::exception& error) {
                throw Error("the migration of " + name + " to version " +
                            std::to_string(step.version) + " failed: " + error.what());
            }
        }
        name = step.new_name;
    }
}

void describe(Reflect<Migrations>& type) {
    type.internal().transient();
}

void install_snapshot(World& world) {
    if (world.try_resource<const Migrations>() == nullptr) {
        world.emplace_resource<Migrations>();
    }
}

Migrations& migrations(World& world) {
    install_snapshot(world);
    return world.resource<Migrations>();
}

} // namespace troupe
