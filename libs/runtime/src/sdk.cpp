#include <troupe/runtime/sdk.hpp>
#include <troupe/scene/schema.hpp>
#include <troupe/script/language_sdk.hpp>
#include <troupe/script/scripts.hpp>

namespace troupe {

std::vector<GeneratedFile> generate_sdk(World& world) {
    std::vector<GeneratedFile> files;
    for (const std::string_view language : language_sdk_names()) {
        for (GeneratedFile& file : language_sdk(world, language)) {
            files.push_back({std::string(language) + "/" + file.path, std::move(file.text)});
        }
    }

    files.push_back({"scene.schema.json", scene_schema(world)});
    files.push_back({"services.md", "# Services\n" + service_reference(service_table(world))});
    return files;
}

} // namespace troupe
