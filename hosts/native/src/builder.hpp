#pragma once

#include "outline.hpp"
#include "toolchain.hpp"

#include <host/failure.hpp>
#include <platform/library_layout.hpp>

#include <array>
#include <optional>

namespace troupe::native {

struct Build {
    std::filesystem::path library;
    platform::LibraryLayout layout;
    std::vector<std::string> headers; ///< The project's, as far as they were found.
    std::optional<host::Failure> failure;
};

/// Makes a script into a shared library, or finds the one made before.
class Builder {
public:
    /// Throws std::runtime_error if the SDK cannot be written.
    explicit Builder(const TroupeRuntime& runtime);

    [[nodiscard]] Build build(const TroupeSource& source);

private:
    /// One script, on its way through the cache.
    struct Job {
        const TroupeSource& source;
        Toolchain& toolchain;
        std::optional<Outline> outline;
        std::set<std::string> includes; ///< Those that the current key accounts for.
        std::string state_of_includes;
    };

    std::filesystem::path find_or_make(Job& job) const;
    void fill(const std::filesystem::path& folder, Job& job) const;
    [[nodiscard]] std::string entry_for(const Outline& outline) const;
    [[nodiscard]] std::string state_of(const std::set<std::string>& includes) const;

    const TroupeRuntime& runtime_;
    std::filesystem::path sdk_;
    std::array<std::optional<Toolchain>, 2> toolchains_;
};

} // namespace troupe::native
