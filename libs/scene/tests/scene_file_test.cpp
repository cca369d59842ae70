#include "json/text_encoding.hpp"
#include "project_folder.hpp"

#include <troupe/scene.hpp>
#include <troupe/space.hpp>

namespace scene_file_test {

namespace fs = std::filesystem;
using namespace troupe;
using namespace project_folder;
using testing::HasSubstr;
using testing::Not;

const std::string harbor = R"(// The harbor
{
  "id": "scene://main",
  "weather": "fog",
  "entities": [
    {
      "id": "crane", // tall
      "tags": ["metal"],
      "components": {
        "Transform3D": {
          "position": [1.50, 2e0, 0.1],
          "rotation": [0, 3.5, 0] /* past half a turn */
        },
        "Rust": {"amount": 3},
        "Script": {"module": "script://a.lua", "properties": {"lift": 2}, "note": "keep"}
      },
      "children": [
        {"id": "hook", "components": {"Camera2D": {"target": "crate"}}}
      ]
    },
    {"id": "crate", "components": {"Transform3D": {}, "Sprite": {"size": [2, 2], "glow": 1}}},
    {
      "id": "boat",
      "prefab": "prefab://boat",
      "overrides": {
        "hull.Sprite.sorting_order": 5,
        "mast": {"components": {"Sprite": {"flip_x": true}}}
      }
    }
  ]
}
)";

std::string replaced(std::string text, const std::string& from, const std::string& to) {
    return text.replace(text.find(from), from.size(), to);
}

class WritingBack : public ProjectFolder {
protected:
    WritingBack() {
        write("a.lua", "");
        write_boat(1);
        write(main_scene, harbor);
    }

    void write_boat(int sorting_order) {
        write_prefab("boat",
                     R"({"id": "hull", "components": {"Transform3D": {},
            "Sprite": {"size": [4, 1], "sorting_order": )" +
                         std::to_string(sorting_order) +
                         R"(}}, "children": [{"id": "mast", "components": {"Sprite": {}}}]})");
    }

    SceneFile file() { return SceneFile::open(root / main_scene, diagnostics).value(); }

    void reload() {
        load_start_scene(open(), diagnostics);
        diagnostics.throw_if_errors();
    }

    std::string save_world() {
        SceneFile scene = file();
        scene.update_from(world());
        scene.save();
        return read(main_scene);
    }

    /// All that a file can say about the entities.
    std::string state() {
        std::vector<Entity> all = world().query<IncludeDisabled>().entities();
        sort_by_stable_id(world(), all);

        std::string text;
        for (const Entity each : all) {
            const std::string id = stable_id(world(), each);
            Value components = components_of(world(), each);
            if (Value* transform = components.find("Transform3D")) {
                transform->erase("rotation");
            }
            if (Value* sprite = components.find("Sprite")) {
                sprite->erase("glow");
            }

            text += to_json(Value::Array{id, parent_of(id), world().name(each),
                                         world().enabled(each), components}) += '\n';
        }
        return text;
    }
};

TEST_F(WritingBack, AnUnchangedSceneChangesNoByte) {
    reload();
    world().step(1.0 / 60);

    EXPECT_EQ(save_world(), harbor);
}

TEST_F(WritingBack, WhatBelongsOnlyToPlayIsNeverWritten) {
    write(project_file, R"({"components": {"Seen": {"transient": true}}})");
    reload();

    add_tag(world(), entity("crate"), "only while playing");
    create_group(world(), "cargo");
    add_to_group(world(), "cargo", entity("crate"));
    destroy_after(world(), entity("crate"), 5);
    set_component(world(), entity("crate"), "Seen", {});
    world().spawn(Sprite{}, child_of(entity("crane")));

    EXPECT_EQ(save_world(), harbor);
}

