#include "studio.hpp"

#include <troupe/scene/loading.hpp>
#include <troupe/space/rotation.hpp>

namespace meshes_test {

using namespace troupe;
using studio::png_of;
using testing::ElementsAre;

constexpr glm::vec4 pure_red{1, 0, 0, 1};
constexpr glm::vec4 pure_green{0, 1, 0, 1};

/// Seen down -Z without perspective, at the studio's scale, with the sun behind the eye.
class Meshes : public studio::Studio {
protected:
    Meshes() {
        load(R"({"id": "eye", "components": {"Transform3D": {"position": [0, 0, 10]}, "Camera3D": {
                  "perspective": false, "orthographic_size": 4, "clear_color": [0, 0, 0, 1]}}},
                {"id": "sun", "components": {"DirectionalLight": {"direction": [0, 0, -1]}}})");
    }

    /// Matt, so that no highlight washes out its colour.
    Entity add(glm::vec3 position, const MeshRenderer& mesh) {
        return world.spawn(Transform3D{position}, mesh, Material{.roughness = 1});
    }
};

TEST_F(Meshes, EachShapeFillsItsSize) {
    const Entity thing = add({0, 0, 0}, {});
    const auto area = [&](MeshShape shape, float tilt) {
        world.set(thing, MeshRenderer{.shape = shape, .size = {4, 2, 4}},
                  Transform3D{.rotation = from_euler({tilt, 0, 0})});
        draw();
        return (side * side - count('.')) / 100.0;
    };

    constexpr float quarter_turn = 1.5707964F;
    EXPECT_EQ(area(MeshShape::cube, 0), 8);
    EXPECT_NEAR(area(MeshShape::sphere, 0), 6.28, 0.15);
    EXPECT_EQ(area(MeshShape::cylinder, 0), 8);
    EXPECT_EQ(area(MeshShape::plane, 0), 0);
    for (const float tilt : {quarter_turn, -quarter_turn}) {
        EXPECT_NEAR(area(MeshShape::cylinder, tilt), 12.57, 0.2);
        EXPECT_EQ(area(MeshShape::plane, tilt), 16);
        EXPECT_GT(brightness(40, 40), 180) << "both sides are lit";
    }
}

TEST_F(Meshes, TheNearerHidesTheFartherUnlessItIsClearAndSpritesCoverBoth) {
    const Entity near = add({0, 0, 2}, {.size = {2, 2, 1}, .color = pure_red});
    const Entity far = add({1, 0, 0}, {.size = {2, 2, 1}, .color = pure_green});
    world.get_mut<DirectionalLight>(entity("sun")).shadows = false;
    EXPECT_EQ(middle()[1], ".RRG");
    EXPECT_EQ(renderer->pick({45, 40}), near);
    EXPECT_EQ(renderer->pick({55, 40}), far);
    EXPECT_EQ(renderer->pick({25, 40}), Entity());

    world.get_mut<Transform3D>(near).scale.x = -1;
    EXPECT_EQ(middle()[1], ".RRG") << "mirrored";

    world.get_mut<MeshRenderer>(near).color.a = 0.5F;
    draw();
    EXPECT_NEAR(image.at(45, 40)[0], 128, 20);
    EXPECT_NEAR(image.at(45, 40)[1], 128, 20);

    const Entity sprite = world.spawn(Sprite{.color = {0, 0, 1, 1}});
    EXPECT_EQ(look(0, 0), 'B');
    EXPECT_EQ(renderer->pick({40, 40}), sprite);
}

TEST_F(Meshes, ATextureIsUprightAndAMaterialTintsOrReplacesIt) {
    folder.write("assets/flag.png", png_of({"RRRRGGGG", "RRRRGGGG", "BBBBYYYY", "BBBBYYYY"}));
    folder.write("assets/plain.png", png_of({"B"}));
    const Entity box =
        add({0, 0, 0}, {.texture = "asset://flag", .size = {4, 4, 4}, .color = glm::vec4(1)});
    EXPECT_THAT(sample({-2, 2}, {4, 4}, 2, 2), ElementsAre("RG", "BY"));

    world.get_mut<Material>(box).color = pure_green;
    EXPECT_THAT(sample({-2, 2}, {4, 4}, 2, 2), ElementsAre(".G", ".G"));

    world.set(box, Material{.texture = "asset://plain", .roughness = 1});
    EXPECT_THAT(sample({-2, 2}, {4, 4}, 2, 2), ElementsAre("BB", "BB"));
}

TEST_F(Meshes, ASunLightsTheSideThatFacesItAndTurnsWithItsEntity) {
    add({0, 0, 0}, {.shape = MeshShape::sphere, .size = {6, 6, 6}});
    world.get_mut<DirectionalLight>(entity("sun")).direction = {1, 0, 0};
    draw();
    EXPECT_GT(brightness(16, 40), brightness(64, 40) + 60);

    world.set(entity("sun"), Transform3D{.rotation = from_euler({0, 3.1416F, 0})});
    draw();
    EXPECT_GT(brightness(64, 40), brightness(16, 40) + 60);
}

TEST_F(Meshes, ALampFadesToNothingAtItsRangeAndWithNoLightThereIsADefault) {
    add({0, 0, 0}, {.size = {8, 8, 0.1F}});
    world.destroy(entity("sun"));
    draw();
    const int by_default = brightness(75, 40);

    world.spawn(Transform3D{{-2, 0, 1}}, PointLight{.color = pure_red, .range = 4});
    draw();
    EXPECT_GT(image.at(20, 40)[0], image.at(35, 40)[0] + 20);
    EXPECT_GT(image.at(35, 40)[0], image.at(65, 40)[0] + 20);
    EXPECT_EQ(image.at(65, 40), image.at(75, 40));
    EXPECT_GT(by_default, brightness(75, 40) + 40);
}

