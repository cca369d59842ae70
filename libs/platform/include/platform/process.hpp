// This process: its file, its threads and its memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string_view>

namespace troupe::platform {

/// A path that leads each process to its own working folder, wherever that is.
constexpr std::string_view working_folder_alias = "/proc/self/cwd";

/// Empty if it cannot be told.
[[nodiscard]] std::filesystem::path executable_folder();

/// It differs in the child of a fork.
[[nodiscard]] std::int64_t process_id();

/// How many bytes the main thread's stack may grow to.
[[nodiscard]] std::uint64_t main_stack_limit();

/// How many bytes of a block from std::malloc may be used, which is at least as many as were asked.
[[nodiscard]] std::size_t allocated_size(void* block);

/// With up to 256 bytes that are fit for a secret. False if the system has none to give.
[[nodiscard]] bool fill_randomly(std::span<unsigned char> bytes);

/// Ends the calling thread where it stands: nothing is unwound or destroyed.
[[noreturn]] void abandon_thread();

/// Has `function` called with `data`, which must not be null, when this thread ends: after its
/// thread-local objects have gone, and not when the process exits. It replaces any earlier request.
void at_thread_end(void (*function)(void*), void* data);

} // namespace troupe::platform
