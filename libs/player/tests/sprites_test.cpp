#include "drawing/assets/font.hpp"
#include "drawing/flat/text_layout.hpp"
#include "studio.hpp"

#include <troupe/player/interpolation.hpp>
#include <troupe/scene/drawing.hpp>
#include <troupe/snapshot/checkpoint.hpp>

#include <random>

namespace sprites_test {

using namespace troupe;
using studio::png_of;
using testing::ElementsAre;
using testing::IsEmpty;

using Sprites = studio::Studio;
using Cameras2D = studio::Studio;
using Words = studio::Studio;
using EditorAids = studio::Studio;

constexpr glm::vec4 red{1, 0, 0, 1};
constexpr glm::vec4 green{0, 1, 0, 1};
constexpr glm::vec4 blue{0, 0, 1, 1};

TEST_F(Sprites, ARectangleCoversExactlyItsPixelsUnderItsParent) {
    show(R"({"id": "parent", "components": {"Transform2D": {"position": [1, 1], "scale": [2, 1]}},
             "children": [{"id": "box", "components": {"Transform2D": {"position": [-1, 1]},
                                                       "Sprite": {"color": [1, 0, 0, 1]}}}]})");
    draw();

    EXPECT_THAT(lit_box(), ElementsAre(20, 15, 40, 25));
    EXPECT_EQ(count('R'), 200);
}

TEST_F(Sprites, ShapesHaveTheirAreasAndSmoothEdges) {
    show(R"({"id": "shape", "components": {"Sprite": {}}})");
    const auto area = [&](const Sprite& sprite) {
        world.set(entity("shape"), sprite);
        draw();
        double sum = 0;
        for (const Image::Pixel pixel : image.pixels) {
            sum += pixel[0] / 255.0;
        }
        return sum / 100;
    };

    EXPECT_NEAR(area({.shape = SpriteShape::circle, .size = {6, 4}}), 3.1416 * 6, 0.1);
    EXPECT_GT(count('?'), 40);
    EXPECT_NEAR(area({.size = {4, 4}, .corner_radius = 1}), 12 + 3.1416, 0.1);
    EXPECT_NEAR(area({.size = {0.03F, 6}}), 0.18, 0.08) << "thinner than a pixel";
    EXPECT_NEAR(area({.shape = SpriteShape::triangle, .size = {4, 4}}), 8, 0.1);
    EXPECT_THAT(sample({-1.5F, 1.5F}, {3, 4}, 3, 2), ElementsAre(".W.", "WWW"));

    area({.shape = SpriteShape::circle, .size = {6, 6}, .blur = 3});
    EXPECT_GT(brightness(40, 40), 240);
    EXPECT_NEAR(brightness(55, 40), 128, 15);
}

TEST_F(Sprites, ColoursBlendOrAddAndTheFrameStaysOpaque) {
    show(R"({"id": "under", "components": {"Sprite": {"color": [1, 0, 0, 1]}}},
            {"id": "over", "components": {"Sprite": {"color": [0, 1, 0, 0.5]}}})");
    draw();
    EXPECT_THAT(image.at(40, 40), ElementsAre(127, 128, 0, 255));

    world.get_mut<Sprite>(entity("over")).additive = true;
    draw();
    EXPECT_THAT(image.at(40, 40), ElementsAre(255, 128, 0, 255));
}

TEST_F(Sprites, AnImageIsUprightAndFlipsTurnsAndPivots) {
    folder.write("assets/flag.png", png_of({"RG", "B "}));
    show(R"({"id": "flag", "components": {"Transform2D": {},
             "Sprite": {"texture": "asset://flag", "size": [2, 2]}}})");
    const Entity flag = entity("flag");
    EXPECT_THAT(middle(), ElementsAre("....", ".RG.", ".B..", "...."));

    world.get_mut<Transform2D>(flag).rotation = 1.5708F;
    EXPECT_THAT(middle(), ElementsAre("....", ".G..", ".RB.", "...."));

    world.set(flag, Transform2D{});
    world.get_mut<Sprite>(flag).pivot = {0, 1};
    EXPECT_THAT(middle(), ElementsAre("..RG", "..B.", "....", "...."));

    world.get_mut<Sprite>(flag).flip_x = true;
    EXPECT_THAT(middle(), ElementsAre("..GR", "...B", "....", "...."));

    world.get_mut<Sprite>(flag).flip_y = true;
    EXPECT_THAT(middle(), ElementsAre("...B", "..GR", "....", "...."));
    EXPECT_THAT(warnings(), IsEmpty());
}

