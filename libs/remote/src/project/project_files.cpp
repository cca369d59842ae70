#include "project/project_files.hpp"

#include "project/rescue_copy.hpp"

#include <troupe/ecs/error.hpp>
#include <troupe/scene/files.hpp>
#include <troupe/script/scripts.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace troupe::remote {

namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_listed_files = 20'000;
constexpr std::size_t max_text_bytes = std::size_t{2} << 20U;

struct FileTemplate {
    std::string_view language;
    std::string_view extension;
    std::string_view text;
};

/// Each calls its class NewScript, if it has one.
constexpr FileTemplate file_templates[] = {
    {
        "Lua",
        ".lua",
#include "NewScript.lua.inc"
    },
    {
        "Luau",
        ".luau",
#include "NewScript.luau.inc"
    },
    {
        "JavaScript",
        ".js",
#include "NewScript.js.inc"
    },
    {
        "HTML",
        ".html",
#include "NewScript.html.inc"
    },
    {
        "Python",
        ".py",
#include "NewScript.py.inc"
    },
    {
        "C",
        ".c",
#include "NewScript.c.inc"
    },
    {
        "C++",
        ".cpp",
#include "NewScript.cpp.inc"
    },
    {
        "C#",
        ".cs",
#include "NewScript.cs.inc"
    },
    {
        "Java",
        ".java",
#include "NewScript.java.inc"
    },
    {
        "PHP",
        ".php",
#include "NewScript.php.inc"
    },
};

constexpr std::string_view empty_scene = R"({
  "format_version": 1,
  "id": NEW_ID,
  "entities": []
}
)";

bool is_hidden_name(const fs::path& name) {
    return name.string().starts_with('.');
}

/// Nobody edits what tools write.
bool is_generated(const fs::path& name, int depth) {
    return name == "node_modules" || name == "__pycache__" || (depth == 0 && name == "sdk") ||
           is_rescue_copy(name);
}

std::string version_of(std::string_view text) {
    return fmt::format("{:x}-{:x}", text.size(), std::hash<std::string_view>()(text));
}

std::string read_or_throw(const fs::path& file, const std::string& path) {
    try {
        return read_text(file, max_text_bytes);
    } catch (const Error& error) {
        throw Error(path + ": " + error.what());
    }
}

Value uri_of(const std::string& path, std::string_view kind) {
    const auto inside = [&](std::string_view folder, std::string_view end) {
        return path.substr(folder.size(), path.size() - folder.size() - end.size());
    };

    if (kind == "script") {
        return "script://" + path;
    }
    if (kind == "prefab" && path.starts_with("prefabs/")) {
        return "prefab://" + inside("prefabs/", ".prefab.json");
    }
    if (path.starts_with("assets/") && !path.ends_with(".asset.json")) {
        return "asset://" + inside("assets/", fs::path(path).extension().string());
    }
    return {};
}

std::string replacing(std::string_view text, std::string_view marker, std::string_view name) {
    std::string result(text);
    for (std::size_t at = 0; (at = result.find(marker, at)) != std::string::npos;
         at += name.size()) {
        result.replace(at, marker.size(), name);
    }
    return result;
}

std::string text_for_new(const fs::path& path) {
    const std::string name = path.stem().stem().string();
    if (const std::string_view kind = kind_of_file(path); kind == "scene" || kind == "prefab") {
        return replacing(empty_scene, "NEW_ID", json_quoted(fmt::format("{}://{}", kind, name)));
    }

    const auto* chosen =
        std::ranges::find(file_templates, path.extension().string(), &FileTemplate::extension);
    if (chosen == std::end(file_templates)) {
        throw Error("there is no template for " + json_quoted(path.filename().string()));
    }

    constexpr std::string_view word =
        "0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    const bool is_name = name == path.stem() && name.find_first_not_of(word) == std::string::npos &&
                         word.find(name.front()) > 9;
    if (!is_name && chosen->text.find("NewScript") != std::string_view::npos) {
        throw Error(fmt::format("a {} script's class is named after its file, so that name must be "
                                "letters, digits and underscores",
                                chosen->language));
    }
    return replacing(chosen->text, "NewScript", name);
}

} // namespace