TEST_F(Meshes, WhatIsOutOfViewStillCastsItsShadow) {
    add({0, 0, 0}, {.size = {8, 8, 0.1F}});
    add({-8, 0, 8}, {.size = {2, 2, 0.1F}});
    world.get_mut<DirectionalLight>(entity("sun")).direction = {1, 0, -1};
    draw();
    EXPECT_EQ(statistics.meshes_culled, 1U);
    EXPECT_LT(brightness(40, 40), brightness(60, 40) - 50);
    EXPECT_EQ(brightness(60, 40), brightness(20, 10)) << "a surface does not shade itself";

    world.get_mut<DirectionalLight>(entity("sun")).shadows = false;
    draw();
    EXPECT_NEAR(brightness(40, 40), brightness(60, 40), 2);
}

TEST_F(Meshes, AllOfAShapeAreOneDrawCallAndTheRestAreCulled) {
    world.set(entity("eye"), Camera3D{.fov = 90, .far_clip = 50});
    world.get_mut<DirectionalLight>(entity("sun")).shadows = false;
    for (int i = 0; i < 100; ++i) {
        add({10.4F, 0, 0}, {.color = glm::vec4(i, 0, 0, 100) / 100.0F});
        for (const glm::vec3 unseen : {glm::vec3(12, 0, 0), {0, -12, 0}, {0, 0, 12}, {0, 0, -42}}) {
            add(unseen, {});
        }
    }
    draw();

    EXPECT_EQ(statistics.draw_calls, 1U);
    EXPECT_EQ(statistics.meshes_drawn, 100U);
    EXPECT_EQ(statistics.meshes_culled, 400U);
}

TEST_F(Meshes, ACameraLooksAlongItsOwnAxesEvenStraightDown) {
    const Entity box = add({10, 0, 10}, {.color = pure_red});
    world.get_mut<Transform3D>(entity("eye")).rotation = from_euler({0, -1.5708F, 0});
    draw();
    EXPECT_EQ(renderer->pick({40, 40}), box);

    world.set(entity("eye"), Transform3D{{10, 5, 12}});
    world.get_mut<Camera3D>(entity("eye")).target_offset = {0, -1, 0};
    draw();
    EXPECT_THAT(lit_box(), ElementsAre(35, 15, 45, 25));

    world.get_mut<Camera3D>(entity("eye")).layers = {{"other"}};
    draw();
    EXPECT_EQ(statistics.meshes_drawn, 0U);
}

TEST_F(Meshes, WithNoCameraAllAreFramed) {
    load("");
    add({100, 0, 0}, {.size = {9, 9, 9}, .color = pure_red});
    add({140, 20, -30}, {.size = {9, 9, 9}, .color = pure_green});
    draw();

    const auto [left, top, right, bottom] = lit_box();
    EXPECT_EQ(statistics.meshes_drawn, 2U);
    EXPECT_TRUE(left > 0 && top > 0 && right < side && bottom < side);
    EXPECT_GT(right - left, side / 2);
}

TEST_F(Meshes, ASpriteInDepthFacesTheEyeAndShrinksWithDistance) {
    world.set(entity("eye"), Camera3D{.clear_color = {0, 0, 0, 1}, .fov = 90});
    const Entity sign = world.spawn(Transform3D{{5, 0, 0}}, Sprite{.size = {2, 2}});
    draw();
    EXPECT_THAT(lit_box(), ElementsAre(56, 36, 64, 44));

    world.get_mut<Transform3D>(sign).position.z = 20;
    draw();
    EXPECT_EQ(statistics.sprites_culled, 1U);
    EXPECT_FALSE(renderer->pixel_of(sign));
}

TEST_F(Meshes, AnEditorCanLookFromAnywhereAndDragOnAPlane) {
    const Entity box = add({1, 2, 3}, {});
    options.view_3d = View3D{.eye = {6, 7, 8}, .target = {0, 1, 2}};
    draw();
    const int before = count('.');

    const glm::vec2 pixel = renderer->pixel_of(box).value();
    EXPECT_EQ(renderer->view_3d()->eye, glm::vec3(6, 7, 8));
    EXPECT_EQ(renderer->pick(pixel), box);
    EXPECT_NEAR(renderer->point_at(pixel, box)->z, 3, 1e-4);

    const glm::vec3 up(0, 1, 0);
    world.get_mut<Transform3D>(box).position = renderer->point_at({20, 60}, box, up).value();
    EXPECT_NEAR(world.get<Transform3D>(box).position.y, 2, 1e-4);
    EXPECT_NEAR(renderer->pixel_of(box)->x, 20, 1e-3);
    EXPECT_NEAR(renderer->pixel_of(box)->y, 60, 1e-3);
    EXPECT_FALSE(renderer->point_at({40, -500}, box, up)) << "that is the sky";

    world.get_mut<Transform3D>(box).position = {1, 2, 3};
    for (const Guides& guides : {Guides{.grid = true}, Guides{.selection = {box}}}) {
        options.guides = guides;
        draw();
        EXPECT_LT(count('.'), before - 10);
    }
}

TEST(DrawingManual, ACrateIsFramedAndPicked) {
    World world;
    install_scene(world);
    const Entity crate = world.spawn(Transform3D{{5, 5, 5}}, MeshRenderer{});

    troupe::Offscreen screen(320, 180);
    troupe::Renderer renderer(world);
    renderer.draw({.width = 320, .height = 180, .guides = {.selection = {crate}}});

    const std::string png = screen.read().png();
    const troupe::Entity found = renderer.pick({160, 90});

    EXPECT_TRUE(png.starts_with("\x89PNG"));
    EXPECT_EQ(found, crate);
}

} // namespace meshes_test
