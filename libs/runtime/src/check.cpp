#include <troupe/runtime/runtime.hpp>
#include <troupe/scene/checking.hpp>
#include <troupe/scene/component_data.hpp>
#include <troupe/scene/loading.hpp>
#include <troupe/script/scripts.hpp>

#include <algorithm>
#include <fstream>
#include <iterator>
#include <map>

namespace troupe {
namespace {

namespace fs = std::filesystem;

/// Where the script's language gives no column, this points at the line's first word.
SourceLocation locate_fault(const ScriptError& fault) {
    std::ifstream stream(fault.file, std::ios::binary);
    const SourceText source(display_name(fault.file), {std::istreambuf_iterator<char>(stream), {}});
    const std::string& text = source.text();

    std::size_t offset = 0;
    for (std::uint32_t passed = 1; passed < fault.line && offset < text.size(); ++passed) {
        offset = std::min(text.find_first_of("\r\n", offset), text.size() - 1);
        offset += text.compare(offset, 2, "\r\n") == 0 ? 2 : 1;
    }

    const std::size_t end = std::min(text.find_first_of("\r\n", offset), text.size());
    if (fault.column == 0) {
        offset = std::min(text.find_first_not_of(" \t", offset), end);
    }
    for (std::uint32_t passed = 1; passed < fault.column && offset < end; ++passed) {
        // The bytes that continue a character of UTF-8 start with the bits 10.
        ++offset;
        while (offset < end && (static_cast<unsigned char>(text[offset]) & 0xC0U) == 0x80U) {
            ++offset;
        }
    }

    SourceLocation location = source.locate(offset);
    location.line = fault.line;
    return location;
}

/// Turns the faults of scripts into diagnostics, asking about each script and set of properties
/// once however many entities have them.
class ScriptChecker {
public:
    ScriptChecker(World& world, Diagnostics& diagnostics)
        : world_(world), diagnostics_(diagnostics) {}

    void check(const ScriptUse& use) {
        const auto [known, is_new] =
            faults_.try_emplace({std::string(use.module), to_json(use.properties)});
        if (is_new) {
            known->second = check_script(world_, use.module, use.properties);
        }

        for (const ScriptError& fault : known->second) {
            if (fault.file.empty() || fault.line == 0) {
                add(fault, use.position.locate());
            } else if (is_new) {
                add(fault, locate_fault(fault));
            }
        }
    }

    /// Checks a file apart from any use of it, and so without properties. Whether it may be used
    /// at all is a question for what attaches it, unless it `must_be_usable`.
    void check_file(const fs::path& file, bool must_be_usable) {
        const fs::path path = file.lexically_relative(project_of(world_).root());
        const std::string module = "script://" + path.generic_string();

        const auto used = faults_.lower_bound({module, ""});
        if (used != faults_.end() && used->first.first == module) {
            return;
        }

        for (ScriptError& fault : check_script(world_, module)) {
            if (!fault.file.empty() && fault.line != 0) {
                add(fault, locate_fault(fault));
            } else if (!fault.file.empty() || must_be_usable) {
                // With no line to blame, it is most likely a tool in a language that is not set up.
                fault.warning |= !must_be_usable && file.extension() != ".lua";
                add(fault, {.file = display_name(file)});
            }
        }
    }

private:
    void add(const ScriptError& fault, SourceLocation location) {
        diagnostics_.add({.severity = fault.warning ? Severity::warning : Severity::error,
                          .location = std::move(location),
                          .message = fault.message});
    }

    World& world_;
    Diagnostics& diagnostics_;
    std::map<std::pair<std::string, std::string>, std::vector<ScriptError>> faults_;
};

/// What scripts may import. Editors leave hidden files beside the real ones.
std::vector<fs::path> scripts_under(const fs::path& folder) {
    std::vector<fs::path> files;
    std::error_code error;
    std::error_code ignored;

    for (fs::recursive_directory_iterator entry(
             folder, fs::directory_options::skip_permission_denied, error);
         !error && entry != fs::recursive_directory_iterator(); entry.increment(error)) {
        if (entry->path().filename().string().starts_with('.')) {
            entry.disable_recursion_pending();
        } else if (is_script_file(entry->path()) && entry->is_regular_file(ignored)) {
            files.push_back(entry->path());
        }
    }

    std::ranges::sort(files);
    return files;
}

} // namespace

void Runtime::check(Diagnostics& diagnostics) {
    const Project& project = project_of(world_);
    ScriptChecker scripts(world_, diagnostics);

    if (is_open_on_a_script()) {
        if (options_.scripts) {
            scripts.check_file(project.opened_file(), true);
        }
        return;
    }

    check_project(world_, diagnostics, [&](const ScriptUse& use) { scripts.check(use); });
    if (options_.scripts && project.opened_file().empty()) {
        for (const fs::path& file : scripts_under(project.root() / "scripts")) {
            scripts.check_file(file, false);
        }
    }
}

} // namespace troupe
