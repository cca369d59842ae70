#include "places.hpp"

#include "toolchain.hpp"

#include <platform/programs.hpp>

#include <algorithm>
#include <charconv>
#include <optional>
#include <span>
#include <sstream>

namespace troupe::native {

namespace {

constexpr std::size_t max_trace_lines = 12;
constexpr std::size_t max_compiler_lines = 24;

struct Place {
    std::string path;
    std::uint32_t line = 0;
    std::uint32_t column = 0;
};

std::vector<std::string> lines_of(std::string_view text) {
    std::vector<std::string> lines;
    std::istringstream stream{std::string(text)};
    for (std::string line; std::getline(stream, line);) {
        lines.push_back(line);
    }
    return lines;
}

bool mentions(std::string_view line, std::string_view words) {
    return line.find(words) != std::string_view::npos;
}

/// The `path:line` or `path:line:column` that a line of output starts with, if it is in the
/// project.
std::optional<Place> place_in(std::string_view line) {
    for (const std::string_view lead : {"In file included from ", "                 from "}) {
        line.remove_prefix(line.starts_with(lead) ? lead.size() : 0);
    }
    if (const std::size_t alias = line.find(project_alias); alias != std::string_view::npos) {
        line.remove_prefix(alias);
    }

    const std::size_t colon = line.find(':');
    if (colon == std::string_view::npos || line.starts_with(' ')) {
        return std::nullopt;
    }

    Place place{path_in_project(line.substr(0, colon))};
    const char* end = &line.back() + 1;
    const char* rest = std::from_chars(&line[colon] + 1, end, place.line).ptr;
    if (rest != end && *rest == ':') {
        std::from_chars(rest + 1, end, place.column);
    }
    return !place.path.empty() && place.line != 0 ? std::optional(place) : std::nullopt;
}

/// What a line says is wrong; empty if it reports no error.
std::string error_in(const std::string& line) {
    for (const std::string_view mark : {": error: ", ": fatal error: "}) {
        if (mentions(line, mark) && !line.starts_with(' ')) {
            return line.substr(line.find(mark) + mark.size());
        }
    }
    const std::size_t undefined = line.find(": undefined reference to ");
    return undefined != std::string::npos ? line.substr(undefined + 2) : "";
}

/// An error inside a template or a macro is the fault of the line that used it. GCC names that
/// before the error, and Clang after.
std::optional<Place> blame(std::span<const std::string> lines, std::size_t error) {
    std::optional<Place> place = place_in(lines[error]);
    for (std::size_t index = error; !place && index-- > 0;) {
        place = mentions(lines[index], "required from") ? place_in(lines[index]) : std::nullopt;
    }
    for (std::size_t index = error + 1;
         !place && index < lines.size() && !mentions(lines[index], ": error: "); ++index) {
        place = place_in(lines[index]);
    }
    for (std::size_t index = error; !place && index-- > 0;) {
        place = place_in(lines[index]);
    }
    return place;
}

} // namespace

std::string path_in_project(std::string_view spelled) {
    if (spelled.starts_with(project_alias) && spelled.size() > project_alias.size()) {
        spelled.remove_prefix(project_alias.size() + 1);
    }

    const std::string path = std::filesystem::path(spelled).lexically_normal().generic_string();
    return path.starts_with('/') || path.starts_with("../") || path.starts_with('<') ? "" : path;
}

host::Failure first_error_in(std::string_view output) {
    const std::vector<std::string> lines = lines_of(output);
    host::Failure failure{.message = "the compiler failed"};

    std::size_t rest = 0;
    const auto error =
        std::ranges::find_if(lines, [](const auto& line) { return !error_in(line).empty(); });
    if (error != lines.end()) {
        rest = static_cast<std::size_t>(error - lines.begin());
        const Place place = blame(lines, rest++).value_or(Place());
        failure = {place.path, place.line, error_in(*error), "", place.column};
    }

    for (std::size_t index = rest; index < lines.size(); ++index) {
        if (index - rest == max_compiler_lines) {
            failure.trace += "...\n";
            break;
        }

        std::string line = lines[index];
        if (const std::size_t alias = line.find(project_alias); alias != std::string::npos) {
            line.erase(0, alias + project_alias.size() + 1);
        }
        failure.trace += line + "\n";
    }
    return failure;
}

host::Failure locate(const std::filesystem::path& library, const Stack& stack) {
    std::filesystem::path program = platform::find_program("addr2line");
    program = program.empty() ? platform::find_program("llvm-addr2line") : program;
    if (program.empty() || stack.empty()) {
        return {};
    }

    std::vector<std::string> command{program, "-f", "-i", "-C", "-e", library};
    for (const std::uintptr_t address : stack) {
        // The call is the instruction before.
        std::ostringstream digits;
        digits << "0x" << std::hex << address - 1;
        command.push_back(digits.str());
    }

    // Each call, inlined or not, is a function's name on one line and a place on the next.
    const std::vector<std::string> lines = lines_of(platform::run_program(command, "/").output);
    host::Failure failure;
    std::size_t calls = 0;

    for (std::size_t index = 1; index < lines.size(); ++index) {
        const std::string& function = lines[index - 1];
        const std::optional<Place> place = place_in(lines[index]);

        // The wrapper of a hook is no call of the script's, but a hook that was inlined whole goes
        // by its name.
        if (!place || (calls > 0 && function.starts_with("troupe_hook_"))) {
            continue;
        }

        if (++calls == 1) {
            failure = {place->path, place->line};
        } else if (calls > max_trace_lines) {
            failure.trace += "...\n";
            break;
        }
        failure.trace +=
            place->path + ":" + std::to_string(place->line) + ": in " + function + "\n";
    }

    // A single line would only repeat the place of the error.
    failure.trace = calls > 1 ? failure.trace : "";
    return failure;
}

} // namespace troupe::native
