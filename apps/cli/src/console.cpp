#include "console.hpp"

#include <platform/streams.hpp>

#include <cerrno>
#include <cstdio>
#include <set>
#include <system_error>

namespace troupe::cli {
namespace {

bool progress_is_shown = false;
bool output_is_mid_line = false;
int output_error = 0;

void put_on_standard_error(std::string_view text) {
    std::fwrite(text.data(), 1, text.size(), stderr);
}

void erase_progress() {
    if (progress_is_shown) {
        put_on_standard_error("\r\x1b[K");
        progress_is_shown = false;
    }
}

} // namespace

void write_output(std::string_view text) {
    if (text.empty() || output_has_failed()) {
        return;
    }

    erase_progress();
    output_is_mid_line = !text.ends_with('\n');
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size()) {
        output_error = errno;
    }
}

void flush_output() {
    if (!output_has_failed() && std::fflush(stdout) != 0) {
        output_error = errno;
    }
}

bool output_has_failed() {
    return output_error != 0;
}

void finish_output() {
    flush_output();
    if (output_has_failed() && output_error != EPIPE) {
        throw std::system_error(output_error, std::generic_category(),
                                "cannot write to standard output");
    }
}

void write_note(std::string_view text) {
    erase_progress();
    flush_output();
    put_on_standard_error(text);
}

void write_problems(std::string_view text) {
    static std::set<std::string, std::less<>> warnings_given;
    constexpr std::string_view label = "warning: ";
    constexpr std::size_t most_remembered = 10'000;

    const auto line_at = [&](std::size_t start) {
        return text.substr(start, text.find('\n', start) - start);
    };
    if (text.starts_with(label) && warnings_given.contains(line_at(0))) {
        return;
    }

    for (std::size_t at = text.find(label);
         at != std::string_view::npos && warnings_given.size() < most_remembered;
         at = text.find(label, at + 1)) {
        warnings_given.emplace(line_at(at));
    }
    write_note(text);
}

void write_error(std::string_view message) noexcept {
    write_note("troupe: error: ");
    write_note(message);
    write_note(message.ends_with('\n') ? "" : "\n");
}

void show_progress(std::string_view line) {
    static const bool can_redraw = platform::standard_error_is_terminal();

    if (can_redraw && !output_is_mid_line) {
        write_note(line);
        progress_is_shown = true;
    }
}

std::string counted(std::uint64_t count, std::string_view one, std::string_view many) {
    std::string text = std::to_string(count);
    for (std::size_t end = text.size(); end > 3; end -= 3) {
        text.insert(end - 3, ",");
    }
    return text.append(" ").append(count == 1 ? one : many);
}

} // namespace troupe::cli
