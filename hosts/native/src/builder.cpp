// What a script includes is known only once it has been preprocessed, so the cache is a chain. The
// first folder is keyed by the compiler and the script's text, and lists the files included then.
// The next is keyed by those files as they are now. If they have come to include others, it lists
// those; otherwise it holds the library. Following the chain runs no compiler.

#include "builder.hpp"

#include "places.hpp"

#include <host/build_cache.hpp>

#include <algorithm>
#include <cstring>
#include <span>
#include <sstream>

namespace troupe::native {

namespace {

namespace fs = std::filesystem;

constexpr std::string_view schema_name = "property_schema";

struct BuildFailure : std::exception {
    explicit BuildFailure(host::Failure what) : failure(std::move(what)) {}

    host::Failure failure;
};

std::string line_marker(std::string_view path, std::uint32_t line) {
    std::string marker = "\n#line " + std::to_string(line) + " \"";
    for (const char letter : path) {
        marker += letter == '"' || letter == '\\' ? "\\" : "";
        marker += letter;
    }
    return marker + "\"\n";
}

void require_success(const std::optional<std::string>& complaints) {
    if (complaints) {
        throw BuildFailure(first_error_in(*complaints));
    }
}

std::string hook_macro(const TroupeHook& hook, const Declaration& declaration) {
    const auto refuse = [&](const char* reason) {
        return BuildFailure(
            {path_in_project(declaration.path), declaration.line, hook.name + std::string(reason)});
    };

    if (!declaration.is_function) {
        throw refuse(" is the name of a hook, and must be a function");
    }
    if (!declaration.has_parameters) {
        return "TROUPE_PLAIN_HOOK";
    }
    if (hook.parameter == nullptr) {
        throw refuse(" must take no parameters");
    }
    return hook.parameter->shape == troupe_shape_number ? "TROUPE_NUMBER_HOOK"
                                                        : "TROUPE_STRING_HOOK";
}

} // namespace

Builder::Builder(const TroupeRuntime& runtime)
    : runtime_(runtime), sdk_(host::cached_sdk(runtime, "cpp")) {}

Build Builder::build(const TroupeSource& source) {
    Build build;
    std::optional<Job> job;
    try {
        const bool cpp = is_cpp(source.path);
        std::optional<Toolchain>& toolchain = toolchains_[cpp ? 1 : 0];
        if (!toolchain) {
            toolchain.emplace(cpp, sdk_, runtime_.root);
        }

        const fs::path folder = find_or_make(job.emplace(Job{source, *toolchain}));
        build.library = folder / "script.so";
        host::read_file(folder / "layout")
            .copy(reinterpret_cast<char*>(&build.layout), sizeof(build.layout));
    } catch (const BuildFailure& error) {
        build.failure = error.failure;
    } catch (const std::exception& error) {
        build.failure = {.message = error.what()};
    }

    if (job) {
        for (const std::string& include : job->outline ? job->outline->includes : job->includes) {
            if (std::string header = path_in_project(include); !header.empty()) {
                build.headers.push_back(std::move(header));
            }
        }
    }
    return build;
}

fs::path Builder::find_or_make(Job& job) const {
    std::string key = host::digest_of(
        {job.toolchain.identity(), job.source.path, {job.source.text, job.source.size}});

    for (;;) {
        fs::path folder =
            host::cached_build("native-" + key, [&](const fs::path& empty) { fill(empty, job); });
        if (exists(folder / "layout")) {
            return folder;
        }

        const std::size_t known = job.includes.size();
        std::istringstream list(host::read_file(folder / "includes"));
        for (std::string include; std::getline(list, include, '\0');) {
            job.includes.insert(include);
        }
        if (job.includes.size() == known) {
            throw std::runtime_error("the cache is damaged; remove " + folder.string());
        }

        job.state_of_includes = state_of(job.includes);
        key = host::digest_of({key, job.state_of_includes});
    }
}

void Builder::fill(const fs::path& folder, Job& job) const {
    const std::string path = job.source.path;
    std::string text = line_marker(path, 1).append(job.source.text, job.source.size);

    if (!job.outline) {
        std::set<std::string_view> names{schema_name};
        for (const TroupeHook& hook : std::span(runtime_.hooks, runtime_.hook_count)) {
            names.insert(hook.name);
        }

        const auto complaints = job.toolchain.preprocess(folder, path, text);
        if (complaints) {
            // The header at fault is worth watching, though nothing else is known.
            job.includes.insert(first_error_in(*complaints).path);
        }
        require_success(complaints);

        job.outline = outline_of(host::read_file(folder / "preprocessed"), names);
        remove(folder / "preprocessed");
    }

    if (!std::ranges::includes(job.includes, job.outline->includes)) {
        std::string list;
        for (const std::string& include : job.outline->includes) {
            list += include + '\0';
        }
        host::write_file(folder / "includes", list);
        return;
    }

    // With a bracket left open, the compiler's own words for that are the clearest.
    text += job.outline->balanced ? "\n" + entry_for(*job.outline) : "";
    require_success(job.toolchain.link(folder, path, text));
    if (!job.includes.empty() && state_of(job.includes) != job.state_of_includes) {
        throw std::runtime_error("a header changed while the script was being compiled");
    }

    std::string library = host::read_file(folder / "script.so");
    const platform::LibraryLayout layout = platform::take_over(library);
    host::write_file(folder / "script.so", library);
    host::write_file(folder / "layout", {reinterpret_cast<const char*>(&layout), sizeof(layout)});
}

std::string Builder::entry_for(const Outline& outline) const {
    std::string text = line_marker("<troupe>", 1) + "#include \"troupe_entry.h\"\n";
    std::string hooks;

    for (const TroupeHook& hook : std::span(runtime_.hooks, runtime_.hook_count)) {
        const auto found = outline.declarations.find(hook.name);
        if (found == outline.declarations.end()) {
            hooks += "0, ";
            continue;
        }

        text += line_marker(found->second.path, found->second.line);
        text += hook_macro(hook, found->second) + "(" + hook.name + ")";
        hooks += "troupe_hook_" + found->first + ", ";
    }

    std::string schema = "0, 0";
    if (const auto found = outline.declarations.find(schema_name);
        found != outline.declarations.end()) {
        text += line_marker(found->second.path, found->second.line) + "TROUPE_SCHEMA";
        schema = "troupe_hook_schema, troupe_schema_needs_constructors";
    }

    return text + line_marker("<troupe>", 1) + "TROUPE_ENTRY = {" + schema + ", {" + hooks +
           "}};\n";
}

std::string Builder::state_of(const std::set<std::string>& includes) const {
    // The system's headers are many and seldom change, so their size and time will do.
    std::vector<std::string> parts;
    for (const std::string& include : includes) {
        const fs::path file = fs::path(runtime_.root) / include;
        std::error_code missing;
        const bool by_text = !include.starts_with('/') && is_regular_file(file, missing);

        parts.push_back(include);
        parts.push_back(by_text ? host::read_file(file) : host::identity_of(file));
    }
    return host::digest_of({parts.begin(), parts.end()});
}

} // namespace troupe::native
