#pragma once

#include <troupe/ecs/value.hpp>
#include <troupe/scene/project.hpp>

#include <map>

namespace troupe::remote {

/// The files of a project, less those that are hidden. No path leads out of it, through a link or
/// otherwise, and only scripts, JSON and plain text are read or written.
class ProjectFiles {
public:
    explicit ProjectFiles(const std::filesystem::path& root) : project_(root) { scan(); }

    /// Looks at the folder again, and gives the paths that have come, gone or changed.
    std::vector<std::string> scan();

    /// As of the last scan: the `path` and `kind` of each, and its `uri` if it has one.
    [[nodiscard]] Value list() const;

    /// Throws unless it is a file that may be read.
    [[nodiscard]] std::filesystem::path locate(const std::string& path) const;

    /// Its `text`, and a `version` to write it back with.
    [[nodiscard]] Value read(const std::string& path) const;

    /// Atomically, and only if the file is still at that version. Gives the new one.
    std::string write(const std::string& path, const std::string& text, const std::string& version);

    /// A new script or scene, from the template for its extension.
    void create(const std::string& path);

    /// The `language` and `extension` of each template of a script.
    [[nodiscard]] static Value templates();

private:
    using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;

    [[nodiscard]] ResolvedFile resolve(const std::string& path) const;

    Project project_;
    std::map<std::string, Stamp> stamps_;
};

/// "scene", "prefab", "project", "script", "image", "model", "sound", "text" or "other".
[[nodiscard]] std::string_view kind_of_file(const std::filesystem::path& file);

} // namespace troupe::remote
