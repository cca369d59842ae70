#pragma once

#include "outline.hpp"

#include <filesystem>
#include <map>
#include <optional>

namespace troupe::managed {

/// Paths from the project's root.
using PathSet = std::set<std::string>;

/// One language's files as they were at one moment, and which of them need which.
class ProjectFiles {
public:
    struct File {
        std::string text;
        Outline outline;
        std::uint32_t garbled_line = 0; ///< The first that is not UTF-8.
    };

    explicit ProjectFiles(Syntax syntax) : syntax_(syntax) {}

    /// Adds what is saved under `root`, but for hidden folders and those that tools write. Files
    /// that cannot be read as text, or lie outside the project, are left out.
    void add_saved(const std::filesystem::path& root, std::string_view extension);

    void add(const std::string& path, std::string text);

    /// Null if there is no such file.
    [[nodiscard]] const File* find(const std::string& path) const;

    /// The file, and all that it needs, however indirectly.
    [[nodiscard]] PathSet needed_by(const std::string& path);

    /// The file, and all that are tied to it in either direction. They must be one program to
    /// agree on types and static fields.
    [[nodiscard]] PathSet tied_to(const std::string& path);

private:
    using Links = std::map<std::string, PathSet>;

    void link();

    Syntax syntax_;
    std::map<std::string, File> files_;
    Links needs_;
    Links ties_; ///< Empty until `link` has run.
};

} // namespace troupe::managed
