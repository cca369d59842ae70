// Every call that scripting makes to the operating system.
#pragma once

#include <filesystem>

namespace troupe::detail {

/// Empty if it cannot be told.
[[nodiscard]] std::filesystem::path executable_folder();

/// Loads a shared library for good, keeping its symbols from all others, and finds one of them.
/// Throws with the loader's own words.
[[nodiscard]] void* load_symbol(const std::filesystem::path& library, const char* symbol);

} // namespace troupe::detail
