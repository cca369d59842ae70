// QuickJS runs a module once and never frees it, but a script runs once for each instance and is
// reloaded. So every file becomes the body of a function, which is compiled once and collected like
// any other, and library/modules.js does the linking. This is the textual half of that.
#pragma once

#include "source/tokens.hpp"

#include <string>

namespace troupe::javascript {

struct Outline {
    struct Import {
        std::string specifier;
        std::string name;  ///< "*" for the namespace; empty if nothing is bound.
        std::string local; ///< Empty for `export *`.
        std::uint32_t line = 0;
    };

    struct Export {
        std::string name;
        std::string local;
    };

    /// Line for line the same program, less its imports and the word `export`. It reaches the host
    /// through a variable `$troupe`: see `Link` in library/units.js.
    std::string body;
    bool asks_strict = false;

    std::vector<Import> imports;
    std::vector<Export> exports;

    // The top level's names.
    std::vector<std::string> constants; ///< Also functions and classes.
    std::vector<std::string> variables;
    std::vector<std::string> shared; ///< Declared with a `var` that was taken out.

    /// Those that are assigned somewhere, and seem to be declared nowhere.
    std::vector<std::string> undeclared;
};

/// Whether it has an `import` or `export` declaration, or uses `import.meta`.
[[nodiscard]] bool has_module_syntax(const Tokens& tokens);

/// The text should be a valid program. With `share_vars`, top-level `var` statements become
/// assignments, so that the scripts of a page can have one variable between them.
[[nodiscard]] Outline outline_of(std::string_view text, const Tokens& tokens, bool share_vars);

} // namespace troupe::javascript
