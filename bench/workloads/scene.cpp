// Loading a scene should cost little more than parsing its file, which no loader can avoid.

#if __has_include(<troupe/scene/loading.hpp>)

#include "harness/suite.hpp"
#include "scratch_folder.hpp"

#include <troupe/scene/drawing_components.hpp>
#include <troupe/scene/loading.hpp>
#include <troupe/space/transform.hpp>

#include <fmt/core.h>
#include <simdjson.h>

namespace troupe::bench::scene {

constexpr const char* baseline = "simdjson";
constexpr std::size_t family_size = 4;

/// A level of props, one entity a line. Each has an id, a name, a transform and a mesh, and each
/// root has a tag and three children.
std::string level_of(std::size_t size) {
    Random random(1);
    const auto below = [&](std::uint64_t most) {
        return static_cast<double>(random() % (most * 100)) / 100;
    };

    std::string text = R"({"format_version": 1, "id": "scene://level", "entities": [)";
    for (std::size_t number = 0; number < size; ++number) {
        const std::array position = {below(1000), below(10), below(1000)};
        const double turn = below(6);
        const std::array color = {below(1), below(1), below(1)};

        text += fmt::format("\n"
                            R"({{"id": "prop_{0}", "name": "Prop {0}", "components": {{)"
                            R"("Transform3D": {{"position": [{1}, {2}, {3}], )"
                            R"("rotation": [0, {4}, 0], "scale": [1, 1, 1]}}, )"
                            R"("MeshRenderer": {{"shape": "cube", "color": [{5}, {6}, {7}, 1]}}}})",
                            number, position[0], position[1], position[2], turn, color[0], color[1],
                            color[2]);

        const bool is_root = number % family_size == 0;
        const bool is_last = number + 1 == size;
        text += is_root ? R"(, "tags": ["prop"], "children": [)" : "}";
        if (is_last || (number + 1) % family_size == 0) {
            text += "]}";
        }
        if (!is_last && !is_root) {
            text += ',';
        }
    }
    return text + "]}\n";
}

/// Both contestants read the file from the system's cache.
class Level : public Trial {
protected:
    explicit Level(std::size_t size) { folder_.write(file(), level_of(size)); }

    std::filesystem::path file() const { return folder_.path() / "level.scene.json"; }

private:
    test_support::ScratchFolder folder_;
};

/// From the file to live, checked and indexed entities, in a new world each time.
class Load final : public Level {
public:
    explicit Load(std::size_t size) : Level(size) {}

    void prepare() override { install_scene(world_.emplace()); }

    void run() override {
        Diagnostics diagnostics;
        load_scene_file(*world_, file(), diagnostics);
        diagnostics.throw_if_errors();
    }

    std::optional<double> checksum() override {
        double sum = 0;
        world_->query<const Transform3D, const MeshRenderer>().each(
            [&](const Transform3D& transform, const MeshRenderer& mesh) {
                sum += transform.position.x * mesh.color.b;
            });
        return sum;
    }

private:
    std::optional<World> world_;
};

/// To a DOM, with a parser that keeps its buffers from run to run.
class Parse final : public Level {
public:
    explicit Parse(std::size_t size) : Level(size) {}

    void run() override { document_ = parser_.load(file().string()); }

    std::optional<double> checksum() override { return sum_of(document_["entities"]); }

private:
    static double sum_of(simdjson::dom::array entities) {
        double sum = 0;
        for (const simdjson::dom::element entity : entities) {
            sum += entity.at_pointer("/components/Transform3D/position/0").get_double().value() *
                   entity.at_pointer("/components/MeshRenderer/color/2").get_double().value();

            if (simdjson::dom::array children;
                entity["children"].get(children) == simdjson::SUCCESS) {
                sum += sum_of(children);
            }
        }
        return sum;
    }

    simdjson::dom::parser parser_;
    simdjson::dom::element document_;
};

const Registration registration([](Suite& suite) {
    suite.add({.name = "scene-load",
               .summary = "Load a scene file of named meshes, in families of four",
               .target = within(6, baseline),
               .sizes = {100'000}});
    suite.enter<Load>("scene-load", troupe_itself);
    suite.enter<Parse>("scene-load", baseline);
});

} // namespace troupe::bench::scene

#endif
