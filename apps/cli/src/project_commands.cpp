// `troupe new` and `troupe sdk`: the commands that write into a project.

#include "commands.hpp"
#include "console.hpp"

#include <troupe/runtime/runtime.hpp>
#include <troupe/runtime/sdk.hpp>
#include <troupe/scene/files.hpp>
#include <troupe/scene/loading.hpp>

#include <algorithm>
#include <cctype>
#include <set>

namespace troupe::cli {
namespace {

namespace fs = std::filesystem;

struct TemplateFile {
    std::string_view path;
    std::string_view text;
};

constexpr TemplateFile template_files[] = {
#include "template_files.inc"
};

/// What the template's project file calls itself.
constexpr std::string_view template_name = R"("Untitled")";

/// These point editors at the generated files. They are the user's to change once they exist.
constexpr TemplateFile editor_settings[] = {
    {".luarc.json", R"({
  "runtime.version": "Lua 5.4",
  "runtime.path": ["scripts/?.lua", "?.lua"],
  "workspace.library": ["sdk/lua"],
  "diagnostics.disable": ["lowercase-global"]
}
)"},
    {".vscode/settings.json", R"({
  "files.associations": {
    "*.project.json": "jsonc",
    "*.scene.json": "jsonc",
    "*.prefab.json": "jsonc"
  },
  "C_Cpp.default.includePath": ["sdk/cpp"],
  "C_Cpp.default.cppStandard": "c++20",
  "luau-lsp.platform.type": "standard",
  "luau-lsp.types.definitionFiles": ["sdk/luau/troupe.d.luau"],
  "java.project.sourcePaths": ["scripts", "sdk/java"],
  "json.schemas": [
    {"fileMatch": ["*.scene.json", "*.prefab.json"], "url": "./sdk/scene.schema.json"}
  ]
}
)"},
    {"sdk/.gitignore", "# Written by `troupe sdk`.\n*\n"},
};

struct LanguageSetting {
    std::string_view extension;
    TemplateFile file;
};

/// The same, written only once the project has a script with that extension.
constexpr LanguageSetting language_settings[] = {
    {".js", {"jsconfig.json", R"({
  "compilerOptions": {
    "target": "ES2024",
    "lib": ["ES2024"],
    "module": "preserve",
    "moduleDetection": "force",
    "types": [],
    "checkJs": true,
    "strictNullChecks": true,
    "noImplicitAny": false
  },
  "include": ["**/*.js", "**/*.mjs", "sdk/javascript/*.d.ts"]
}
)"}},
    {".py", {"pyrightconfig.json", R"({
  "stubPath": "sdk/python",
  "extraPaths": ["scripts"],
  "reportMissingModuleSource": false
}
)"}},
    {".py", {"mypy.ini", "[mypy]\nmypy_path = sdk/python, scripts\n"}},
    {".c", {"compile_flags.txt", "-Isdk/cpp\n"}},
    {".cpp", {"compile_flags.txt", "-Isdk/cpp\n"}},
};

std::set<std::string> extensions_of_scripts(const fs::path& root) {
    std::set<std::string> extensions;
    for (const char* folder : {"scripts", "ui"}) {
        std::error_code error;
        for (fs::recursive_directory_iterator file(root / folder, error);
             !error && file != fs::recursive_directory_iterator(); file.increment(error)) {
            extensions.insert(file->path().extension().string());
        }
    }
    return extensions;
}

void write_with_folders(const fs::path& file, std::string_view text) {
    std::error_code error;
    fs::create_directories(file.parent_path(), error);
    if (error) {
        throw Error("cannot make the folder " + display_name(file.parent_path()) + ": " +
                    error.message());
    }
    write_file_atomically(file, text);
}

/// The folder that it wrote to, or nothing after reporting the project's errors.
std::optional<fs::path> write_sdk(const fs::path& path) {
    Diagnostics diagnostics;
    const auto runtime = Runtime::open(path, diagnostics);

    write_note(diagnostics.to_text());
    if (!runtime || diagnostics.has_errors()) {
        return std::nullopt;
    }

    const fs::path& root = project_of(runtime->world()).root();
    for (const GeneratedFile& file : generate_sdk(runtime->world())) {
        write_with_folders(root / "sdk" / file.path, file.text);
    }

    std::vector<TemplateFile> settings(std::begin(editor_settings), std::end(editor_settings));
    const std::set<std::string> extensions = extensions_of_scripts(root);
    for (const auto& [extension, file] : language_settings) {
        if (extensions.contains(std::string(extension))) {
            settings.push_back(file);
        }
    }

    for (const TemplateFile& file : settings) {
        if (!exists(symlink_status(root / file.path))) {
            write_with_folders(root / file.path, file.text);
        }
    }
    return root / "sdk";
}

/// Hidden files do not count, so that a fresh repository will do.
void require_vacant(const fs::path& folder) {
    std::error_code error;
    const fs::file_status status = fs::status(folder, error);
    if (status.type() == fs::file_type::not_found) {
        return;
    }
    if (error || !is_directory(status)) {
        throw Error("cannot make a project in " + display_name(folder) + ": " +
                    (error ? error.message() : "it is not a folder"));
    }

    for (const fs::path& entry : fs::directory_iterator(folder)) {
        if (!entry.filename().string().starts_with('.')) {
            throw Error(display_name(folder) + " already exists and is not empty: it holds " +
                        json_quoted(entry.filename().string()));
        }
    }
}

/// The path as a word that a shell, and then this command, will take as that path.
std::string as_shell_word(const fs::path& path) {
    std::string text = (path.string().starts_with('-') ? "./" : "") + path.string();
    const auto is_plain = [](unsigned char character) {
        return std::isalnum(character) != 0 ||
               std::string_view("/._-").find(static_cast<char>(character)) != std::string::npos;
    };
    if (std::ranges::all_of(text, is_plain)) {
        return text;
    }

    std::string quoted = "'";
    for (const char character : text) {
        quoted += character == '\'' ? std::string("'\\''") : std::string(1, character);
    }
    return quoted + "'";
}

} // namespace

ExitStatus new_command(const fs::path& folder) {
    require_vacant(folder);

    const fs::path whole = (absolute(folder) / "").lexically_normal().parent_path();
    const std::string name = json_quoted(whole.filename().string());

    for (const TemplateFile& file : template_files) {
        std::string text(file.text);
        if (const std::size_t at = text.find(template_name); at != std::string::npos) {
            text.replace(at, template_name.size(), name);
        }
        write_with_folders(folder / file.path, text);
    }

    if (!write_sdk(folder)) {
        return ExitStatus::failure;
    }

    write_note("troupe: made the project " + name + ". Play it with:\n  troupe run " +
               as_shell_word(folder) + '\n');
    return ExitStatus::success;
}

ExitStatus sdk_command(const fs::path& path) {
    const std::optional<fs::path> folder = write_sdk(path);
    if (!folder) {
        return ExitStatus::failure;
    }

    write_note("troupe: wrote " + display_name(*folder) + '\n');
    return ExitStatus::success;
}

} // namespace troupe::cli
