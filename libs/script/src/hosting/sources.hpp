#pragma once

#include <troupe/scene/project.hpp>
#include <troupe/script/abi.h>

#include <map>
#include <memory>

namespace troupe::detail {

inline constexpr std::size_t max_script_bytes = std::size_t{16} << 20U;

/// One version of a script file.
struct Source : TroupeSource {
    Source(std::string from_root, std::string contents, std::uint64_t number);
    Source(const Source&) = delete;
    Source& operator=(const Source&) = delete;

    const std::string name;
    const std::string code;
};

/// The script files in use. Each is read once, and stays as it was read until a reload.
class Sources {
public:
    /// By path from the project's root.
    using Versions = std::map<std::string, std::shared_ptr<const Source>, std::less<>>;

    explicit Sources(Project project) : project_(std::move(project)) {}

    [[nodiscard]] const Project& project() const { return project_; }

    /// The path of the script with that URI or `require` name. Throws if there is none.
    [[nodiscard]] const std::string& locate(const std::string& module);

    /// Throws if the file cannot be read.
    [[nodiscard]] const Source& script(const std::string& path);

    /// The same for a file that a script requires; null if it does not exist.
    [[nodiscard]] const Source* module(const std::string& path);
    [[nodiscard]] bool is_module(const std::string& path) const;

    /// A new version of each file whose text on disk differs from the one in use, modules first.
    /// It is empty unless some file was saved since the last call.
    [[nodiscard]] std::vector<std::shared_ptr<const Source>> find_changes();

    /// The versions in use, with that one among them. If it is a module, every other module gets a
    /// new version too, because any of them may hold on to what the old one returned.
    [[nodiscard]] Versions with(const std::shared_ptr<const Source>& changed);

    /// Puts those versions in use, and returns the ones that were.
    Versions exchange(Versions versions) { return std::exchange(versions_, std::move(versions)); }
    [[nodiscard]] const Versions& versions() const { return versions_; }

private:
    struct Stamp {
        std::filesystem::file_time_type time;
        std::uintmax_t size = 0;

        bool operator==(const Stamp&) const = default;
    };

    struct File {
        Stamp stamp;
        bool is_module = false;
        bool differs = false; ///< From the version in use, when it was last read.
    };

    [[nodiscard]] Stamp stamp_of(const std::string& path) const;
    [[nodiscard]] std::shared_ptr<const Source> read(const std::string& path);

    Project project_;
    Versions versions_;
    std::map<std::string, File> files_;
    std::map<std::string, std::string> paths_; ///< By URI or name.
    std::uint64_t last_version_ = 0;
};

} // namespace troupe::detail
