// A property overrides the file-level `local` of its name. That must hold from the declaration on,
// for constants too, so it is done in the source text and not through the debug library.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace troupe::lua {

struct FileLocal {
    std::string name;
    std::string target; ///< What goes before `=` to replace it: a constant is declared again.
    std::size_t statement_end = 0; ///< The offset just after the statement that declares it.
};

/// The variables declared outside every function and block, in order. `source` must compile.
[[nodiscard]] std::vector<FileLocal> find_file_locals(std::string_view source);

} // namespace troupe::lua
