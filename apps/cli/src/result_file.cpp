#include "result_file.hpp"

#include "console.hpp"

#include <troupe/scene/files.hpp>

#include <platform/files.hpp>
#include <platform/streams.hpp>

#include <algorithm>

namespace troupe::cli {
namespace {

namespace fs = std::filesystem;

/// Replacing the file behind `/dev/stdout` would lose what the scripts have printed to it.
bool means_standard_output(const fs::path& file) {
    return file == "-" || platform::is_standard_output(file);
}

bool is_authored(const fs::path& file, std::span<const fs::path> inputs) {
    static constexpr std::string_view endings[] = {".scene.json", ".prefab.json", ".project.json",
                                                   ".asset.json", ".lua"};
    std::error_code ignored;
    const auto is_of_kind = [&](std::string_view ending) {
        return file.native().ends_with(ending);
    };
    const auto is_same = [&](const fs::path& input) { return equivalent(file, input, ignored); };

    return is_regular_file(file, ignored) &&
           (std::ranges::any_of(endings, is_of_kind) || std::ranges::any_of(inputs, is_same));
}

/// Empty if there is none.
std::string obstacle_to_writing(const fs::path& file, std::span<const fs::path> inputs) {
    std::error_code ignored;
    const fs::path folder = file.has_parent_path() ? file.parent_path() : ".";

    if (is_directory(file, ignored)) {
        return "this is a folder";
    }
    if (!is_directory(folder, ignored)) {
        return "its folder does not exist";
    }
    if (is_authored(file, inputs)) {
        return "it would replace one of the project's own files";
    }

    const std::error_code denial = platform::write_denial(exists(file, ignored) ? file : folder);
    return denial ? denial.message() : "";
}

} // namespace

void check_result_file(const fs::path& file, std::string_view what,
                       std::span<const fs::path> inputs, Diagnostics& diagnostics) {
    if (means_standard_output(file)) {
        return;
    }

    if (const std::string obstacle = obstacle_to_writing(file, inputs); !obstacle.empty()) {
        diagnostics.file_error(file, "cannot write " + std::string(what) + ": " + obstacle);
    }
}

void write_result_file(const fs::path& file, std::string_view bytes) {
    if (means_standard_output(file)) {
        write_output(bytes);
    } else {
        flush_output();
        write_file_atomically(file, bytes);
    }
}

GrowingFile::GrowingFile(const fs::path& file, std::string_view bytes) {
    std::error_code ignored;
    if (!means_standard_output(file) && !is_other(status(file, ignored))) {
        write_file_atomically(file, bytes);
        stream_.open(file, std::ios::in | std::ios::out | std::ios::binary);
    }
}

void GrowingFile::write_at(std::size_t offset, std::string_view bytes) {
    if (stream_.is_open() && stream_.seekp(static_cast<std::streamoff>(offset))) {
        stream_ << bytes << std::flush;
    }
}

} // namespace troupe::cli