TEST_F(Sprites, APartOfASheetShowsNothingOfItsNeighbours) {
    folder.write("assets/sheet.png", png_of({"RRR", "RGR", "RRR"}));
    show(R"({"id": "part", "components": {"Transform2D": {"rotation": 0.3},
             "Sprite": {"texture": "asset://sheet", "size": [4, 4],
                        "source_position": [1, 1], "source_size": [1, 1]}}})");
    draw();

    EXPECT_GT(count('G'), 1400);
    EXPECT_TRUE(std::ranges::all_of(image.pixels, [](Image::Pixel at) { return at[0] == 0; }));
}

TEST_F(Sprites, AManifestCanAskForSmoothEnlargement) {
    folder.write("assets/art/ramp.png", png_of({".W"}));
    folder.write("assets/soft.asset.json",
                 R"({"id": "asset://soft", "source": "art/ramp.png",
                     "settings": {"filter": "linear"}})");
    show(
        R"({"id": "ramp", "components": {"Sprite": {"texture": "asset://soft", "size": [8, 8]}}})");
    draw();
    EXPECT_NEAR(brightness(50, 40), 194, 4);

    world.get_mut<Sprite>(entity("ramp")).texture = "asset://art/ramp";
    draw();
    EXPECT_EQ(brightness(42, 40), 255);
}

TEST_F(Sprites, AnAnimatorPicksTheFrameAndItsRemovalShowsTheSheet) {
    folder.write("assets/sheet.png", png_of({"RG", "BY"}));
    show(R"({"id": "hero", "components": {"Sprite": {"texture": "asset://sheet", "size": [2, 2]},
             "SpriteAnimator2D": {"frame_size": [1, 1], "clip": "run",
                                  "clips": {"run": {"start_frame": 1, "frame_count": 3, "fps": 60}}}
            }})");
    install_drawing(world);

    std::string shown;
    for (int step = 0; step < 4; ++step) {
        shown += look(-0.5F, 0.5F);
        world.step(1.0 / 60);
    }
    EXPECT_EQ(shown, "GBYG");

    world.remove<SpriteAnimator2D>(entity("hero"));
    EXPECT_EQ(look(-0.5F, 0.5F), 'R');
}

TEST_F(Sprites, TiesFollowTheFileThroughNewScenesAndNewComponents) {
    for (int round = 0; round < 3; ++round) {
        show(R"({"id": "a", "components": {"Sprite": {"color": [1, 0, 0, 1]}}},
                {"id": "b", "components": {"Sprite": {"color": [0, 1, 0, 1]}}},
                {"id": "c", "components": {"Sprite": {"sorting_order": -1}}})");
        EXPECT_EQ(look(0, 0), 'G');

        world.set(entity("a"), Transform2D{});
        world.set_enabled(entity("a"), false);
        draw();
        world.set_enabled(entity("a"), true);
        EXPECT_EQ(look(0, 0), 'G');
    }

    const Entity parent = world.spawn(Sprite{.color = blue});
    EXPECT_EQ(look(0, 0), 'B');

    const Entity child = world.spawn(Sprite{.color = red, .sorting_order = 1});
    world.set_parent(child, world.spawn(Sprite{.color = green, .sorting_order = 1}));
    EXPECT_EQ(look(0, 0), 'R') << "a child is over its parent";

    world.get_mut<Sprite>(parent).sorting_order = 2;
    EXPECT_EQ(look(0, 0), 'B');
}

