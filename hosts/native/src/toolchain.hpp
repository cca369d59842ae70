#pragma once

#include <troupe/script/abi.h>

#include <platform/process.hpp>

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::native {

/// Compilers are told that this is their folder, so that no library records where its project was.
constexpr std::string_view project_alias = platform::working_folder_alias;

/// The compiler of C or of C++, and how it is run.
class Toolchain {
public:
    /// Throws std::runtime_error, saying what to install, if there is none.
    Toolchain(bool cpp, const std::filesystem::path& sdk, std::filesystem::path root);

    /// A digest of all that decides what it makes of a file, but for the files that one includes.
    [[nodiscard]] const std::string& identity() const { return identity_; }

    // These two work in `folder` on `text`, which stands for the script at `path`. They return the
    // compiler's complaints if it fails.

    /// Writes `preprocessed`.
    std::optional<std::string> preprocess(const std::filesystem::path& folder,
                                          const std::string& path, std::string_view text) const;

    /// Writes `script.so`.
    std::optional<std::string> link(const std::filesystem::path& folder, const std::string& path,
                                    std::string_view text);

private:
    std::optional<std::string> run(const std::filesystem::path& folder, const std::string& path,
                                   std::string_view text, std::vector<std::string> options) const;

    bool cpp_;
    std::filesystem::path root_;
    std::vector<std::string> command_;
    std::string identity_;
    std::optional<bool> is_clang_;
};

/// Whether the file's extension says C++.
[[nodiscard]] bool is_cpp(std::string_view path);

} // namespace troupe::native