std::string_view kind_of_file(const fs::path& file) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 22> endings{{
        {".scene.json", "scene"}, {".prefab.json", "prefab"}, {".project.json", "project"},
        {".png", "image"},        {".jpg", "image"},          {".jpeg", "image"},
        {".bmp", "image"},        {".tga", "image"},          {".gltf", "model"},
        {".glb", "model"},        {".wav", "sound"},          {".ogg", "sound"},
        {".mp3", "sound"},        {".flac", "sound"},         {".json", "text"},
        {".tmj", "text"},         {".tsj", "text"},           {".md", "text"},
        {".txt", "text"},         {".csv", "text"},           {".h", "text"},
        {".hpp", "text"},
    }};

    for (const auto& [ending, kind] : endings) {
        if (file.string().ends_with(ending)) {
            return kind;
        }
    }
    return is_script_file(file) ? "script" : "other";
}

std::vector<std::string> ProjectFiles::scan() {
    std::map<std::string, Stamp> found;
    std::error_code error;
    std::error_code ignored;
    std::size_t seen = 0;

    for (fs::recursive_directory_iterator entry(
             project_.root(), fs::directory_options::skip_permission_denied, error);
         !error && entry != fs::recursive_directory_iterator() && seen++ < max_listed_files;
         entry.increment(error)) {
        const fs::path name = entry->path().filename();
        const std::string path = entry->path().lexically_relative(project_.root()).generic_string();

        if (is_hidden_name(name) || is_generated(name, entry.depth())) {
            entry.disable_recursion_pending();
        } else if (entry->is_regular_file(ignored) &&
                   (!entry->is_symlink(ignored) || project_.resolve_path(path))) {
            found[path] = {entry->last_write_time(ignored), entry->file_size(ignored)};
        }
    }

    std::vector<std::pair<std::string, Stamp>> different;
    std::ranges::set_symmetric_difference(stamps_, found, std::back_inserter(different));
    stamps_ = std::move(found);

    std::vector<std::string> paths(different.size());
    std::ranges::transform(different, paths.begin(), [](const auto& file) { return file.first; });
    return paths;
}

Value ProjectFiles::list() const {
    Value::Array files;
    for (const auto& [path, stamp] : stamps_) {
        const std::string_view kind = kind_of_file(path);
        files.emplace_back(
            Value::Object{{"path", path}, {"kind", kind}, {"uri", uri_of(path, kind)}});
    }
    return files;
}

ResolvedFile ProjectFiles::resolve(const std::string& path) const {
    ResolvedFile found = project_.resolve_path(path);
    if (!found && found.status != ResolvedFile::Status::missing) {
        throw Error(found.problem);
    }

    // What a link leads to must pass as well as its name.
    const fs::path written = fs::path(path).lexically_normal();
    for (const fs::path& form :
         {written,
          weakly_canonical(project_.root() / written).lexically_relative(project_.root())}) {
        const std::string_view kind = kind_of_file(form);
        if (std::ranges::any_of(form, is_hidden_name) || kind == "other" || kind == "image" ||
            kind == "model" || kind == "sound") {
            throw Error(json_quoted(path) + " is hidden, or is not a script, JSON or plain text");
        }
    }

    found.file = project_.root() / written;
    return found;
}

fs::path ProjectFiles::locate(const std::string& path) const {
    const ResolvedFile found = resolve(path);
    if (!found) {
        throw Error(found.problem);
    }
    return found.file;
}

Value ProjectFiles::read(const std::string& path) const {
    const std::string text = read_or_throw(locate(path), path);
    return Value::Object{{"text", text}, {"version", version_of(text)}};
}

std::string ProjectFiles::write(const std::string& path, const std::string& text,
                                const std::string& version) {
    const fs::path file = locate(path);
    if (text.size() > max_text_bytes) {
        throw Error("the editor writes text files of at most 2 MiB");
    }
    if (version_of(read_or_throw(file, path)) != version) {
        throw Error(path + " has changed on disk since it was read, so it was not saved");
    }

    write_file_atomically(file, text);
    return version_of(text);
}

void ProjectFiles::create(const std::string& path) {
    const fs::path file = resolve(path).file;
    if (exists(symlink_status(file))) {
        throw Error(json_quoted(path) + " already exists");
    }

    const std::string text = text_for_new(file);
    create_directories(file.parent_path());
    write_file_atomically(file, text);
}

Value ProjectFiles::templates() {
    Value::Array all;
    for (const FileTemplate& each : file_templates) {
        all.emplace_back(Value::Object{{"language", each.language}, {"extension", each.extension}});
    }
    return all;
}

} // namespace troupe::remote
