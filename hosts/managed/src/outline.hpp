#pragma once

#include <managed/machine.hpp>

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::managed {

/// Something that other files may use by name.
struct Declaration {
    enum class Kind : std::uint8_t { type, partial_type, alias };

    std::string space; ///< Its namespace or package.
    std::string name;

    /// An alias is another word that needs this file, such as the name of an extension method.
    Kind kind = Kind::type;

    [[nodiscard]] std::string full_name() const {
        return space.empty() ? name : space + "." + name;
    }
};

/// What a file offers and what it may need, read from its words alone so that no compiler has to
/// start. It errs towards needing too much.
struct Outline {
    std::vector<Declaration> declarations;
    std::set<std::string, std::less<>> mentions; ///< Every word outside comments and plain text.
    std::vector<std::string> imports;            ///< Whole namespaces and packages.
    bool affects_all = false;                    ///< Such as by a `global using`.

    /// The full name of the type named after that file, give or take case and punctuation; or else
    /// the file's own name.
    [[nodiscard]] std::string class_for(std::string_view path) const;
};

/// Takes any bytes, in linear time.
[[nodiscard]] Outline outline_of(std::string_view text, Syntax syntax);

} // namespace troupe::managed
