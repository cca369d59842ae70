// Opening a project, and turning URIs into files.
//
// Every URI ends in `resolve_path`, the one place that decides whether a file is inside the
// project. It checks the path as written and again with links resolved.
#include "json/expect.hpp"
#include "project/project_settings.hpp"

#include <troupe/scene/project.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <fstream>

namespace troupe {

namespace fs = std::filesystem;

struct Project::Listings {
    std::optional<std::vector<SceneListing>> scenes;
    std::optional<std::map<std::string, std::string, std::less<>>> asset_paths;
};

namespace {

using Status = ResolvedFile::Status;

constexpr std::string_view scene_suffix = ".scene.json";
constexpr std::string_view prefab_suffix = ".prefab.json";
constexpr std::string_view manifest_suffix = ".asset.json";
constexpr std::string_view default_main_scene = "scenes/main.scene.json";

bool is_file(const fs::path& path) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored);
}

fs::path without_links(const fs::path& path) {
    std::error_code error;
    const fs::path absolute = fs::absolute(path, error);
    const fs::path resolved = fs::weakly_canonical(absolute, error);
    return error ? absolute.lexically_normal() : resolved;
}

fs::path project_file_in(const fs::path& folder) {
    for (const char* name : {"troupe.project.json", "demi.project.json"}) {
        if (is_file(folder / name)) {
            return folder / name;
        }
    }
    return {};
}

fs::path nearest_project_file(fs::path folder) {
    while (project_file_in(folder).empty() && folder.has_relative_path()) {
        folder = folder.parent_path();
    }
    return project_file_in(folder);
}

/// Sorted paths from the root. Skips hidden files, which editors and macOS leave beside real ones.
template <class Iterator = fs::recursive_directory_iterator>
std::vector<std::string> files_in(const fs::path& root, const fs::path& folder,
                                  std::string_view suffix = {}) {
    std::vector<std::string> paths;
    std::error_code error;
    for (Iterator entry(root / folder, fs::directory_options::skip_permission_denied, error);
         !error && entry != Iterator(); entry.increment(error)) {
        const std::string name = entry->path().filename().string();
        if (name.ends_with(suffix) && !name.starts_with('.') && is_file(entry->path())) {
            paths.push_back(entry->path().lexically_relative(root).generic_string());
        }
    }

    std::ranges::sort(paths);
    return paths;
}

/// The files in the same folder as `path`, if that is inside the project.
std::vector<std::string> neighbours_of(const fs::path& root, std::string_view path) {
    const fs::path folder = fs::path(path).lexically_normal().parent_path();
    const fs::path resolved = without_links(root / folder).lexically_relative(root);
    if (resolved.empty() || *resolved.begin() == "..") {
        return {};
    }
    return files_in<fs::directory_iterator>(root, folder);
}

std::string suggest_among(std::string_view name, const std::vector<std::string>& known) {
    return did_you_mean(name, std::vector<std::string_view>(known.begin(), known.end()));
}

/// Restates a failure to find a path as a failure to find the URI that led to it.
ResolvedFile for_uri(ResolvedFile resolution, std::string_view uri) {
    if (!resolution) {
        resolution.problem =
            fmt::format("cannot find {}: {}", json_quoted(uri), resolution.problem);
    }
    return resolution;
}

/// As much of a scene file as holds its id. That nearly always comes before the entities, so
/// finding one scene need not cost parsing them all.
std::shared_ptr<const JsonDocument> read_scene_header(const fs::path& file) {
    std::string head(is_file(file) ? 4096 : 0, ' ');
    if (!head.empty()) {
        std::ifstream(file, std::ios::binary).read(head.data(), std::ssize(head));
    }

    // What is left parses only if the word was a key of the outermost object.
    Diagnostics left_to_the_load;
    head.resize(std::min(head.find(R"("entities")"), head.size()));
    auto header =
        JsonDocument::parse(head + "\n\"entities\": []}", display_name(file), left_to_the_load);
    return header && header->root()["id"] ? header : JsonDocument::read(file, left_to_the_load);
}

