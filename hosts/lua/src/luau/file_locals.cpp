// Types, `if` expressions and interpolated strings take a real parser, and Luau lends its own.

#include "file_locals.hpp"

#include <Luau/Parser.h>

namespace troupe::lua {

namespace {

std::vector<std::size_t> line_starts(std::string_view source) {
    std::vector<std::size_t> starts{0};
    for (std::size_t end = 0; (end = source.find('\n', end)) != std::string_view::npos;) {
        starts.push_back(++end);
    }
    return starts;
}

} // namespace

std::vector<FileLocal> find_file_locals(std::string_view source) {
    Luau::Allocator allocator;
    Luau::AstNameTable names(allocator);
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the size goes with it.
    const auto parsed = Luau::Parser::parse(source.data(), source.size(), names, allocator);
    const std::vector<std::size_t> starts = line_starts(source);

    std::vector<FileLocal> locals;
    for (Luau::AstStat* statement : parsed.root->body) {
        const auto* declaration = statement->as<Luau::AstStatLocal>();
        if (declaration == nullptr) {
            continue;
        }

        const Luau::Position end = declaration->location.end;
        for (const Luau::AstLocal* variable : declaration->vars) {
            const std::string name = variable->name.value;
            locals.push_back(
                {name, variable->isConst ? "const " + name : name, starts[end.line] + end.column});
        }
    }
    return locals;
}

} // namespace troupe::lua
