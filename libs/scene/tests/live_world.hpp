#pragma once

#include <troupe/scene/identity.hpp>
#include <troupe/scene/loading.hpp>

#include <gmock/gmock.h>

#include <string>
#include <vector>

namespace live_world {

/// A world with the scene layer, which must end without having reported an error.
class LiveWorld : public testing::Test {
protected:
    LiveWorld() {
        world.set_error_handler(
            [this](const troupe::Error& error) { reported.emplace_back(error.what()); });
        troupe::install_scene(world);
    }

    void TearDown() override { EXPECT_THAT(reported, testing::IsEmpty()); }

    template <class... Components>
    troupe::Entity spawn(const std::string& id, Components... components) {
        return world.spawn(troupe::StableId{id}, std::move(components)...);
    }

    template <class... Components>
    troupe::Entity spawn_under(troupe::Entity parent, const std::string& id,
                               Components... components) {
        const troupe::Entity child = spawn(id, std::move(components)...);
        world.set_parent(child, parent);
        return child;
    }

    /// The entities' stable ids, in the order given, with spaces between.
    std::string ids(const std::vector<troupe::Entity>& entities) const {
        std::string text;
        for (const troupe::Entity entity : entities) {
            text += (text.empty() ? "" : " ") + stable_id(world, entity);
        }
        return text;
    }

    void run_frames(int count) {
        for (int frame = 0; frame < count; ++frame) {
            world.step(world.clock().fixed_step());
        }
    }

    std::vector<std::string> reported;
    troupe::World world;
};

/// Matches a function that throws an error with this in its message.
inline auto fails_with(const std::string& words) {
    return testing::ThrowsMessage<troupe::Error>(testing::HasSubstr(words));
}

} // namespace live_world
