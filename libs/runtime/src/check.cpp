#include <troupe/runtime/runtime.hpp>
#include <troupe/scene/checking.hpp>
#include <troupe/scene/component_data.hpp>
#include <troupe/script/scripts.hpp>

#include <algorithm>
#include <fstream>
#include <iterator>
#include <map>

namespace troupe {
namespace {

/// A script's runtime gives a line but no column, so this points at the line's first word.
Location locate_script_line(const std::filesystem::path& file, std::uint32_t line) {
    std::ifstream stream(file, std::ios::binary);
    const SourceText source(display_name(file), {std::istreambuf_iterator<char>(stream), {}});
    const std::string& text = source.text();

    std::size_t offset = 0;
    for (std::uint32_t passed = 1; passed < line && offset < text.size(); ++passed) {
        offset = std::min(text.find_first_of("\r\n", offset), text.size() - 1);
        offset += text.compare(offset, 2, "\r\n") == 0 ? 2 : 1;
    }

    Location location = source.locate(std::min(text.find_first_not_of(" \t", offset), text.size()));
    location.line = line;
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
            const bool is_in_script = fault.line != 0 && !fault.file.empty();
            if (is_in_script && !is_new) {
                continue;
            }

            diagnostics_.add({.severity = fault.warning ? Severity::warning : Severity::error,
                              .location = is_in_script ? locate_script_line(fault.file, fault.line)
                                                       : use.position.locate(),
                              .message = fault.message});
        }
    }

private:
    World& world_;
    Diagnostics& diagnostics_;
    std::map<std::pair<std::string, std::string>, std::vector<ScriptError>> faults_;
};

} // namespace

void Runtime::check(Diagnostics& diagnostics) {
    ScriptChecker scripts(world_, diagnostics);
    check_project(world_, diagnostics, [&](const ScriptUse& use) { scripts.check(use); });
}

} // namespace troupe
