#pragma once

#include <troupe/scene/tags.hpp>

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

namespace troupe::drawing {

/// The layers that a camera draws: by default, all.
class LayerFilter {
public:
    LayerFilter() = default;
    explicit LayerFilter(const std::optional<std::vector<std::string>>& layers)
        : layers_(layers ? &*layers : nullptr) {}

    bool shows_all() const { return layers_ == nullptr; }

    /// A component's `own` layer, if it has one, stands in for its entity's.
    bool shows(const World& world, Entity entity, std::string_view own = {}) const {
        if (shows_all()) {
            return true;
        }

        const auto* layer = world.try_get<Layer>(entity);
        const std::string_view name =
            own.empty() && layer != nullptr ? std::string_view(layer->name) : own;
        return std::ranges::any_of(*layers_, [&](const std::string& listed) {
            return listed == name || (name.empty() && listed == "default");
        });
    }

private:
    const std::vector<std::string>* layers_ = nullptr;
};

} // namespace troupe::drawing