TEST_F(WritingBack, OneChangeInTheWorldChangesOneLine) {
    struct Change {
        void (*make)(World&, Entity);
        std::string id, from, to;
    };
    const Change changes[] = {
        {[](World& in, Entity it) { in.get_mut<Transform3D>(it).position.y = 0.3F; }, "crane",
         "2e0", "0.3"},
        {[](World& in, Entity it) { in.get_mut<Transform3D>(it).scale.x = 2; }, "crane",
         R"("rotation")", "\"scale\": [2.0, 1.0, 1.0],\n          \"rotation\""},
        {[](World& in, Entity it) { remove_tag(in, it, "metal"); }, "crane", R"(["metal"])", "[]"},
        {[](World& in, Entity it) { in.get_mut<Script>(it).attachments[0].properties["lift"] = 9; },
         "crane", R"("lift": 2)", R"("lift": 9)"},
        {[](World& in, Entity it) { in.get_mut<Script>(it).attachments[0].enabled = false; },
         "crane", R"("keep")", R"("keep", "enabled": false)"},
        {[](World& in, Entity it) { in.set_enabled(it, false); }, "hook", R"("crate"}})",
         R"("crate"}}, "enabled": false)"},
        {[](World& in, Entity it) { in.set(it, PointLight{.range = 3}); }, "crate", "1}}",
         R"(1}, "PointLight": {"range": 3.0}})"},
        {[](World& in, Entity it) { in.remove<Camera2D>(it); }, "hook",
         R"("Camera2D": {"target": "crate"})", ""},
        {[](World& in, Entity it) { reparent(in, it, resolve_entity(in, "boat/hull")); }, "crate",
         R"("Transform3D": {})", R"("Transform3D": {"parent": "boat/hull"})"},
        {[](World& in, Entity it) { in.get_mut<Sprite>(it).sorting_order = 6; }, "boat/hull", ": 5",
         ": 6"},
        {[](World& in, Entity it) { in.get_mut<Sprite>(it).flip_y = true; }, "boat/mast", "true",
         R"(true, "flip_y": true)"},
        {[](World& in, Entity it) { in.get_mut<Sprite>(it).size.x = 8; }, "boat/hull", R"("mast")",
         "\"hull.Sprite.size\": [8.0, 1.0],\n        \"mast\""},
        {[](World& in, Entity it) { in.destroy(it); }, "boat/mast",
         R"({"components": {"Sprite": {"flip_x": true}}})", "null"},
    };

    for (const auto& [make, id, from, to] : changes) {
        write(main_scene, harbor);
        reload();
        make(world(), entity(id));
        EXPECT_EQ(save_world(), replaced(harbor, from, to));
    }
}

TEST_F(WritingBack, ARotationIsWrittenAsAnglesThatGiveItBack) {
    reload();
    world().get_mut<Transform3D>(entity("crane")).rotation = from_euler({0.5F, -0.25F, 2});
    const std::string hook = position_of("hook");
    const glm::vec3 axis = world_pose(world(), entity("hook")).x_axis;

    const std::string saved = save_world();
    EXPECT_EQ(save_world(), saved);

    reload();
    for (int part = 0; part < 3; ++part) {
        EXPECT_NEAR(world_pose(world(), entity("hook")).x_axis[part], axis[part], 1e-5);
    }
    EXPECT_EQ(position_of("hook"), hook);
}

TEST_F(WritingBack, ADestroyedEntityLeavesTheFileWithTheReferencesToIt) {
    reload();
    world().destroy(entity("crate"));

    EXPECT_THAT(save_world(), Not(HasSubstr("crate")));
}

TEST_F(WritingBack, AnOverrideStaysWhenThePrefabComesToAgreeWithItAndThenChangesAgain) {
    write_boat(5);
    reload();
    world().set_name(entity("crate"), "Crate");
    save_world();

    write_boat(7);
    reload();
    EXPECT_EQ(json_of("boat/hull", "Sprite.sorting_order"), "5");
}

TEST_F(WritingBack, RevertingShowsThePrefabsValueAgain) {
    SceneFile scene = file();
    scene.revert("boat/hull", "Sprite");
    scene.revert("boat/mast", "Sprite.flip_x");
    scene.save();

    reload();
    EXPECT_EQ(json_of("boat/hull", "Sprite.sorting_order"), "1");
    EXPECT_EQ(json_of("boat/mast", "Sprite.flip_x"), "false");
}

TEST_F(WritingBack, TheEncodingAndLineEndsAreKept) {
    const TextFormat format{TextEncoding::utf16_big_endian, true};
    const std::string text = "{\"entities\": [{\r\n\t\"id\": \"門\",\r\n},]}";
    write(main_scene, detail::encode(text, format));

    SceneFile scene = file();
    scene.set("門", "name", "Gate");
    scene.save();

    EXPECT_EQ(read(main_scene),
              detail::encode(replaced(text, "},]", "\t\"name\": \"Gate\",\r\n},]"), format));
}

TEST_F(WritingBack, EntitiesAreAddedAndRemovedInTheStyleOfTheirNeighbours) {
    const std::string text = "{\"entities\": [\n  {\"id\": \"a\"} // first\n]}";
    write(main_scene, text);
    SceneFile scene = file();

    scene.add_entity(parse_value(R"({"id": "b"})"));
    scene.add_entity(parse_value(R"({"id": "c"})"), "b");
    EXPECT_EQ(scene.text(), "{\"entities\": [\n  {\"id\": \"a\"}, // first\n"
                            "  {\"id\": \"b\", \"children\": [{\"id\": \"c\"}]}\n]}");

    scene.remove_entity("b");
    EXPECT_FALSE(scene.is_modified()) << scene.text();
}

