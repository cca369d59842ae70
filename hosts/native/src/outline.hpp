// Finds what a script includes and declares, in the preprocessor's output. Comments, macros and
// conditions have been dealt with by then, so counting brackets is enough.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>

namespace troupe::native {

struct Declaration {
    std::string path; ///< As the compiler spells it.
    std::uint32_t line = 0;
    bool is_function = false;
    bool has_parameters = false;
};

struct Outline {
    std::set<std::string> includes;
    std::map<std::string, Declaration, std::less<>> declarations;
    bool balanced = true; ///< Whether every bracket is closed.
};

/// Lists those of `names` that are declared at the top level, where the blocks of `extern "C"` and
/// of unnamed namespaces count as that too. What the system's headers declare, such as `on_exit`,
/// is left out.
[[nodiscard]] Outline outline_of(std::string_view preprocessed,
                                 const std::set<std::string_view>& names);

} // namespace troupe::native
