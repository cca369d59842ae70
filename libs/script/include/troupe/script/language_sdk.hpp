#pragma once

#include <troupe/ecs/fwd.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace troupe {

class ServiceTable;

/// One file of an SDK.
struct GeneratedFile {
    std::string path; ///< Relative, with forward slashes.
    std::string text;
};

/// "lua", "python" and the rest: the folders that `troupe sdk` writes.
[[nodiscard]] std::vector<std::string_view> language_sdk_names();

/// What an editor or a compiler of that language needs: declarations of the world's services and
/// hooks, a game's own among them, and of its components where the language has the entity model.
/// Needs `install_script`, but no host. Throws if there is no SDK of that name.
[[nodiscard]] std::vector<GeneratedFile> language_sdk(World& world, std::string_view name);

/// Markdown: a second-level heading for each group of services, and under it a table of their
/// signatures, results and help.
[[nodiscard]] std::string service_reference(const ServiceTable& table);

} // namespace troupe
