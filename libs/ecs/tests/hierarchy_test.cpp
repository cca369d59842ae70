#include "allocations.hpp"
#include "fixtures.hpp"

#include <troupe/ecs/detail/layer_access.hpp>

namespace hierarchy_test {

using namespace fixtures;

class Hierarchy : public WorldTest {
protected:
    Entities children(Entity parent) const { return world.children(parent).to_vector(); }

    const Entity root = world.spawn(Name{"Root"});
    const Entity left = world.spawn(child_of(root));
    const Entity middle = world.spawn(child_of(root));
    const Entity right = world.spawn(child_of(root));
    const Entity leaf = world.spawn(child_of(middle), Name{"Leaf"});
};

TEST_F(Hierarchy, IsWalkedParentsFirstInSiblingOrder) {
    EXPECT_EQ(children(root), (Entities{left, middle, right}));
    EXPECT_EQ(world.descendants(root).to_vector(), (Entities{left, middle, leaf, right}));
    EXPECT_EQ(world.descendants(middle).to_vector(), Entities{leaf});
    EXPECT_EQ(world.parent(leaf), middle);
    EXPECT_FALSE(world.parent(root));
    EXPECT_TRUE(world.is_descendant(leaf, root));
    EXPECT_FALSE(world.is_descendant(root, root));
}

TEST_F(Hierarchy, IsTheChildOfRelationship) {
    EXPECT_TRUE(world.has<ChildOf>(leaf));
    EXPECT_TRUE(world.has<ChildOf>(leaf, middle));
    EXPECT_FALSE(world.has<ChildOf>(leaf, root));
    EXPECT_EQ(world.target<ChildOf>(leaf), middle);
    EXPECT_EQ(world.sources<ChildOf>(root).to_vector(), children(root));

    world.relate<ChildOf>(leaf, left);
    EXPECT_EQ(world.parent(leaf), left);
    world.unrelate<ChildOf>(leaf, left);
    EXPECT_FALSE(world.parent(leaf));
}

TEST_F(Hierarchy, KeepsSiblingOrderThroughOtherChanges) {
    world.set(left, Position{});
    world.set_parent(left, root);
    world.set_parent(leaf, root);
    world.destroy(middle);

    EXPECT_EQ(children(root), (Entities{left, right, leaf}));
    EXPECT_EQ(world.sibling_index(leaf), 2U);
}

TEST_F(Hierarchy, LetsAChildBeMovedAmongItsSiblings) {
    world.set_sibling_index(right, 0);
    EXPECT_EQ(children(root), (Entities{right, left, middle}));
    {
        const DeferScope scope = world.defer();
        world.set_sibling_index(left, 99);
        EXPECT_EQ(world.sibling_index(left), 1U);
    }
    EXPECT_EQ(children(root), (Entities{right, middle, left}));
}

TEST_F(Hierarchy, DestroysChildrenBeforeTheirParent) {
    Entities order;
    const Subscription removed =
        world.on_remove<ChildOf>([&](Entity child, Entity) { order.push_back(child); });

    world.destroy(root);
    EXPECT_EQ(order, (Entities{left, leaf, middle, right}));
    EXPECT_EQ(world.size(), 0U);
}

TEST_F(Hierarchy, LeavesNoLinksForTheNextOccupantsOfItsSlots) {
    world.destroy(middle);
    for (const Entity heir : spawn_many(2)) {
        EXPECT_FALSE(world.parent(heir));
        EXPECT_TRUE(world.children(heir).empty());
    }
    EXPECT_EQ(children(root), (Entities{left, right}));
}

TEST_F(Hierarchy, RefusesACycleBeforeChangingAnything) {
    EXPECT_TRUE(
        fails([&] { world.set(root, Health{}, child_of(leaf)); }, {"Root", "Leaf", "cycle"}));
    EXPECT_FALSE(world.try_set_parent(leaf, leaf));
    EXPECT_FALSE(world.try_set_parent(middle, leaf));
    EXPECT_FALSE(world.has<Health>(root));
    EXPECT_EQ(world.parent(leaf), middle);
}

TEST_F(Hierarchy, RefusesTheSecondOfTwoDeferredReparentsThatMakeACycle) {
    {
        const DeferScope scope = world.defer();
        world.set_parent(left, right);
        world.set_parent(right, left);
    }

    EXPECT_TRUE(mentions(take_reports(), {"cycle"}));
    EXPECT_EQ(world.parent(left), right);
    EXPECT_EQ(world.parent(right), root);
}

TEST_F(Hierarchy, DisablesASubtreeAndRemembersWhoWasDisabledAlready) {
    world.set_enabled(middle, false);
    world.set_enabled(root, false);
    EXPECT_FALSE(world.enabled(left));
    EXPECT_FALSE(world.enabled(world.spawn(child_of(left))));

    world.set_enabled(root, true);
    EXPECT_TRUE(world.enabled(left));
    EXPECT_FALSE(world.enabled(leaf));

    world.set_parent(leaf, left);
    EXPECT_TRUE(world.enabled(leaf));
    world.set_parent(left, middle);
    EXPECT_FALSE(world.enabled(leaf));
}

TEST_F(Hierarchy, CanBeRelinkedAtOnceInsideAScope) {
    world.set_enabled(right, false);
    {
        const DeferScope scope = world.defer();
        EXPECT_TRUE(detail::set_parent_at_once(world, middle, right));
        EXPECT_EQ(world.parent(middle), right);
        EXPECT_TRUE(fails([&] { detail::set_parent_at_once(world, right, leaf); }, {"cycle"}));
    }

    EXPECT_EQ(world.parent(right), root);
    EXPECT_FALSE(world.enabled(leaf));
}

TEST_F(Hierarchy, MayBeAMillionDeep) {
    const Entity top = world.spawn();
    Entity bottom = top;
    for (int depth = 1; depth < 1'000'000; ++depth) {
        bottom = world.spawn(child_of(bottom));
    }

    EXPECT_FALSE(world.try_set_parent(top, bottom));
    EXPECT_EQ(world.descendants(top).count(), 999'999U);
    world.set_enabled(top, false);
    EXPECT_FALSE(world.enabled(bottom));

    world.destroy(top);
    EXPECT_EQ(world.size(), 5U);
}

TEST_F(Hierarchy, NeedsNoMoreTablesOrMemoryAsFamiliesAndTargetsComeAndGo) {
    const auto raise_families = [&](std::size_t count) {
        const Entities parents = spawn_many(count);
        for (const Entity parent : parents) {
            world.spawn(Position{}, child_of(parent), Link<Likes>{parent});
        }
        world.destroy_batch(parents);
    };

    raise_families(1);
    const std::size_t tables = table_count(world);
    raise_families(25'000);
    const std::size_t bytes = allocations::live_bytes();

    for (int round = 0; round < 3; ++round) {
        raise_families(25'000);
    }
    EXPECT_EQ(table_count(world), tables);
    EXPECT_LE(allocations::live_bytes(), bytes + bytes / 20);
}

TEST_F(Hierarchy, LetsALoopDestroyOrMoveTheChildThatItIsAt) {
    const Entity other = world.spawn();
    for (const Entity child : world.children(root)) {
        world.set_parent(child, other);
    }
    EXPECT_EQ(children(other), (Entities{left, middle, right}));

    for (const Entity child : world.children(other)) {
        world.destroy(child);
    }
    EXPECT_EQ(world.size(), 2U);
}

TEST_F(Hierarchy, LetsALoopDestroyTheChildThatComesNext) {
    Entities visited;
    for (const Entity child : world.children(root)) {
        visited.push_back(child);
        world.destroy(middle);
    }
    EXPECT_EQ(visited, (Entities{left, right}));
}

TEST_F(Hierarchy, FailsALoopThatHasLostItsPlace) {
    const auto destroy_descendants = [&] {
        for (const Entity descendant : world.descendants(root)) {
            world.destroy(descendant);
        }
    };
    const auto destroy_two_at_once = [&] {
        for (const Entity child : world.children(root)) {
            world.destroy(child);
            world.destroy(right);
        }
    };

    EXPECT_TRUE(fails(destroy_descendants, {"lost its place", "to_vector"}));
    EXPECT_TRUE(fails(destroy_two_at_once, {"lost its place"}));
}

} // namespace hierarchy_test