TEST_F(Sprites, AfterAnyChangesAFrameIsWhatANewRendererDraws) {
    show("");
    std::mt19937 dice(7);
    const auto roll = [&](int sides) { return static_cast<int>(dice() % sides); };

    // With an order of its own for each, the picture does not depend on who met which first.
    int serial = 0;
    const auto any_sprite = [&] {
        return Sprite{.size = {3, 3},
                      .color = glm::vec4(roll(2), roll(2), roll(2), 1),
                      .sorting_order = roll(5) * 10'000 + ++serial};
    };

    Checkpoint checkpoint(world);
    for (int frame = 0; frame < 60; ++frame) {
        for (int change = roll(6); change > 0; --change) {
            const auto all = world.query<IncludeDisabled, Without<Camera2D>>().entities();
            const Entity one = all.empty() ? Entity() : all[dice() % all.size()];
            const int kind = one ? roll(10) : 0;

            if (kind < 3) {
                world.spawn(Transform2D{glm::vec2(roll(12), roll(8)) - 4.0F}, any_sprite());
            } else if (kind == 3) {
                world.destroy(one);
            } else if (kind == 4) {
                world.set_enabled(one, !world.enabled(one));
            } else if (kind == 5) {
                world.remove<Sprite>(one);
            } else if (kind == 6) {
                world.set(one, any_sprite());
            } else if (kind == 7 && world.has<Sprite>(one)) {
                world.get_mut<Sprite>(one).color = green;
                world.set(one, Folder{});
            } else if (kind == 8) {
                world.remove<Transform2D>(one);
                world.set(one, IsoTransform{});
            }
        }
        if (frame % 20 == 9) {
            checkpoint.capture(world);
        } else if (frame % 20 == 15) {
            checkpoint.restore(world);
        }

        draw();
        Renderer(world).draw(options);
        ASSERT_TRUE(screen.read().pixels == image.pixels) << "in frame " << frame;
    }
    EXPECT_GT(statistics.sprites_drawn, 3U);
}

TEST_F(Sprites, OneAtlasIsOneDrawCallAndWhatIsOutOfViewIsCulled) {
    folder.write("assets/atlas.png", png_of({"RG", "BY"}));
    show("");
    world.spawn_each<Transform2D, Sprite>(100'000, [](std::size_t i, auto& at, Sprite& sprite) {
        at.position = {i % 100 == 0 ? 0 : 4.6F, 0};
        sprite.texture = i % 7 == 0 ? "" : "asset://atlas";
        sprite.source_position = {i % 2, 0};
        sprite.source_size = {1, 1};
        sprite.sorting_order = static_cast<int>(i % 13);
    });
    draw();

    EXPECT_EQ(statistics.draw_calls, 1U);
    EXPECT_EQ(statistics.sprites_drawn, 1'000U);
    EXPECT_EQ(statistics.sprites_culled, 99'000U);
}

TEST_F(Sprites, EightTexturesShareADrawCall) {
    show("");
    const std::string colors = "RGBYWMRGBY";
    for (std::size_t i = 0; i < colors.size(); ++i) {
        folder.write("assets/" + std::to_string(i) + ".png", png_of({colors.substr(i, 1)}));
        world.spawn(Transform2D{glm::vec2(i % 5, 1 - i / 5)},
                    Sprite{.texture = "asset://" + std::to_string(i), .pivot = {2, 1}});
    }

    EXPECT_THAT(sample({-2, 2}, {5, 2}, 5, 2), ElementsAre("RGBYW", "MRGBY"));
    EXPECT_EQ(statistics.draw_calls, 2U);
}

TEST_F(Sprites, NumbersThatMakeNoSenseSpoilNothingElse) {
    show(
        R"({"id": "sound", "components": {"Sprite": {"color": [0, 1, 0, 1], "sorting_order": 1}}})");
    for (const float odd : {0.0F, -1.0F, 1e30F, INFINITY, NAN}) {
        const glm::vec2 pair(odd);
        world.spawn(
            Sprite{.size = pair, .color = glm::vec4(odd), .corner_radius = odd, .blur = odd});
        world.spawn(IsoTransform{.footprint = pair}, Sprite{});
        world.spawn(Text{.text = "odd words", .size = odd, .wrap_width = odd});
        world.spawn(IsoGrid{.cell_size = pair, .width = 3, .height = 3});
        world.spawn(Transform3D{}, MeshRenderer{.size = glm::vec3(odd)}, PointLight{.range = odd});
    }
    options.guides = {.grid = true, .colliders = true};

    EXPECT_EQ(look(0.25F, 0.25F), 'G');
}

TEST_F(Sprites, IsometricOnesStandOnTheirTilesWithTheNearerInFront) {
    show(R"({"id": "grid", "components": {"IsoGrid": {"width": 2, "height": 2}}},
            {"id": "near", "components": {"IsoTransform": {"tile": [1, 1]},
             "Sprite": {"size": [1, 2], "pivot": [0.5, 1], "color": [1, 0, 0, 1]}}},
            {"id": "far", "components": {"IsoTransform": {"tile": [0, 0]},
             "Sprite": {"size": [1, 2], "pivot": [0.5, 1], "color": [0, 1, 0, 1]}}},
            {"id": "bird", "components": {"IsoTransform": {"tile": [1, 0], "height": 3},
             "Sprite": {"size": [0.4, 0.4], "color": [0, 0, 1, 1]}}})");

    EXPECT_THAT(sample({0, 3.5F}, {0, 5}, 1, 5), ElementsAre(".", "G", "R", "R", "."));
    EXPECT_EQ(look(1, 3.5F), 'B');
    EXPECT_EQ(look(-1.5F, 0.5F), '?') << "the ground";
    EXPECT_EQ(statistics.tiles_drawn, 4U);

    const auto tile = renderer->point_at(*renderer->pixel_of(entity("bird")), entity("bird"));
    EXPECT_EQ(tile, glm::vec3(1, 0, 3));
}

TEST_F(Sprites, AnIsoGridShowsEachCellsTextureAndCostsOnlyThoseInView) {
    folder.write("assets/grass.png", png_of({"GG"}));
    folder.write("assets/road.png", png_of({"YY"}));
    show(R"({"id": "grid", "components": {"IsoGrid": {"width": 1000000, "height": 1000000,
             "default_texture": "asset://grass",
             "cell_textures": {"500002,500000": "asset://road"}}}})");

    EXPECT_EQ(look(2, -0.75F), 'Y');
    EXPECT_EQ(look(-2, -0.75F), 'G');
    EXPECT_LT(statistics.tiles_drawn, 100U);
}

