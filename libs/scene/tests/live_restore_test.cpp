// Ids, tags, groups, deadlines and input, when a world is put back to an earlier state.

#include "live_world.hpp"

#include <troupe/ecs/detail/image.hpp>
#include <troupe/scene/input.hpp>
#include <troupe/scene/lifetime.hpp>
#include <troupe/scene/tags.hpp>

namespace live_restore_test {

using namespace troupe;
using live_world::fails_with;

class LiveRestore : public live_world::LiveWorld {
protected:
    LiveRestore() {
        install_scene(earlier);
        set_the_stage(earlier);
        set_the_stage(world);
    }

    static void set_the_stage(World& stage) {
        const Entity guard = stage.spawn(StableId{"guard"}, AuthoredTags{{"armed"}}, Name{"Guard"});
        add_tag(stage, guard, "awake");
        create_group(stage, "watch");
        add_to_group(stage, "watch", guard);
        destroy_after(stage, guard, 5 * stage.clock().fixed_step());
        stage.resource<Input>().set_control("key:w", {1, 0});
    }

    /// A twin that stood still serves as the checkpoint.
    void rewind() {
        detail::Image image = detail::survey(earlier);
        std::erase_if(image.resources, [](const detail::Image::Resource& resource) {
            return resource.type->copy == nullptr;
        });
        detail::impose(world, image, detail::Reactions::drop);
    }

    World earlier;
};

TEST_F(LiveRestore, TheDeadComeBackWithTheirIdsTagsGroupsAndDeadlines) {
    run_frames(5);
    add_tag(world, spawn("thief"), "awake");
    create_group(world, "gang");
    ASSERT_FALSE(is_valid(world, "guard"));

    rewind();
    EXPECT_EQ(ids(find_by_tag(world, "awake")), "guard");
    EXPECT_EQ(ids(find_by_tag(world, "armed")), "guard");
    EXPECT_EQ(ids(group_members(world, "watch")), "guard");
    EXPECT_EQ(find_entity(world, "Guard"), find_by_id(world, "guard"));
    EXPECT_TRUE(create_group(world, "gang"));
    EXPECT_THAT([&] { is_valid(world, "thief"); }, fails_with("thief"));

    run_frames(4);
    EXPECT_TRUE(is_valid(world, "guard"));
    run_frames(1);
    EXPECT_FALSE(is_valid(world, "guard"));
}

TEST_F(LiveRestore, InputAndFreshUuidsPlayOutTheSameAgain) {
    const std::string first = fresh_uuid(world);
    run_frames(2);
    world.resource<Input>().set_control("key:w", {0, 0});

    rewind();
    run_frames(1);
    EXPECT_EQ(fresh_uuid(world), first);
    EXPECT_TRUE(world.resource<Input>().pressed("move"));
    EXPECT_TRUE(world.resource<Input>().down("move"));
}

} // namespace live_restore_test
