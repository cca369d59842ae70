#pragma once

#include <cstdint>
#include <filesystem>

namespace troupe::detail {

/// Tells that a file has been saved, without reading it. Take it before the file is read, so that a
/// save between the two is seen as a change.
struct FileStamp {
    std::filesystem::file_time_type time;
    std::uintmax_t size = 0;

    /// The default for a file that is missing.
    static FileStamp of(const std::filesystem::path& file) {
        std::error_code missing;
        const FileStamp stamp{last_write_time(file, missing), file_size(file, missing)};
        return missing ? FileStamp() : stamp;
    }

    /// Many editors save by removing the file first, so only its return counts.
    bool is_outdated_by(const FileStamp& now) const { return now != *this && now != FileStamp(); }

    bool operator==(const FileStamp&) const = default;
};

} // namespace troupe::detail
