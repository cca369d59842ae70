// Keeps what compilers make between runs, each result in a folder named after all that went into
// it.
#pragma once

#include <troupe/script/abi.h>

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::host {

/// 32 hexadecimal digits. Where one part ends and the next begins counts too.
[[nodiscard]] std::string digest_of(const std::vector<std::string_view>& parts);

/// Its path, size and time, which change when a compiler is upgraded.
[[nodiscard]] std::string identity_of(const std::filesystem::path& file);

/// The folder for that key, under `scripts` in `TROUPE_CACHE` or the user's cache. If it is not
/// there yet, `build` fills an empty one, which appears whole or, if `build` throws, not at all.
/// Safe between processes. Folders unused for 30 days are removed. Where no cache can be written, a
/// temporary one lasts until the process exits.
[[nodiscard]] std::filesystem::path
cached_build(std::string_view key, const std::function<void(const std::filesystem::path&)>& build);

/// A cached folder of the files of that SDK, named after their digest. Throws std::runtime_error.
[[nodiscard]] std::filesystem::path cached_sdk(const TroupeRuntime& runtime, const char* name);

// These two throw std::runtime_error, naming the file.
void write_file(const std::filesystem::path& file, std::string_view bytes);
[[nodiscard]] std::string read_file(const std::filesystem::path& file);

} // namespace troupe::host