TEST_F(WritingBack, AnEntityMovesBesideAnotherAndCommentsStayWithTheirs) {
    write(main_scene, R"({"entities": [
  // the first
  {"id": "a", "children": [{"id": "x"}, {"id": "y"}]},
  {"id": "b"}, // the second
  {"id": "c"}
]})");
    SceneFile scene = file();

    scene.move_before("c", "a");
    scene.move_after("x", "y");
    EXPECT_EQ(scene.text(), R"({"entities": [
  {"id": "c"},
  // the first
  {"id": "a", "children": [{"id": "y"}, {"id": "x"}]},
  {"id": "b"} // the second
]})");

    scene.move_before("c", "x");
    EXPECT_THAT(scene.text(), HasSubstr(R"([{"id": "y"}, {"id": "c"}, {"id": "x"}])"));
    EXPECT_THAT(failure_of([&] { scene.move_after("a", "x"); }), HasSubstr("nested in it"));
}

TEST_F(WritingBack, AnEditThatCannotBeMadeSaysWhyAndChangesNothing) {
    SceneFile scene = file();

    EXPECT_THAT(failure_of([&] { scene.update_from(world()); }), HasSubstr("is not loaded"));
    EXPECT_THAT(failure_of([&] { scene.set("ghost", "name", "x"); }), HasSubstr("no entity"));
    EXPECT_THAT(failure_of([&] { scene.set("crane", "tags.1", "x"); }), HasSubstr("0 to 0"));
    EXPECT_THAT(failure_of([&] { scene.set("crate", "Sprite.size.0", NAN); }), HasSubstr("finite"));
    EXPECT_THAT(failure_of([&] { scene.add_entity(parse_value(R"({"id": "hook"})")); }),
                HasSubstr("already has the id"));

    reload();
    reparent(world(), entity("crate"), world().spawn(Transform3D{}));
    EXPECT_THAT(failure_of([&] { scene.update_from(world()); }), HasSubstr("no scene declares it"));
    EXPECT_FALSE(scene.is_modified());
}

TEST_F(WritingBack, AFileThatChangedOnDiskIsNotOverwritten) {
    SceneFile scene = file();
    scene.set("crate", "name", "Mine");
    write(main_scene, harbor + "// theirs");

    EXPECT_THAT(failure_of([&] { scene.save(); }), HasSubstr("has changed on disk"));
    EXPECT_EQ(read(main_scene), harbor + "// theirs");
}

TEST_F(WritingBack, WhateverIsDoneToTheWorldLoadsBackTheSame) {
    for (std::uint64_t seed = 1; seed <= 12; ++seed) {
        Random random(seed);
        write(main_scene, harbor);
        reload();
        const std::size_t warnings = diagnostics.warning_count();

        for (int round = 0; round < 12 && world().size() != 0; ++round) {
            std::vector<Entity> all = world().query<IncludeDisabled>().entities();
            const Entity one = all[random() % all.size()];
            const Entity other = all[random() % all.size()];
            const auto number = static_cast<float>(random() % 100) / 7;

            switch (random() % 12) {
            case 0:
                world().destroy(one);
                break;
            case 1:
            case 2:
                world().remove<Sprite>(one);
                break;
            case 3:
            case 4:
                world().set(one, Sprite{.pivot = {number, 0}});
                break;
            case 5:
                world().set(one, Camera2D{.target = other});
                break;
            case 6:
                world().set_name(one, number < 5 ? "" : "\"門\"\n");
                break;
            case 7:
                world().set_enabled(one, number < 7);
                break;
            case 8:
                world().get_mut<Transform3D>(one).position.z = number;
                break;
            default:
                world().try_set_parent(one, other);
            }

            const std::string before = state();
            const std::string text = save_world();
            reload();
            ASSERT_EQ(state(), before) << "seed " << seed << ":\n" << text;
            ASSERT_LE(diagnostics.warning_count(), warnings) << diagnostics.to_text() << text;
        }
    }
}

TEST_F(WritingBack, AFileIsReplacedThroughItsLinkWithItsPermissionsAndNoDraftLeft) {
    const auto permissions = fs::perms::owner_read | fs::perms::owner_write;
    write("real/data", "old");
    fs::permissions(root / "real/data", permissions);
    fs::create_symlink(root / "real/data", root / "link");
    write_file_atomically(root / "link", "new");

    EXPECT_EQ(read("real/data"), "new");
    EXPECT_EQ(fs::status(root / "real/data").permissions(), permissions);
    EXPECT_EQ(std::distance(fs::directory_iterator(root / "real"), {}), 1);
    EXPECT_THAT(failure_of([&] { write_file_atomically(root / "absent/data", ""); }),
                HasSubstr("absent/data: No such file"));
}

} // namespace scene_file_test
