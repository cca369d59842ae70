#pragma once

#include "connection.hpp"
#include "project_files.hpp"

namespace troupe::managed {

/// What came of compiling some files: code, or errors.
struct Build {
    std::string key;
    std::string image;
    std::vector<host::Failure> errors;
};

/// The compiled program that a script belongs to.
struct BuiltScript {
    std::string key;
    std::string image;

    /// The program's files, each by the version that Troupe has of it now.
    std::vector<std::uint64_t> versions;
};

/// Compiles each script together with the files that are tied to it, and keeps every outcome in
/// the cache. Its functions throw ScriptFailure and std::runtime_error.
class Builder {
public:
    explicit Builder(const Connection& connection) : connection_(connection) {}

    /// Fails only for errors in the script and in the files that it needs.
    [[nodiscard]] BuiltScript build(const TroupeSource& source);

    [[nodiscard]] const Build& sdk();

    /// Has the project read again when it is next needed.
    void forget_files() { files_.reset(); }

private:
    struct NamedText {
        std::string_view path;
        std::string_view text;
    };

    [[nodiscard]] PathSet files_of_program(const TroupeSource& source);
    [[nodiscard]] std::uint64_t watch(const std::string& path) const;
    [[nodiscard]] Build compile(const std::vector<NamedText>& files, const Build* against) const;

    const Connection& connection_;
    std::optional<Build> sdk_;
    std::optional<ProjectFiles> files_;
};

} // namespace troupe::managed
