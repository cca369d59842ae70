#include <host/build_cache.hpp>
#include <host/values.hpp>
#include <platform/files.hpp>

#include <chrono>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <stdexcept>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace troupe::host {

namespace {

namespace fs = std::filesystem;

constexpr std::chrono::days unused_life{30};

/// A new folder that only this user can enter, removed with this object.
class TemporaryFolder {
public:
    explicit TemporaryFolder(const fs::path& prefix)
        : path(platform::make_private_folder(prefix)) {}

    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;

    ~TemporaryFolder() {
        std::error_code ignored;
        remove_all(path, ignored);
    }

    fs::path path;
};

fs::path cache_folder() {
    for (const auto& [variable, below] : {std::pair{"TROUPE_CACHE", "scripts"},
                                          {"XDG_CACHE_HOME", "troupe/scripts"},
                                          {"HOME", ".cache/troupe/scripts"}}) {
        const char* base = std::getenv(variable);
        if (base == nullptr || *base == '\0') {
            continue;
        }

        fs::path folder = fs::absolute(base) / below;
        std::error_code unwritable;
        create_directories(folder, unwritable);
        if (!unwritable && !platform::write_denial(folder)) {
            return folder;
        }
    }

    static const TemporaryFolder stand_in(fs::temp_directory_path() / "troupe-scripts-");
    return stand_in.path;
}

void remove_unused(const fs::path& cache) {
    std::error_code error;
    std::error_code ignored;
    const auto oldest = fs::file_time_type::clock::now() - unused_life;

    for (fs::directory_iterator entry(cache, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
        if (entry->last_write_time(ignored) < oldest && !ignored) {
            remove_all(entry->path(), ignored);
        }
    }
}

} // namespace

std::string digest_of(const std::vector<std::string_view>& parts) {
    XXH128_hash_t hash{};
    for (const std::string_view part : parts) {
        const std::array chain{hash, XXH3_128bits(part.data(), part.size())};
        hash = XXH3_128bits(chain.data(), sizeof(chain));
    }

    std::string digits;
    for (const XXH64_hash_t half : {hash.high64, hash.low64}) {
        for (int shift = 60; shift >= 0; shift -= 4) {
            digits += "0123456789abcdef"[(half >> shift) & 15U];
        }
    }
    return digits;
}

std::string identity_of(const fs::path& file) {
    std::error_code missing;
    return weakly_canonical(file, missing).string() + " " +
           std::to_string(file_size(file, missing)) + " " +
           std::to_string(last_write_time(file, missing).time_since_epoch().count());
}

fs::path cached_build(std::string_view key, const std::function<void(const fs::path&)>& build) {
    const fs::path cache = cache_folder();
    fs::path folder = cache / key;

    std::error_code error;
    last_write_time(folder, fs::file_time_type::clock::now(), error);
    if (is_directory(folder)) {
        return folder;
    }

    remove_unused(cache);
    const TemporaryFolder unfinished(cache / "unfinished-");
    build(unfinished.path);

    // If another process got there first, its result is as good.
    rename(unfinished.path, folder, error);
    if (error && !is_directory(folder)) {
        throw std::system_error(error, "cannot write " + folder.string());
    }
    return folder;
}

fs::path cached_sdk(const TroupeRuntime& runtime, const char* name) {
    TroupeValue files{};
    if (runtime.sdk(runtime.context, name, &files) == 0) {
        throw std::runtime_error(runtime.error(runtime.context));
    }

    std::vector<std::string_view> parts;
    for (const TroupeValue& part : items_of(files)) {
        parts.push_back(text_of(part));
    }

    return cached_build(std::string(name) + "-sdk-" + digest_of(parts),
                        [&](const fs::path& folder) {
                            for (std::size_t index = 0; index < parts.size(); index += 2) {
                                write_file(folder / parts[index], parts[index + 1]);
                            }
                        });
}

void write_file(const fs::path& file, std::string_view bytes) {
    create_directories(file.parent_path());

    std::ofstream stream(file, std::ios::binary);
    if (!(stream << bytes << std::flush)) {
        throw std::runtime_error("cannot write " + file.string());
    }
}

std::string read_file(const fs::path& file) {
    std::ifstream stream(file, std::ios::binary);
    if (!stream) {
        throw std::runtime_error("cannot read " + file.string());
    }
    return {std::istreambuf_iterator<char>(stream), {}};
}

} // namespace troupe::host
