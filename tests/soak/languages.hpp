#pragma once

#include "memory.hpp"

#include <array>
#include <string_view>

namespace troupe::soak {

inline constexpr std::int64_t kib = 1024;
inline constexpr std::int64_t mib = 1024 * kib;

struct Language {
    std::string_view name;
    std::string_view folder; ///< Under scripts/.
    std::string_view script; ///< What `Actor.*` is called in the project.

    std::uint64_t frames = 100'000;
    std::uint64_t frames_a_reload = 100;

    /// After this many, a file's texts repeat and come from the build cache. Zero is for never.
    std::uint64_t editions = 0;

    /// How much each measure may rise in the second half of a run. The heap swings by most of this,
    /// as a load resets the sizes of tables and play grows them again.
    Sample allowance{.heap = 256 * kib, .script_heap = 32 * kib, .resident = 1 * mib};

    /// What its runtime is known never to free, for each reload and its share of the loads.
    std::int64_t lost_a_reload = 0;
};

/// For runtimes whose heaps are never quite at rest: they hold cycles, or pages that are part used.
inline constexpr Sample loosely{.heap = 1 * mib, .script_heap = 32 * kib, .resident = 2 * mib};

inline constexpr std::array languages{
    Language{.name = "lua", .folder = "lua", .script = "Actor.lua", .frames = 1'000'000},
    Language{.name = "luajit", .folder = "lua", .script = "Actor.lua"},
    Language{.name = "luau", .folder = "lua", .script = "Actor.luau", .allowance = loosely},
    Language{
        .name = "javascript", .folder = "javascript", .script = "Actor.js", .allowance = loosely},
    Language{.name = "python", .folder = "python", .script = "Actor.py"},
    Language{.name = "php", .folder = "php", .script = "Actor.php", .lost_a_reload = 16 * kib},
    Language{.name = "c", .folder = "c", .script = "Actor.c", .editions = 4},
    Language{.name = "cpp", .folder = "cpp", .script = "Actor.cpp", .editions = 2},

    // These compile in the process, with large caches of their own and on threads that never rest.
    Language{.name = "csharp",
             .folder = "csharp",
             .script = "Actor.cs",
             .frames = 30'000,
             .frames_a_reload = 10,
             .allowance = {.heap = 4 * mib, .script_heap = 2 * mib, .resident = 16 * mib}},
    Language{.name = "java",
             .folder = "java",
             .script = "Actor.java",
             .frames = 15'000,
             .frames_a_reload = 10,
             .allowance = {.heap = 16 * mib, .script_heap = 1 * mib, .resident = 128 * mib}},
};

} // namespace troupe::soak
