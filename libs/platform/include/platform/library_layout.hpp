// What is where in a shared library's file.
#pragma once

#include <cstddef>
#include <string>

namespace troupe::platform {

/// Bytes of a loaded library, from its start.
struct Extent {
    std::size_t offset = 0;
    std::size_t size = 0;
};

/// What it takes to run one library as many instances. Plain data, which may be kept in a file.
struct LibraryLayout {
    std::size_t size = 0;
    Extent variables;
    Extent constructors; ///< An array of functions.
    Extent destructors;
    bool has_other_variables = false; ///< Outside `variables`: thread-local ones, for one.
    bool starts_threads = false;
};

/// Reads a library's bytes, and changes them so that loading and unloading it run none of its own
/// code. Throws std::runtime_error if it is not one for this machine.
[[nodiscard]] LibraryLayout take_over(std::string& library);

} // namespace troupe::platform