void report_unresolved(const ResolvedFile& resolution, JsonValue at, Diagnostics& diagnostics) {
    if (!resolution) {
        diagnostics.error(at.position(), resolution.problem, resolution.hint);
    }
}

} // namespace

Project::Project(const fs::path& root)
    : root_(without_links(root)), listings_(std::make_shared<Listings>()) {}

std::optional<Project> Project::open(const fs::path& path, Diagnostics& diagnostics) {
    std::error_code ignored;
    const bool is_folder = fs::is_directory(path, ignored);
    if (!is_folder && !fs::exists(path, ignored)) {
        diagnostics.file_error(path, "there is no such file or folder");
        return std::nullopt;
    }

    const fs::path folder = without_links(is_folder ? path : fs::absolute(path).parent_path());
    fs::path project_file;
    fs::path opened_file;
    if (is_folder) {
        project_file = project_file_in(folder);
    } else if (path.filename().string().ends_with(".project.json")) {
        project_file = folder / path.filename();
    } else {
        opened_file = folder / path.filename();
        project_file = nearest_project_file(folder);
    }

    if (is_folder && project_file.empty()) {
        diagnostics.file_error(path, "this folder has no troupe.project.json or demi.project.json",
                               "name a project's folder, or a scene file");
        return std::nullopt;
    }

    Project project(project_file.empty() ? folder : project_file.parent_path());
    project.opened_file_ = std::move(opened_file);
    if (!project_file.empty()) {
        project.document_ = JsonDocument::read(project_file, diagnostics);
        if (!project.document_ || !detail::check_format_version(project.json(), diagnostics)) {
            return std::nullopt;
        }
        project.settings_ = detail::read_project_settings(project.json(), diagnostics);
    }
    return project;
}

ResolvedFile Project::resolve_path(std::string_view path) const {
    if (path.empty() || path.find_first_of(std::string_view("\\\0", 2)) != std::string_view::npos) {
        return {Status::malformed,
                {},
                fmt::format("{} is not a path", json_quoted(path)),
                "separate folders with /"};
    }

    const auto leaves = [](const fs::path& relative) {
        return relative.empty() || relative.has_root_path() || *relative.begin() == "..";
    };
    const fs::path written = fs::path(path).lexically_normal();
    if (leaves(written) || leaves(without_links(root_ / written).lexically_relative(root_))) {
        return {Status::outside_project,
                {},
                fmt::format("{} leads outside the project folder", json_quoted(path)),
                leaves(written) ? "move the file into the project"
                                : "it goes through a link; move the file into the project"};
    }

    if (!is_file(root_ / written)) {
        return {Status::missing, {}, fmt::format("there is no file {}", json_quoted(path))};
    }
    return {Status::found, root_ / written};
}

ResolvedFile Project::resolve(std::string_view uri) const {
    const std::size_t separator = uri.find("://");
    const std::string_view scheme = separator == uri.npos ? "" : uri.substr(0, separator);
    const std::string_view path = separator == uri.npos ? uri : uri.substr(separator + 3);

    if (scheme == "scene") {
        return resolve_scene(uri);
    }
    if (scheme == "asset") {
        return resolve_asset(uri);
    }

    if (scheme == "prefab") {
        ResolvedFile found = resolve_path(fmt::format("prefabs/{}{}", path, prefab_suffix));
        if (found.status == Status::missing) {
            found.hint = suggest_among(uri, prefabs());
        }
        return for_uri(std::move(found), uri);
    }

    if (scheme == "script") {
        ResolvedFile found = resolve_path(path);
        if (found.status == Status::missing) {
            const std::string in_scripts = fmt::format("scripts/{}", path);
            found.hint = resolve_path(in_scripts) ? suggest_among(in_scripts, {in_scripts})
                                                  : suggest_among(path, neighbours_of(root_, path));
        }
        return for_uri(std::move(found), uri);
    }

    return {Status::malformed,
            {},
            fmt::format("{} is not a URI", json_quoted(uri)),
            "a URI starts with scene://, prefab://, script:// or asset://"};
}