TEST_F(Cameras2D, OneMovesTurnsAndZoomsButIgnoresAMirror) {
    show(R"({"id": "dot", "components": {"Transform2D": {"position": [11, 0]}, "Sprite": {}}})");
    world.set(entity("camera"), Transform2D{{10, 0}, 0, {-1, 1}});
    draw();
    EXPECT_THAT(lit_box(), ElementsAre(45, 35, 55, 45));

    world.set(entity("camera"), Transform2D{{10, 0}, 1.5707964F});
    world.get_mut<Camera2D>(entity("camera")).orthographic_size = 2;
    draw();
    EXPECT_THAT(lit_box(), ElementsAre(30, 50, 50, 70));
}

TEST_F(Cameras2D, OneDrawsOnlyItsLayers) {
    show(R"({"id": "a", "layer": "actors", "components": {"Sprite": {"pivot": [2, 1]}}},
            {"id": "b", "components": {"Sprite": {"pivot": [1, 1], "layer": "ui"}}},
            {"id": "c", "components": {"Sprite": {"pivot": [0, 1]}}})");
    const auto seen_with = [&](std::vector<std::string> layers) {
        world.get_mut<Camera2D>(entity("camera")).layers = std::move(layers);
        return middle()[1];
    };

    EXPECT_EQ(middle()[1], "WWW.");
    EXPECT_EQ(seen_with({"actors"}), "W...");
    EXPECT_EQ(seen_with({"ui", "default"}), ".WW.");
    EXPECT_EQ(seen_with({}), "....");
}

TEST_F(Cameras2D, WithNoneTheSceneIsFramedOnceSoThatMotionShows) {
    load(R"({"id": "a", "components": {"Transform2D": {"position": [100, 50]},
                                       "Sprite": {"size": [4, 4], "color": [1, 0, 0, 1]}}},
            {"id": "b", "components": {"Transform2D": {"position": [140, 70]},
                                       "Sprite": {"size": [4, 4], "color": [0, 1, 0, 1]}}})");
    draw();
    EXPECT_GT(count('R'), 30);
    EXPECT_GT(count('G'), 30);

    world.get_mut<Transform2D>(entity("a")).position.x += 10;
    draw();
    EXPECT_EQ(renderer->view_2d().center, glm::vec2(120, 60));

    world.destroy(entity("b"));
    world.get_mut<Transform2D>(entity("a")).position = {-500, 0};
    draw();
    draw();
    EXPECT_GT(count('R'), 30) << "once all has left the view, it looks again";
}

