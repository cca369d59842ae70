#include "hosting/hosts.hpp"

#include <troupe/ecs/error.hpp>

#include <platform/process.hpp>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <sstream>

namespace troupe::detail {

namespace {

// LuaJIT needs free addresses within 1 GiB of its library for the code that it compiles. Between
// the reservations of the JVM and .NET there may be none, and it then does little but retry.
constexpr std::array<Language, 9> languages{{
    {"lua54", "Lua 5.4", ".lua", "liblua5.4-dev", "liblua5.4-0"},
    {"luajit", "LuaJIT", ".lua", "libluajit-5.1-dev", "libluajit-5.1-2",
     &platform::Library::load_in_open_space},
    {"luau", "Luau", ".luau", "the Luau library (see docs/languages/lua.md)"},
    {"javascript", "JavaScript", ".js .mjs .html .htm", "QuickJS (conda-forge: quickjs)"},
    {"python", "Python", ".py", "python3-dev and python3-numpy", "libpython3.11"},
    {"native", "C and C++", ".c .cpp .cc .cxx", "g++"},
    {"csharp", "C#", ".cs", "the .NET SDK (conda-forge: dotnet-sdk)"},
    {"java", "Java", ".java", "default-jdk-headless"},
    {"php", "PHP", ".php", "libphp-embed and php-dev", "libphp8.2-embed"},
}};

/// Adds the folders of a list such as PATH, taking relative ones from `base`.
void add_folders(std::vector<std::filesystem::path>& folders, const char* list,
                 const std::filesystem::path& base) {
    std::istringstream entries(list != nullptr ? list : "");
    for (std::string entry; std::getline(entries, entry, ':');) {
        if (!entry.empty()) {
            folders.push_back((base / entry).lexically_normal());
        }
    }
}

const TroupeHost& load_plugin(const Language& language,
                              std::vector<std::filesystem::path> folders) {
    add_folders(folders, std::getenv("TROUPE_HOST_PATH"), ".");
    add_folders(folders, TROUPE_HOST_FOLDERS, platform::executable_folder());

    const std::string name = std::string(language.host) + ".so";
    const std::string cannot = "cannot run " + std::string(language.title) + " scripts: ";
    const std::string rebuild =
        "; install " + std::string(language.package) + ", and build Troupe again";

    const auto folder = std::find_if(folders.begin(), folders.end(), [&](const auto& candidate) {
        std::error_code unreadable;
        return std::filesystem::exists(candidate / name, unreadable);
    });
    if (folder == folders.end()) {
        throw Error(cannot + "there is no " + name + " in " + folders.back().string() + rebuild);
    }

    const std::filesystem::path file = std::filesystem::absolute(*folder / name);
    const TroupeHost* api = nullptr;
    try {
        api = language.load(file).function<TroupeHostEntry>("troupe_host")();
    } catch (const std::runtime_error& error) {
        const std::string install =
            "; install their runtime (Debian 12: " + std::string(language.runtime) + ")";
        throw Error(cannot + error.what() + (language.runtime.empty() ? rebuild : install));
    }

    // A member that is appended after this one must be checked for where it is used.
    constexpr std::size_t required =
        offsetof(TroupeHost, interrupt) + sizeof(TroupeHost::interrupt);
    if (api == nullptr || api->abi_version != troupe_abi_version || api->size < required) {
        throw Error(cannot + file.string() + " was built for another version of Troupe");
    }
    return *api;
}

} // namespace

const Language* find_language(const std::filesystem::path& file, std::string_view lua_dialect) {
    std::string extension = file.extension().string();
    for (char& letter : extension) {
        letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    }

    for (const Language& language : languages) {
        const std::string extensions = " " + std::string(language.extensions) + " ";
        if (extensions.find(" " + extension + " ") != std::string::npos &&
            (extension != ".lua" || language.host == lua_dialect)) {
            return &language;
        }
    }
    return nullptr;
}

const Language& language_of(const std::filesystem::path& file, std::string_view lua_dialect) {
    if (const Language* language = find_language(file, lua_dialect)) {
        return *language;
    }
    throw Error("the extension '" + file.extension().string() +
                "' names no script language; they are .lua, .luau, .js, .html, .py, .c, .cpp, "
                ".cs, .java and .php");
}

LoadedHost::LoadedHost(const Language& language, std::vector<std::filesystem::path> folders,
                       const TroupeRuntime& runtime)
    : api_(&load_plugin(language, std::move(folders))),
      language_(language),
      services_(runtime.services, runtime.services + runtime.service_count),
      hooks_(runtime.hooks, runtime.hooks + runtime.hook_count),
      runtime_(runtime) {
    // The table's own lists move if something is added later.
    runtime_.services = services_.data();
    runtime_.hooks = hooks_.data();

    const char* problem = "its runtime could not start";
    state_ = api_->open(&runtime_, &problem);
    if (state_ == nullptr) {
        throw Error("cannot run " + std::string(language.title) + " scripts: " + problem);
    }
}

ScriptReference::ScriptReference(std::shared_ptr<LoadedHost> host, const TroupeValue& value)
    : host_(std::move(host)), value_(value) {
    if (host_) {
        host_->api().retain(host_->state(), value_.integer);
    }
}

ScriptReference& ScriptReference::operator=(ScriptReference other) noexcept {
    std::swap(host_, other.host_);
    std::swap(value_, other.value_);
    return *this;
}

ScriptReference::~ScriptReference() {
    if (host_) {
        host_->api().release(host_->state(), value_.integer);
    }
}

} // namespace troupe::detail
