// Turns what compilers say, and where code was running, into places in the project.
#pragma once

#include <host/failure.hpp>

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::native {

/// A file as the compiler spelled it, from the project's root; empty if it lies outside.
[[nodiscard]] std::string path_in_project(std::string_view spelled);

/// The first error of a compiler or linker, with the rest of its output as the trace.
[[nodiscard]] host::Failure first_error_in(std::string_view output);

/// Return addresses in a library, from its start, innermost first.
using Stack = std::vector<std::uintptr_t>;

/// The place and trace of a stack, with no message. It runs addr2line, and is empty without one.
[[nodiscard]] host::Failure locate(const std::filesystem::path& library, const Stack& stack);

} // namespace troupe::native