TEST_F(Cameras2D, ATargetThatIsDrawnBetweenStepsStaysStillInTheFrame) {
    show(R"({"id": "runner", "components": {"Transform2D": {}, "Sprite": {}}},
            {"id": "post", "components": {"Sprite": {"color": [1, 0, 0, 1], "pivot": [-2, 3]}}})");
    const Entity runner = entity("runner");
    world.get_mut<Camera2D>(entity("camera")).target = runner;
    install_drawing(world);
    install_interpolation(world);
    world.add_system({.phase = Phase::fixed_update},
                     [&](World&, float) { world.get_mut<Transform2D>(runner).position.x += 1; });

    world.step(1.0 / 60);
    world.step(1.0 / 60);
    world.step(1.5 / 60);
    EXPECT_EQ(look(0, 2.5F), 'R');
    EXPECT_NEAR(renderer->view_2d().center.x, 2.5F, 1e-3F);
    EXPECT_THAT(lit_box(), ElementsAre(35, 10, 45, 45));
}

TEST_F(Words, AnchoredOnesKeepToTheScreenAndOverEverything) {
    show(R"({"id": "wall", "components": {"Sprite": {"size": [99, 99], "color": [0, 0, 0, 1],
                                                     "sorting_order": 9}}},
            {"id": "score", "components": {
                "Text": {"text": "Score: 0", "anchor": "top_left", "size": 1.5, "bold": true}
            }})");
    world.get_mut<Text>(entity("score")).size = 3;
    draw();
    const std::array<int, 4> box = lit_box();
    EXPECT_NEAR(box[0], 3, 2);
    EXPECT_NEAR(box[1], 4, 2);

    world.set(entity("camera"), Transform2D{{7, 7}, 1});
    draw();
    EXPECT_EQ(lit_box(), box);

    world.get_mut<Text>(entity("score")).anchor = TextAnchor::bottom_right;
    world.get_mut<Text>(entity("score")).offset = {-1, 2};
    draw();
    EXPECT_NEAR(lit_box()[2], 80 - 2 - 4, 2);
    EXPECT_NEAR(lit_box()[3], 80 - 2 - 8 - 3, 2);
}

TEST_F(Words, InTheWorldTheyAreCentredOnTheirEntityAndSortWithSprites) {
    show(R"({"id": "sign", "components": {"Transform2D": {"position": [1, 1]},
                                          "Text": {"text": "H", "size": 4}}},
            {"id": "wall", "components": {"Sprite": {"size": [9, 9], "color": [0, 0, 0, 1]}}})");
    draw();
    const auto [left, top, right, bottom] = lit_box();
    EXPECT_NEAR(left + right, 100, 3);
    EXPECT_NEAR(top + bottom, 60, 3);
    EXPECT_NEAR(bottom - top, 29, 2);
    EXPECT_GT(count('W'), count('?')) << "it is crisp";

    world.get_mut<Sprite>(entity("wall")).sorting_order = 1;
    draw();
    EXPECT_EQ(count('W'), 0);
}

TEST_F(Words, ALongZoomDoesNotRunOutOfRoomForLetters) {
    show(R"({"id": "sign", "components": {"Text": {"text": "H"}}})");
    for (int pixels = 30; pixels < 256; ++pixels) {
        world.get_mut<Text>(entity("sign")).size = static_cast<float>(pixels) / 10;
        draw();
        ASSERT_GT(count('W'), 20) << pixels;
    }
}

TEST_F(Words, TheOverlayIsInTheTopLeftCorner) {
    show("");
    options.overlay = {"16 ms", "x"};
    draw();

    EXPECT_GT(count('?') + count('W'), 50);
    EXPECT_LT(lit_box()[2], 64);
    EXPECT_LT(lit_box()[3], 50);
}

std::vector<std::u32string> lines_of(std::string_view text, float wrap_width = 0) {
    drawing::TextLayout layout;
    layout.set(text, *drawing::Font::built_in(), wrap_width);

    std::vector<std::u32string> lines(layout.line_widths.size());
    for (const auto& letter : layout.letters) {
        lines.at(letter.line) += letter.code;
    }
    EXPECT_TRUE(wrap_width == 0 || layout.width <= wrap_width);
    return lines;
}

