// A property overrides the file-level `local` of its name. That must hold from the declaration on,
// for `<const>` locals too, so it is done in the source text and not through the debug library.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::lua {

struct FileLocal {
    std::string name;
    bool constant = false;
    std::size_t statement_end = 0; ///< The offset just after the statement that declares it.
};

/// The variables declared outside every function and block, in order. `source` must compile.
[[nodiscard]] std::vector<FileLocal> find_file_locals(std::string_view source);

/// The source, with each of `locals` set from the table named `table` as soon as it is declared.
/// No line moves.
[[nodiscard]] std::string
override_locals(std::string_view source, std::span<const FileLocal> locals, std::string_view table);

} // namespace troupe::lua