ResolvedFile Project::resolve_script(std::string_view uri_or_name) const {
    if (uri_or_name.starts_with("script://")) {
        return resolve(uri_or_name);
    }

    std::string path(uri_or_name);
    std::ranges::replace(path, '.', '/');

    ResolvedFile found = resolve_path("scripts/" + path + ".lua");
    if (found.status == Status::missing) {
        for (const std::string& other :
             {path + ".lua", "scripts/" + path + ".luau", path + ".luau"}) {
            if (ResolvedFile elsewhere = resolve_path(other)) {
                return elsewhere;
            }
        }
    }
    return for_uri(std::move(found), uri_or_name);
}

ResolvedFile Project::resolve_scene(std::string_view uri) const {
    for (const JsonValue entry : json()["scenes"].elements()) {
        if (entry["id"].string() == uri) {
            return for_uri(resolve_path(entry["path"].string()), uri);
        }
    }

    std::vector<std::string> ids;
    const SceneListing* unreadable = nullptr;
    for (const SceneListing& scene : scenes()) {
        if (scene.id == uri) {
            return {Status::found, scene.file};
        }
        ids.push_back(scene.id);
        unreadable = scene.id.empty() ? &scene : unreadable;
    }

    std::string hint = suggest_among(uri, ids);
    if (unreadable != nullptr) {
        Diagnostics faults;
        JsonDocument::read(unreadable->file, faults);
        if (faults.has_errors()) {
            const Diagnostic fault = faults.sorted().front();
            hint = fmt::format("it may be in a file that cannot be read: {}:{}:{}: {}",
                               fault.location.file, fault.location.line, fault.location.column,
                               fault.message);
        } else if (hint.empty()) {
            hint = fmt::format("{} has no \"id\"", display_name(unreadable->file));
        }
    }
    return {Status::missing, {}, fmt::format("no scene has the id {}", json_quoted(uri)), hint};
}

ResolvedFile Project::resolve_asset(std::string_view uri) const {
    if (!listings_->asset_paths) {
        Diagnostics ignored;
        list_assets(ignored);
    }
    if (const auto listed = listings_->asset_paths->find(uri);
        listed != listings_->asset_paths->end()) {
        return for_uri(resolve_path(listed->second), uri);
    }

    const std::string path = fmt::format("assets/{}", uri.substr(uri.find("://") + 3));
    ResolvedFile found = resolve_path(path);
    if (found.status != Status::missing) {
        return for_uri(std::move(found), uri);
    }

    const std::string stem = fs::path(path).lexically_normal().generic_string() + '.';
    std::vector<std::string> known;
    for (const std::string& neighbour : neighbours_of(root_, path)) {
        if (neighbour.ends_with(manifest_suffix) || !neighbour.starts_with("assets/")) {
            continue;
        }
        if (neighbour.starts_with(stem)) {
            return for_uri(resolve_path(neighbour), uri);
        }

        const fs::path name = fs::path(neighbour).lexically_relative("assets").replace_extension();
        known.push_back("asset://" + name.generic_string());
    }

    found.problem = fmt::format("no manifest has that id, and there is no file {}*", stem);
    found.hint = suggest_among(uri, known);
    return for_uri(std::move(found), uri);
}

ResolvedFile Project::start_scene() const {
    if (!opened_file_.empty()) {
        return {Status::found, opened_file_};
    }
    if (const JsonValue main_scene = json()["main_scene"]; main_scene.is_string()) {
        return resolve_scene(main_scene.string());
    }

    ResolvedFile found = resolve_path(default_main_scene);
    if (found.status == Status::missing) {
        found.hint = "add that file, or set \"main_scene\" in the project";
    }
    return found;
}

