#include <troupe/runtime/sdk.hpp>
#include <troupe/scene/schema.hpp>
#include <troupe/script/scripts.hpp>
#include <troupe/script/service_reference.hpp>

namespace troupe {

std::vector<GeneratedFile> generate_sdk(World& world) {
    std::vector<GeneratedFile> files = lua_annotations(world);
    for (GeneratedFile& file : files) {
        file.path.insert(0, "lua/");
    }

    files.push_back({"scene.schema.json", scene_schema(world)});
    files.push_back({"services.md", "# Services\n" + service_reference(service_table(world))});
    return files;
}

} // namespace troupe
