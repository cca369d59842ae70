#pragma once

#include "drawing/assets/texture.hpp"

#include <troupe/ecs/error.hpp>
#include <troupe/scene/project.hpp>

#include <filesystem>
#include <string>
#include <vector>

namespace troupe::drawing {

/// An error that knows which file is to blame.
class AssetError : public Error {
public:
    AssetError(SourceLocation where, const std::string& message, std::string advice = {})
        : Error(message), location(std::move(where)), hint(std::move(advice)) {}

    /// Of a file as a whole.
    static AssetError in(const std::filesystem::path& file, const std::string& message,
                         std::string advice = {});

    SourceLocation location;
    std::string hint;
};

/// The only way by which one asset's loader reaches files. It keeps the loader inside the project,
/// and remembers what was asked for, found or not, so as to tell when to load again.
///
/// Whatever fails throws AssetError.
class AssetFiles {
public:
    explicit AssetFiles(const Project& project) : project_(project) {}

    std::filesystem::path find(const std::string& uri);

    /// The file that another names by a path from its own folder.
    std::filesystem::path find_beside(const std::filesystem::path& file, std::string_view path);

    std::string read(const std::filesystem::path& file, std::size_t max_bytes);
    std::shared_ptr<const JsonDocument> read_json(const std::filesystem::path& file);
    Texture read_texture(const std::filesystem::path& file);

    /// Notes a fault that the loader has worked around.
    void complain(const AssetError& error) { complaints_.push_back(error); }
    const std::vector<AssetError>& complaints() const { return complaints_; }

    /// Counts a file among those that the asset depends on.
    void watch(const std::filesystem::path& file);

    /// Whether any of them has changed, or a missing URI is found in `project` as it is now.
    bool changed(const Project& project) const;

private:
    struct Stamp {
        std::filesystem::path file;
        std::filesystem::file_time_type written;
        std::uintmax_t size;

        static Stamp of(const std::filesystem::path& file);
        bool operator==(const Stamp&) const = default;
    };

    Project project_;
    std::vector<Stamp> stamps_;
    std::vector<std::string> missing_uris_;
    std::vector<AssetError> complaints_;
};

} // namespace troupe::drawing