const std::vector<SceneListing>& Project::scenes() const {
    if (!listings_->scenes) {
        Diagnostics ignored;
        list_scenes(ignored);
    }
    return *listings_->scenes;
}

std::vector<std::string> Project::prefabs() const {
    constexpr std::size_t skipped = std::string_view("prefabs/").size();

    std::vector<std::string> uris;
    for (const std::string& path : files_in(root_, "prefabs", prefab_suffix)) {
        uris.push_back("prefab://" +
                       path.substr(skipped, path.size() - skipped - prefab_suffix.size()));
    }
    return uris;
}

void Project::check_listings(Diagnostics& diagnostics) const {
    list_scenes(diagnostics);
    list_assets(diagnostics);
}

void Project::list_scenes(Diagnostics& diagnostics) const {
    std::vector<SceneListing> scenes;
    const auto add = [&](JsonValue id, const fs::path& file) {
        const auto twin = std::ranges::find(scenes, id.string(), &SceneListing::id);
        if (!id.string().empty() && twin != scenes.end()) {
            diagnostics.error(id.position(),
                              fmt::format("two scenes have the id {}", json_quoted(id.string())),
                              fmt::format("the other is {}", display_name(twin->file)));
        }
        scenes.push_back({std::string(id.string()), file});
    };
    const auto discover = [&](const fs::path& file) {
        if (std::ranges::find(scenes, file, &SceneListing::file) == scenes.end()) {
            const auto document = read_scene_header(file);
            add(document ? document->root()["id"] : JsonValue(), file);
        }
    };

    for (const JsonValue entry : json()["scenes"].elements()) {
        if (entry["path"].is_string()) {
            const ResolvedFile found = resolve_path(entry["path"].string());
            report_unresolved(found, entry["path"], diagnostics);
            if (found) {
                add(entry["id"], found.file);
            }
        }
    }

    if (opened_file_.string().ends_with(scene_suffix)) {
        discover(opened_file_);
    }

    std::vector<std::string> paths;
    if (json()["scenes"].size() == 0) {
        paths = files_in(root_, "scenes", scene_suffix);
    }
    if (!document_) {
        std::ranges::move(files_in<fs::directory_iterator>(root_, {}, scene_suffix),
                          std::back_inserter(paths));
    }
    for (const std::string& path : paths) {
        if (const ResolvedFile found = resolve_path(path)) {
            discover(found.file);
        } else {
            diagnostics.file_error(root_ / path, found.problem, found.hint);
        }
    }

    listings_->scenes = std::move(scenes);
}

void Project::list_assets(Diagnostics& diagnostics) const {
    auto& asset_paths = listings_->asset_paths.emplace();

    for (const std::string& path : files_in(root_, "assets", manifest_suffix)) {
        const ResolvedFile found = resolve_path(path);
        if (!found) {
            diagnostics.file_error(root_ / path, found.problem, found.hint);
            continue;
        }

        const auto document = JsonDocument::read(found.file, diagnostics);
        const JsonValue manifest = document ? document->root() : JsonValue();
        if (!detail::expect(manifest, JsonKind::object, "an asset manifest", diagnostics) ||
            !detail::check_format_version(manifest, diagnostics)) {
            continue;
        }

        const JsonValue id = detail::required_string(manifest, "id", "the manifest", diagnostics);
        const JsonValue source =
            detail::required_string(manifest, "source", "the manifest", diagnostics);
        if (!id || !source) {
            continue;
        }

        const std::string target =
            (fs::path(path).parent_path() / source.string()).generic_string();
        if (!asset_paths.emplace(id.string(), target).second) {
            diagnostics.error(id.position(), fmt::format("two manifests have the id {}",
                                                         json_quoted(id.string())));
        }

        if (const ResolvedFile file = resolve_path(target); file.status == Status::missing) {
            diagnostics.warning(source.position(), file.problem);
        } else {
            report_unresolved(file, source, diagnostics);
        }
    }
}

} // namespace troupe
