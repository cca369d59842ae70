#pragma once

#include <cstddef>
#include <string>

namespace troupe::native {

/// Bytes of a loaded library, from its start.
struct Extent {
    std::size_t offset = 0;
    std::size_t size = 0;
};

/// What the host must know of a library to run it as many instances. Plain data, kept beside it.
struct Layout {
    std::size_t size = 0;
    Extent variables;
    Extent constructors; ///< An array of functions.
    Extent destructors;
    bool has_other_variables = false; ///< Outside `variables`: thread-local ones, for one.
    bool starts_threads = false;
};

/// Reads an ELF library, and changes it so that loading and unloading it run none of the script's
/// code. Throws std::runtime_error if it is not one for this machine.
[[nodiscard]] Layout take_over(std::string& library);

} // namespace troupe::native