TEST(TextLayout, ReadsUtf8AndEveryKindOfLineEnd) {
    EXPECT_THAT(lines_of("é€\r\n😀\rb\n\nc"), ElementsAre(U"é€", U"😀", U"b", U"", U"c"));
    EXPECT_THAT(lines_of("\xC0\xAF|\xED\xA0\x80|\x80|\xE2\x82"),
                ElementsAre(U"\uFFFD|\uFFFD|\uFFFD|\uFFFD"));
}

TEST(TextLayout, BreaksBetweenWordsOrElseWithinOne) {
    const float letter = drawing::Font::built_in()->advance('a', 0);
    EXPECT_THAT(lines_of("aa aa aaa a", letter * 5.5F), ElementsAre(U"aaaa", U"aaaa"));
    EXPECT_THAT(lines_of("a aaaaaaa", letter * 3.5F), ElementsAre(U"a", U"aaa", U"aaa", U"a"));
}

TEST(BuiltInFont, IsLegibleWithNoFile) {
    const drawing::GlyphBitmap glyph = drawing::Font::built_in()->draw('T', 10, 0);
    std::string top;
    std::string stem;
    for (int i = 0; i < 7; ++i) {
        top += glyph.coverage.at(3 * glyph.size.x + i) == 255 ? '#' : '.';
        stem += glyph.coverage.at(9 * glyph.size.x + i) == 255 ? '#' : '.';
    }

    EXPECT_EQ(top, "#####..");
    EXPECT_EQ(stem, "..#....");
}

TEST_F(EditorAids, AViewStandsInForTheCameraAndLeadsBetweenPixelsAndTheWorld) {
    show(R"({"id": "box", "layer": "hidden",
             "components": {"Transform2D": {"position": [20, 10]}, "Sprite": {}}})");
    world.get_mut<Camera2D>(entity("camera")).layers.emplace();
    options.view_2d = View2D{{19, 10}, 2};
    draw();

    EXPECT_THAT(lit_box(), ElementsAre(50, 30, 70, 50));
    EXPECT_EQ(renderer->pixel_of(entity("box")), glm::vec2(60, 40));
    EXPECT_NEAR(renderer->point_at({0, 0}, entity("box"))->x, 17, 1e-4);
    EXPECT_NEAR(renderer->point_at({0, 0}, entity("box"))->y, 12, 1e-4);
    EXPECT_FALSE(renderer->view_3d());
}

TEST_F(EditorAids, PickingFindsWhatIsUppermostWithinItsOutline) {
    show(R"({"id": "floor", "components": {"Sprite": {"size": [4, 4]}}},
            {"id": "ball", "components": {"Sprite": {"size": [4, 4], "shape": "circle"}}},
            {"id": "sign", "components": {"Transform2D": {"position": [0, 3]},
                                          "Text": {"text": "a   b"}}},
            {"id": "spot", "components": {"Transform2D": {"position": [3, -3]}}})");
    draw();
    EXPECT_EQ(renderer->pick({40, 40}), entity("ball"));
    EXPECT_EQ(renderer->pick({22, 22}), entity("floor"));
    EXPECT_EQ(renderer->pick({40, 10}), entity("sign"));
    EXPECT_EQ(renderer->pick({70, 70}), Entity());

    world.destroy(entity("ball"));
    EXPECT_EQ(renderer->pick({40, 40}), entity("floor"));

    options.guides.markers = true;
    draw();
    EXPECT_EQ(renderer->pick({70, 70}), entity("spot"));
}

TEST_F(EditorAids, GuidesAreDrawnOnlyWhenAskedFor) {
    show(R"({"id": "box", "components": {"Sprite": {"size": [2, 2], "color": [0, 0, 0, 1]},
                                         "CircleCollider2D": {"radius": 2, "offset": [1, 0]}}})");
    draw();
    EXPECT_EQ(count('.'), side * side);

    options.guides = {.selection = {entity("box"), Entity()}};
    draw();
    EXPECT_THAT(lit_box(), ElementsAre(29, 29, 51, 51));

    options.guides = {.colliders = true};
    draw();
    EXPECT_THAT(lit_box(), ElementsAre(29, 19, 71, 61));

    options.guides = {.grid = true};
    draw();
    EXPECT_GT(brightness(40, 5), brightness(50, 5));
    EXPECT_GT(brightness(50, 5), brightness(55, 5));
}

} // namespace sprites_test
