#include "simulation.hpp"
#include "yard.hpp"

#include <troupe/scene/identity.hpp>
#include <troupe/scene/outbox.hpp>

#include <numbers>

namespace bodies_test {

using namespace yard;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

using Falling = InAYard;
using Family = InAYard;
using Resting = InAYard;
using Touching = InAYard;
using Searching = InAYard;

constexpr float quarter_turn = std::numbers::pi_v<float> / 2;
constexpr Rigidbody2D kinematic{.body_type = BodyType::kinematic};
constexpr Rigidbody2D weightless{.gravity_scale = 0};

TEST_F(Falling, EachShapeComesToRestOnItsOutline) {
    add_floor();
    const auto drop = [&](float x, const auto& collider, glm::vec2 scale = {1, 1}) {
        return world.spawn(Transform2D{{x, 5}, 0, scale}, Rigidbody2D(), collider);
    };

    PolygonCollider2D wheel;
    for (int corner = 0; corner < 20; ++corner) {
        const float angle = static_cast<float>(corner) * quarter_turn / 5;
        wheel.points.emplace_back(std::cos(angle), std::sin(angle));
    }

    const Entity box = drop(0, BoxCollider2D{.size = {1, 3}, .offset = {0, -1}});
    const Entity disc = drop(3, CircleCollider2D{.radius = 0.25F}, {2, -2});
    const Entity standing = drop(6, CapsuleCollider2D());
    const Entity lying = drop(9, CapsuleCollider2D{.size = {2, 1}});
    const Entity many_sided = drop(14, wheel, {1, 2});
    run(200);

    EXPECT_THAT(position_of(box), is_at(0, 2.5F));
    EXPECT_THAT(position_of(disc), is_at(3, 0.5F));
    EXPECT_THAT(position_of(standing), is_at(6, 1));
    EXPECT_THAT(position_of(lying), is_at(9, 0.5F));
    EXPECT_THAT(position_of(many_sided), is_at(14, 2));
    EXPECT_TRUE(outbox(world).warnings.empty());
}

TEST_F(Falling, GravityScaleDampingAndTypeSetTheVelocity) {
    const Entity bare = world.spawn(Rigidbody2D{.gravity_scale = 2});
    const Entity damped = add_crate({5, 0}, {.linear_damping = 10});
    const Entity fixed = add_crate({10, 0}, {BodyType::static_body, {1, 0}});
    const Entity driven = add_crate({15, 0}, {BodyType::kinematic, {1, 0}, 1, 0, true, 2});
    run(60);

    EXPECT_NEAR(world.get<Rigidbody2D>(bare).velocity.y, -19.62F, 1e-3F);
    EXPECT_LT(position_of(bare).y, -9);
    EXPECT_NEAR(world.get<Rigidbody2D>(damped).velocity.y, -0.981F, 1e-3F);
    EXPECT_EQ(position_of(fixed), glm::vec2(10, 0));
    EXPECT_THAT(position_of(driven), is_at(16, 0));
    EXPECT_NEAR(world.get<Transform2D>(driven).rotation, 2, 1e-4F);
}

TEST_F(Falling, ABounceGivesBackItsShareOfTheSpeed) {
    add_floor();
    const Entity ball = add_crate({0, 2}, {{}, {0, -10}, 0, 0.5F});
    run(20);

    EXPECT_NEAR(world.get<Rigidbody2D>(ball).velocity.y, 5, 1e-3F);
    EXPECT_EQ(take_events(), "+collision -collision");
}

TEST_F(Falling, FrictionStopsASlideAndIceDoesNot) {
    add_floor();
    const Entity rough = add_crate({-20, 0.51F}, {.velocity = {3, 0}});
    const Entity icy = add_crate({0, 0.51F}, {.velocity = {3, 0}});
    world.get_mut<BoxCollider2D>(icy).friction = 0;
    run(60);

    EXPECT_NEAR(position_of(rough).x + 20, 9 / 9.81F, 0.05F);
    EXPECT_THAT(position_of(icy), is_at(3, 0.5F));
}

TEST_F(Falling, AFastBodyDoesNotPassThroughAThinWall) {
    world.spawn(Transform2D{.position = {10, 0}}, BoxCollider2D{.size = {0.05F, 10}});
    const Entity bullet = world.spawn(Rigidbody2D{.velocity = {110, 0}, .gravity_scale = 0},
                                      CircleCollider2D{.radius = 0.05F});
    run(30);
    EXPECT_THAT(position_of(bullet), is_at(9.925F, 0));
}

TEST_F(Falling, ImpulsesFollowMassAndLever) {
    const Entity crate = add_crate({3, 0}, {.gravity_scale = 0, .lock_rotation = false, .mass = 2});
    const Entity locked = add_crate({9, 0}, weightless);
    add_impulse_at(world, crate, {0, 1}, {3.5F, 0});
    add_impulse_at(world, locked, {0, 1}, {9.5F, 0});

    // A unit square's inertia is a sixth of its mass.
    EXPECT_EQ(world.get<Rigidbody2D>(crate).velocity, glm::vec2(0, 0.5F));
    EXPECT_FLOAT_EQ(world.get<Rigidbody2D>(crate).angular_velocity, 1.5F);
    EXPECT_EQ(world.get<Rigidbody2D>(locked).angular_velocity, 0);
    EXPECT_THROW(add_impulse(world, world.spawn(), {1, 0}), Error);
}

TEST_F(Falling, ABodyTurnsAboutItsCentreOfMass) {
    const Entity hammer = world.spawn(Rigidbody2D{{}, {}, 0, 0, false, 2 * quarter_turn},
                                      CircleCollider2D{.offset = {2, 0}});
    run(60);
    EXPECT_THAT(position_of(hammer), is_at(4, 0));
}

TEST(Layers, MeetWhenEitherListsTheOtherOrNeitherHasAList) {
    const auto lands = [](const char* crate_layer, const char* floor_layer) {
        Yard yard({.layers = {{"hero", {"ground"}}, {"ground", {"rock"}}, {"ghost", {}}}});
        yard.world.get_mut<BoxCollider2D>(yard.add_floor()).layer = floor_layer;
        const Entity crate = yard.add_crate({0, 1});
        yard.world.get_mut<BoxCollider2D>(crate).layer = crate_layer;
        yard.run(40);
        return yard.position_of(crate).y > 0;
    };

    EXPECT_TRUE(lands("hero", "ground"));
    EXPECT_TRUE(lands("ground", "hero"));
    EXPECT_TRUE(lands("ghost", ""));
    EXPECT_TRUE(lands("rock", "other"));
    EXPECT_FALSE(lands("ghost", "ground"));
    EXPECT_FALSE(lands("hero", "hero"));
    EXPECT_FALSE(lands("hero", "other"));
}

TEST(Layers, OneThatIsNearlyTheProjectsIsWarnedOfOnce) {
    Yard yard({.layers = {{"hero", {"wasp"}}}});
    for (const char* layer : {"wasps", "wasps", "wasp", "hero", "scenery", ""}) {
        yard.world.spawn(BoxCollider2D{.layer = layer});
    }
    yard.run(1);

    EXPECT_EQ(outbox(yard.world).warnings.to_text(),
              "warning: a collider is in the layer \"wasps\", which physics.layers does not "
              "mention\n    hint: did you mean \"wasp\"?\n");
}

TEST_F(Family, ABodyFallsStraightDownUnderATurnedScaledAndMirroredParent) {
    add_floor();
    const Entity parent = world.spawn(Transform2D{{3, 8}, quarter_turn, {-2, 4}});
    const Entity crate = add_crate({1, 0});
    world.set_parent(crate, parent);
    run(200);

    EXPECT_THAT(position_of(crate), is_at(3, 1));
    EXPECT_EQ(world.get<Transform2D>(crate).rotation, 0);
    EXPECT_THAT(overlap_point(world, {4.9F, 1}), ElementsAre(crate));
    EXPECT_THAT(overlap_point(world, {5.1F, 1}), IsEmpty());
}

TEST_F(Family, AColliderHasTheOutlineThatItsShearedPoseDraws) {
    const Entity parent = world.spawn(Transform2D{{1, 2}, 0.4F, {3, -1}});
    const Entity box = world.spawn(Transform2D{{1, 1}, 0.7F, {1, 2}}, child_of(parent),
                                   BoxCollider2D{.offset = {1, 0}});

    const WorldPose pose = world_pose(world, box);
    for (const glm::vec3 corner : {glm::vec3(1, 1, 0), {1, -1, 0}, {-1, 1, 0}, {-1, -1, 0}}) {
        const glm::vec3 middle(1, 0, 0);
        EXPECT_THAT(overlap_point(world, pose.apply(middle + corner * 0.49F)), ElementsAre(box));
        EXPECT_THAT(overlap_point(world, pose.apply(middle + corner * 0.51F)), IsEmpty());
    }
}

TEST_F(Family, UnderAMirroredParentABodyStillTurnsCounterClockwiseInTheWorld) {
    const Entity crate = add_crate({0, 0}, {{}, {}, 0, 0, false, 1});
    world.set_parent(crate, world.spawn(Transform2D{.scale = {1, -1}}));
    run(60);
    EXPECT_NEAR(world_pose(world, crate).x_axis.y, std::sin(1.0F), 1e-3F);
}

TEST_F(Family, MovingAnAncestorCarriesBodiesAndColliders) {
    const Entity root = world.spawn(Transform2D());
    const Entity middle = world.spawn(Transform2D(), child_of(root));
    const Entity floor = add_floor();
    const Entity crate = add_crate({0, 1});
    world.set_parent(floor, middle);
    world.set_parent(crate, middle);
    run(100);
    take_events();

    world.get_mut<Transform2D>(root).position = {200, 50};
    run(100);
    EXPECT_THAT(position_of(crate), is_at(200, 50.5F));
    EXPECT_EQ(take_events(), "");

    world.set_parent(middle, {});
    EXPECT_THAT(overlap_point(world, {0, -0.5F}), ElementsAre(floor));
}

TEST_F(Family, ADynamicChildFallsOnceAndThenStaysPutAsItsParentFallsOn) {
    world.spawn(Transform2D{.position = {5, -3}}, BoxCollider2D());
    const Entity parent = add_crate({0, 0}, {{}, {}, 1, 0, false, 1});
    const Entity child = add_crate({5, 0});
    world.set_parent(child, parent);

    run(20);
    EXPECT_THAT(position_of(child), is_at(5, position_of(parent).y));
    run(120);
    EXPECT_TRUE(is_sleeping(world, child));
    EXPECT_THAT(position_of(child), is_at(5, -2));
    EXPECT_NEAR(world_pose(world, child).x_axis.y, 0, 1e-3F);
}

TEST_F(Family, AKinematicChildIsCarriedAndAddsItsOwnMotion) {
    const Entity parent = add_crate({0, 0}, {.velocity = {2, 0}, .gravity_scale = 0});
    const Entity child = add_crate({0, 0}, {BodyType::kinematic, {0, 1}});
    world.set_parent(child, parent);
    run(60);

    EXPECT_THAT(position_of(parent), is_at(2, 0));
    EXPECT_THAT(position_of(child), is_at(2, 1));
}

TEST_F(Family, ACarriedTriggerSensesSceneryButNotItsCarrier) {
    const Entity floor = add_floor();
    const Entity hero = add_crate({0, 3});
    const Entity feet = world.spawn(Transform2D{.position = {0, -0.5F}}, child_of(hero),
                                    CircleCollider2D{.radius = 0.2F, .is_trigger = true});
    run(100);

    EXPECT_THAT(overlaps_of(world, feet), ElementsAre(floor));
    EXPECT_EQ(take_events(), "+trigger +collision");
}

TEST_F(Resting, AStackStandsSleepsAndNeverLooksChanged) {
    add_floor();
    std::vector<Entity> stack(10);
    for (float height = 0.52F; Entity & crate : stack) {
        crate = add_crate({0, height}, {.lock_rotation = false});
        height += 1 + skin;
    }
    run(240);
    ASSERT_TRUE(is_sleeping(world, stack.back()));
    EXPECT_NEAR(position_of(stack.back()).y, 9.5F + 10 * skin, 0.05F);
    EXPECT_NEAR(position_of(stack.back()).x, 0, 0.05F);

    // Something that passes close by brings the stack into the solver, and must not disturb it.
    const Entity passer = add_crate({1.15F, 12}, {.velocity = {0, -5}, .gravity_scale = 0});
    const auto changed = world.query<Changed<Transform2D, Rigidbody2D>>();
    changed.each([] {});

    for (int step = 0; step < 100; ++step) {
        run(1);
        changed.each([&](Entity entity) { EXPECT_EQ(entity, passer); });
    }
}

TEST_F(Resting, EveryWayOfTakingTheFloorAwayWakesTheWholeStack) {
    const std::vector<std::function<void(World&, Entity)>> ways{
        [](World& game, Entity floor) { game.destroy(floor); },
        [](World& game, Entity floor) { game.destroy(game.parent(floor)); },
        [](World& game, Entity floor) { game.commands().destroy(floor); },
        [](World& game, Entity floor) { game.set_enabled(floor, false); },
        [](World& game, Entity floor) { game.set_enabled(game.parent(floor), false); },
        [](World& game, Entity floor) { game.remove<BoxCollider2D>(floor); },
        [](World& game, Entity floor) { game.set(floor, Transform3D()); },
        [](World& game, Entity floor) { game.set(floor, BoxCollider2D{.offset = {9, 0}}); },
        [](World& game, Entity floor) { game.get_mut<BoxCollider2D>(floor).is_trigger = true; },
        [](World& game, Entity floor) { game.get_mut<Transform2D>(floor).scale = {0, 0}; },
        [](World& game, Entity floor) { game.get_mut<Transform2D>(floor).position.y = -50; },
        [](World& game, Entity floor) { game.set(game.parent(floor), Transform2D{{0, -50}}); },
        [](World& game, Entity floor) { game.set(floor, Rigidbody2D()); },
        [](World& game, Entity floor) { game.set(game.parent(floor), Rigidbody2D()); }};

    for (std::size_t way = 0; way < ways.size(); ++way) {
        Yard yard;
        const Entity floor = yard.add_floor();
        yard.world.set_parent(floor, yard.world.spawn(Transform2D()));
        yard.add_crate({0, 0.52F});
        const Entity top = yard.add_crate({0, 1.54F});
        yard.run(60);
        ASSERT_TRUE(is_sleeping(yard.world, top));

        ways[way](yard.world, floor);
        yard.run(60);
        EXPECT_LT(yard.position_of(top).y, -2) << "way " << way;
    }
}

TEST_F(Resting, EveryWayOfMakingABodyMakesItFall) {
    add_floor();
    const Entity original = add_crate({0, 3});
    const Entity disabled = add_crate({2, 3});
    const Entity frozen = add_crate({4, 3}, kinematic);
    const Entity plain = world.spawn(Transform2D{.position = {6, 3}});
    world.set_enabled(disabled, false);
    world.add_prefab("crate", world.capture(original));
    run(100);
    EXPECT_THAT(position_of(disabled), is_at(2, 3));

    world.set_enabled(disabled, true);
    world.get_mut<Rigidbody2D>(frozen).body_type = BodyType::dynamic;
    world.commands().set(plain, Rigidbody2D(), CircleCollider2D());
    const Entity clone = world.clone(original);
    world.get_mut<Transform2D>(clone).position = {8, 3};
    const Entity placed = world.spawn_prefab("crate", Transform2D{.position = {10, 3}});
    run(100);

    for (float x = 0; const Entity each : {original, disabled, frozen, plain, clone, placed}) {
        EXPECT_THAT(position_of(each), is_at(x, 0.5F));
        x += 2;
    }
}

TEST_F(Resting, ASleeperAnswersVelocityTeleportsGravityAndBlows) {
    add_floor();
    const Entity crate = add_crate({0, 0.52F});
    const auto wakes = [&](const std::function<void()>& disturb) {
        run(200);
        const bool slept = is_sleeping(world, crate);
        const glm::vec2 before = position_of(crate);
        disturb();
        run(15);
        return slept && !is_sleeping(world, crate) && position_of(crate) != before;
    };

    EXPECT_FALSE(wakes([&] { world.mark_dirty<Transform2D>(crate); }));
    EXPECT_TRUE(wakes([&] { world.get_mut<Rigidbody2D>(crate).velocity.y = 3; }));
    EXPECT_TRUE(wakes([&] { world.get_mut<Transform2D>(crate).position.y = 3; }));
    EXPECT_TRUE(wakes([&] { add_crate(position_of(crate) - glm::vec2(2, 0), {{}, {9, 0}}); }));
    EXPECT_TRUE(wakes([&] { add_crate(position_of(crate) - glm::vec2(0, 0.8F), kinematic); }));
    EXPECT_TRUE(wakes([&] { set_gravity(world, {0, 5}); }));
}

TEST_F(Resting, AMovingPlatformCarriesItsRider) {
    const Entity platform = world.spawn(kinematic, BoxCollider2D{.size = {4, 1}});
    const Entity rider = add_crate({0, 1.02F});
    run(60);

    world.get_mut<Rigidbody2D>(platform).velocity = {0.5F, 1};
    run(120);
    EXPECT_THAT(position_of(rider), is_at(1, 3));
    EXPECT_TRUE(is_grounded(world, rider));
}

TEST_F(Resting, AWorldWithNothingPhysicalKeepsNoCacheAndNoState) {
    world.spawn(Transform2D());
    run(1);
    EXPECT_THAT(overlap_circle(world, {0, 0}, 5), IsEmpty());
    EXPECT_FALSE(physics::simulation_of(world).bodies);
    EXPECT_EQ(world.try_resource<physics::ContactMemory>(), nullptr);

    const Entity crate = add_crate({0, 0});
    run(1);
    EXPECT_TRUE(physics::simulation_of(world).bodies);
    world.remove<Rigidbody2D, BoxCollider2D>(crate);
    run(2);
    EXPECT_FALSE(physics::simulation_of(world).bodies);
}

TEST_F(Touching, ContactsTellGroundFromWallAndBearTheWeight) {
    const Entity floor = add_floor();
    const Entity wall =
        world.spawn(Transform2D{{1.01F, 0}}, BoxCollider2D{{1, 20}, {}, false, "", 0});
    const Entity crate = add_crate({0, 2}, {.mass = 3});
    run(5);
    EXPECT_FALSE(is_grounded(world, crate));

    run(100);
    const std::vector<Contact> contacts = contacts_of(world, crate);
    ASSERT_EQ(contacts.size(), 2U);
    EXPECT_EQ(contacts[0].other, floor);
    EXPECT_THAT(contacts[0].normal, is_at(0, 1));
    EXPECT_THAT(contacts[0].point, is_at(0, 0));
    EXPECT_NEAR(contacts[0].impulse, 3 * 9.81F / 60, 1e-3F);
    EXPECT_EQ(contacts[1].other, wall);
    EXPECT_THAT(contacts[1].normal, is_at(-1, 0));
    EXPECT_THAT(contacts_of(world, floor).at(0).normal, is_at(0, -1));
    EXPECT_TRUE(is_grounded(world, crate, 0));

    world.destroy(floor);
    EXPECT_FALSE(is_grounded(world, crate));
}

TEST_F(Touching, APairOfManyPiecesBeginsOnceAndAlteringOneDoesNotEndIt) {
    add_floor();
    const Entity log = world.spawn(Transform2D{{0, 1}}, Rigidbody2D(), CapsuleCollider2D{{3, 1}});
    run(100);
    world.get_mut<CapsuleCollider2D>(log).size.x = 4;
    run(100);
    EXPECT_EQ(take_events(), "+collision");
}

TEST_F(Touching, ATriggerNoticesWhatCanMoveAndNamesItEvenWhenItIsGone) {
    add_floor();
    const Entity zone = world.spawn(CircleCollider2D{.radius = 2, .is_trigger = true});
    const Entity visitor = add_crate({9, 1}, kinematic);
    world.set(visitor, StableId{"visitor"});
    run(2);
    EXPECT_EQ(take_events(), "");

    world.get_mut<Transform2D>(visitor).position.x = 1;
    run(1);
    EXPECT_EQ(take_events(), "+trigger");
    EXPECT_THAT(overlaps_of(world, zone), ElementsAre(visitor));

    run(60);
    world.destroy(visitor);
    run(1);
    EXPECT_EQ(events.at(0).second_id, "visitor");
    EXPECT_EQ(take_events(), "-trigger");
}

TEST_F(Searching, OverlapsSeeTheWorldAsItIsNowAndFilterByLayer) {
    const Entity box = world.spawn(Transform2D(), BoxCollider2D{.layer = "wall"});
    const Entity zone = world.spawn(Transform2D{{3, 0}}, CircleCollider2D{.is_trigger = true});

    EXPECT_THAT(overlap_circle(world, {1.5F, 0}, 1.1F), ElementsAre(box, zone));
    EXPECT_THAT(overlap_circle(world, {1.5F, 0}, 1.1F, "wall"), ElementsAre(box));
    EXPECT_THAT(overlap_circle(world, {1.5F, 0}, 0.9F), IsEmpty());
    EXPECT_THAT(overlap_box(world, {1.5F, 0}, {0.1F, 3}), IsEmpty());
    EXPECT_THAT(overlap_box(world, {1.5F, 0}, {0.1F, 3}, quarter_turn), ElementsAre(box, zone));
    EXPECT_THAT(overlap_point(world, {3.45F, 0.45F}), IsEmpty());

    world.get_mut<Transform2D>(box).position.x = 3;
    EXPECT_THAT(overlap_point(world, {3, 0}), ElementsAre(box, zone));
    world.set_enabled(zone, false);
    EXPECT_THAT(overlap_point(world, {3, 0}), ElementsAre(box));

    EXPECT_THROW((void)overlap_circle(world, {0, 0}, -1), Error);
    EXPECT_THROW((void)overlap_point(world, {1e30F, 0}), Error);
}

TEST_F(Searching, ASearchFromAnObserverLeavesNoGhostOfWhatWasDying) {
    add_floor();
    const Entity crate = add_crate({0, 5});
    run(1);

    const Subscription watch = world.on_remove<BoxCollider2D>(
        [&](Entity) { EXPECT_THAT(overlap_point(world, {0, 5}), ElementsAre(crate)); });
    world.destroy(crate);
    run(1);
    EXPECT_EQ(physics::simulation_of(world).bodies->size(), 1U);
}

TEST_F(Searching, ARayLeavesItsCasterAndHitsTheNearestSolid) {
    world.spawn(CapsuleCollider2D());
    const Entity far = world.spawn(Transform2D{{0, -9}}, CircleCollider2D{.layer = "far"});
    const Entity near = world.spawn(Transform2D{{0, -5}}, BoxCollider2D());
    const Entity zone = world.spawn(Transform2D{{0, -3}}, BoxCollider2D{.is_trigger = true});

    const RayHit2D hit = raycast(world, {.origin = {0, 0.4F}, .direction = {0, -7}}).value();
    EXPECT_EQ(hit.entity, near);
    EXPECT_THAT(hit.point, is_at(0, -4.5F));
    EXPECT_THAT(hit.normal, is_at(0, 1));
    EXPECT_NEAR(hit.distance, 4.9F, 1e-4F);

    EXPECT_EQ(raycast(world, {.direction = {0, -1}, .layer = "far"})->entity, far);
    EXPECT_EQ(raycast(world, {.direction = {0, -1}, .hits_triggers = true})->entity, zone);
    EXPECT_EQ(raycast_all(world, {.direction = {0, -1}}).at(1).entity, far);
    EXPECT_FALSE(raycast(world, {.direction = {0, -1}, .distance = 4}));
    EXPECT_FALSE(raycast(world, {.direction = {0, -1}, .distance = 0}));
    EXPECT_FALSE(raycast(world, {.direction = {0, 0}}));
}

TEST_F(Searching, WhatCannotBeAShapeIsLeftOutWithAWarningThatNamesIt) {
    const auto warning_for = [&](const auto& collider, glm::vec2 position = {0, 0}) {
        const Entity entity = world.spawn(StableId{"odd"}, Transform2D{position}, collider);
        run(1);
        world.destroy(entity);
        return std::exchange(outbox(world).warnings, {}).to_text();
    };

    EXPECT_THAT(warning_for(BoxCollider2D{.size = {0, 1}}),
                HasSubstr(R"("odd": its BoxCollider2D has no area)"));
    EXPECT_THAT(warning_for(PolygonCollider2D{{{0, 0}, {1, 1}, {2, 2}}}), HasSubstr("no area"));
    EXPECT_THAT(warning_for(PolygonCollider2D{{{0, 0}, {2, 1}, {4, 0}, {2, 4}}}),
                HasSubstr("not a convex outline"));
    EXPECT_THAT(warning_for(PolygonCollider2D{std::vector(1025, glm::vec2(1))}),
                HasSubstr("1,024"));
    EXPECT_THAT(warning_for(CircleCollider2D{.radius = 1e30F}), HasSubstr("reaches more than"));
    EXPECT_THAT(warning_for(BoxCollider2D(), {0, -1e7F}), HasSubstr("from the origin"));
    EXPECT_EQ(warning_for(BoxCollider2D{.size = {-1, 1}}), "");
}

} // namespace bodies_test
