#include "project_folder.hpp"

#include <troupe/scene/checking.hpp>
#include <troupe/scene/component_data.hpp>
#include <troupe/scene/identity.hpp>
#include <troupe/space/pose.hpp>

#include <algorithm>
#include <cmath>
#include <sstream>

namespace project_folder {

namespace fs = std::filesystem;
using namespace troupe;

std::string Mistake::text() const {
    return std::string(marked_text).erase(marked_text.find('^'), 1);
}

std::vector<std::string> lines_of(const Diagnostics& diagnostics) {
    std::vector<std::string> lines;
    for (const auto& [severity, at, message, hint] : diagnostics.sorted()) {
        std::ostringstream line;
        line << fs::path(at.file).filename().string() << ':' << at.line << ':' << at.column
             << (severity == Severity::error ? ": error: " : ": warning: ") << message
             << (hint.empty() ? "" : " (" + hint + ")");
        lines.push_back(line.str());
    }
    return lines;
}

void expect_only(const Mistake& mistake, const std::vector<std::string>& reported) {
    const std::string before = mistake.marked_text.substr(0, mistake.marked_text.find('^'));
    const std::string place = ':' + std::to_string(std::ranges::count(before, '\n') + 1) + ':' +
                              std::to_string(before.size() - before.rfind('\n')) + ": ";

    EXPECT_THAT(reported, testing::ElementsAre(testing::AllOf(testing::HasSubstr(place),
                                                              testing::HasSubstr(mistake.words))))
        << mistake.marked_text;
}

void ProjectFolder::write_prefab(const std::string& name, const std::string& entities) const {
    write("prefabs/" + name + ".prefab.json", R"({"entities": [)" + entities + "]}");
}

void ProjectFolder::write_scene(const std::string& name, const std::string& entities) const {
    write("scenes/" + name + ".scene.json",
          R"({"id": "scene://)" + name + R"(", "entities": [)" + entities + "]}");
}

World& ProjectFolder::open(const std::string& path) {
    diagnostics = {};
    Project project = Project::open(root / path, diagnostics).value_or(Project(root));

    world_ = std::make_unique<World>(
        WorldOptions{.max_entities = project.settings().simulation.max_entities});
    world_->set_error_handler([](const Error& error) { ADD_FAILURE() << error.what(); });
    install_scene(*world_, std::move(project), diagnostics);
    return *world_;
}

void ProjectFolder::load(const std::string& entities) {
    write_scene("main", entities);
    const std::optional<LoadedEntities> result = load_start_scene(open(), diagnostics);
    diagnostics.throw_if_errors();
    loaded = result.value();
}

std::vector<std::string> ProjectFolder::check(const std::string& path) {
    World& opened = open(path);
    check_project(opened, diagnostics);
    return reported();
}

Entity ProjectFolder::entity(std::string_view id) {
    return resolve_entity(world(), id);
}

std::string ProjectFolder::ids(const std::vector<Entity>& entities) {
    std::string text;
    for (const Entity each : entities) {
        text += (text.empty() ? "" : " ") + stable_id(world(), each);
    }
    return text;
}

std::string ProjectFolder::ids() {
    std::vector<Entity> all = world().query<IncludeDisabled>().entities();
    sort_by_stable_id(world(), all);
    return ids(all);
}

std::string ProjectFolder::parent_of(std::string_view id) {
    const Entity parent = world().parent(entity(id));
    return parent ? stable_id(world(), parent) : "";
}

std::string ProjectFolder::position_of(std::string_view id) {
    const glm::vec3 position = world_position(world(), entity(id));
    const auto rounded = [](float part) { return (std::round(part * 1000.0) / 1000) + 0.0; };

    std::ostringstream text;
    text << rounded(position.x) << ' ' << rounded(position.y) << ' ' << rounded(position.z);
    return text.str();
}

std::string ProjectFolder::json_of(std::string_view id, std::string_view path) {
    const std::size_t dot = path.find('.');
    const Value components = components_of(world(), entity(id));

    const Value* found = components.find(path.substr(0, dot));
    if (found != nullptr && dot != std::string_view::npos) {
        found = found->find(path.substr(dot + 1));
    }
    return found != nullptr ? to_json(*found) : "absent";
}

Value parse_value(const std::string& json) {
    Diagnostics diagnostics;
    const auto document = JsonDocument::parse(json, "a test's JSON", diagnostics);
    diagnostics.throw_if_errors();
    return to_value(document->root());
}

std::string failure_of(FunctionRef<void()> action) {
    try {
        action();
    } catch (const Error& error) {
        return error.what();
    }
    return {};
}

} // namespace project_folder
