#include "drawing/assets/asset_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>

namespace troupe::drawing {

namespace fs = std::filesystem;

AssetError AssetError::in(const fs::path& file, const std::string& message, std::string advice) {
    return {SourceLocation{display_name(file)}, message, std::move(advice)};
}

fs::path AssetFiles::find(const std::string& uri) {
    ResolvedFile found = project_.resolve(uri);
    if (!found) {
        missing_uris_.push_back(uri);
        throw AssetError({}, found.problem, found.hint);
    }
    return std::move(found.file);
}

fs::path AssetFiles::find_beside(const fs::path& file, std::string_view path) {
    std::string portable(path);
    std::ranges::replace(portable, '\\', '/');

    const fs::path from_root = file.parent_path().lexically_relative(project_.root()) / portable;
    ResolvedFile found = project_.resolve_path(from_root.lexically_normal().generic_string());
    if (found.status == ResolvedFile::Status::missing) {
        watch(project_.root() / from_root);
    }
    if (!found) {
        throw AssetError::in(file, found.problem, found.hint);
    }
    return std::move(found.file);
}

std::string AssetFiles::read(const fs::path& file, std::size_t max_bytes) {
    watch(file);

    std::error_code failure;
    const std::uintmax_t size = fs::file_size(file, failure);
    if (failure) {
        throw AssetError::in(file, "it cannot be read: " + failure.message());
    }
    if (size > max_bytes) {
        throw AssetError::in(file, fmt::format("it is larger than {} MiB", max_bytes >> 20U));
    }

    std::string bytes(size, '\0');
    if (!std::ifstream(file, std::ios::binary)
             .read(bytes.data(), static_cast<std::streamsize>(size))) {
        throw AssetError::in(file, "it cannot be read");
    }
    return bytes;
}

std::shared_ptr<const JsonDocument> AssetFiles::read_json(const fs::path& file) {
    Diagnostics faults;
    auto document = JsonDocument::parse(read(file, max_file_bytes), display_name(file), faults);
    if (faults.has_errors()) {
        const Diagnostic first = faults.sorted().front();
        throw AssetError(first.location, first.message, first.hint);
    }
    return document;
}

Texture AssetFiles::read_texture(const fs::path& file) {
    const std::string bytes = read(file, max_image_bytes);
    try {
        return decode_texture(bytes);
    } catch (const Error& error) {
        throw AssetError::in(file, error.what());
    }
}

void AssetFiles::watch(const fs::path& file) {
    stamps_.push_back(Stamp::of(file));
}

bool AssetFiles::changed(const Project& project) const {
    const auto differs = [](const Stamp& stamp) { return Stamp::of(stamp.file) != stamp; };
    const auto arrived = [&](const std::string& uri) { return bool(project.resolve(uri)); };
    return std::ranges::any_of(stamps_, differs) || std::ranges::any_of(missing_uris_, arrived);
}

AssetFiles::Stamp AssetFiles::Stamp::of(const fs::path& file) {
    // Each gives a value of its own for a file that is not there.
    std::error_code ignored;
    return {file, fs::last_write_time(file, ignored), fs::file_size(file, ignored)};
}

} // namespace troupe::drawing
