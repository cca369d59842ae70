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

    /// How much each measure may rise in the second half of a run.
    Sample allowance{.heap = 32 * kib, .script_heap = 32 * kib, .resident = 1 * mib};
};

inline constexpr std::array languages{
    Language{.name = "lua", .folder = "lua", .script = "Actor.lua", .frames = 1'000'000},
    Language{.name = "luajit", .folder = "lua", .script = "Actor.lua"},
    Language{.name = "luau", .folder = "lua", .script = "Actor.luau"},
    Language{.name = "javascript", .folder = "javascript", .script = "Actor.js"},
    Language{.name = "python", .folder = "python", .script = "Actor.py"},
    Language{.name = "php", .folder = "php", .script = "Actor.php"},
    Language{.name = "c", .folder = "c", .script = "Actor.c", .editions = 2},
    Language{.name = "cpp", .folder = "cpp", .script = "Actor.cpp", .editions = 2},
    Language{.name = "csharp", .folder = "csharp", .script = "Actor.cs"},
    Language{.name = "java", .folder = "java", .script = "Actor.java"},
};

} // namespace troupe::soak
