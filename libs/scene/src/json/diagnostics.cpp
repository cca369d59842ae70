#include "json/text_encoding.hpp"

#include <troupe/ecs/error.hpp>
#include <troupe/scene/diagnostics.hpp>
#include <troupe/scene/json.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <tuple>
#include <unordered_map>

namespace troupe {
namespace {

constexpr std::size_t indexed_block_bytes = 512;
constexpr std::size_t excerpt_reach = 80;

std::string_view severity_name(Severity severity) {
    return severity == Severity::error ? "error" : "warning";
}

/// One character out for each that comes in, so that a caret under the result still lines up.
std::string printable(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        const detail::Character character = detail::first_character(text);
        const bool is_control =
            character.code < 0x20 || (character.code >= 0x7F && character.code < 0xA0);

        detail::append_utf8(result, is_control ? U' ' : character.code);
        text.remove_prefix(character.bytes);
    }
    return result;
}

char folded(char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

/// Insertions, deletions, changes and swaps of neighbours, ignoring case.
std::size_t edit_distance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> two_back(to.size() + 1);
    std::vector<std::size_t> previous(to.size() + 1);
    std::vector<std::size_t> current(to.size() + 1);
    std::iota(previous.begin(), previous.end(), 0);

    for (std::size_t i = 1; i <= from.size(); ++i) {
        current[0] = i;
        for (std::size_t j = 1; j <= to.size(); ++j) {
            const std::size_t change = folded(from[i - 1]) == folded(to[j - 1]) ? 0 : 1;
            current[j] = std::min({previous[j] + 1, current[j - 1] + 1, previous[j - 1] + change});

            if (i > 1 && j > 1 && folded(from[i - 1]) == folded(to[j - 2]) &&
                folded(from[i - 2]) == folded(to[j - 1])) {
                current[j] = std::min(current[j], two_back[j - 2] + 1);
            }
        }
        two_back.swap(previous);
        previous.swap(current);
    }
    return previous.back();
}

} // namespace

SourceText::Cursor SourceText::advance(Cursor cursor, std::size_t from, std::size_t to) const {
    for (std::size_t at = from; at < to; ++at) {
        if (text_[at] == '\n' || (text_[at] == '\r' && text_[at + 1] != '\n')) {
            cursor = {cursor.line + 1, 1};
        } else if (!detail::is_continuation(text_[at])) {
            ++cursor.column;
        }
    }
    return cursor;
}

SourceLocation SourceText::locate(std::size_t offset) const {
    offset = std::min(offset, text_.size());

    const std::size_t block = offset / indexed_block_bytes;
    if (block_starts_.empty()) {
        block_starts_.emplace_back();
    }
    while (block_starts_.size() <= block) {
        const std::size_t end = block_starts_.size() * indexed_block_bytes;
        block_starts_.push_back(advance(block_starts_.back(), end - indexed_block_bytes, end));
    }
    const Cursor cursor = advance(block_starts_[block], block * indexed_block_bytes, offset);

    const auto ends_line = [&](std::size_t at) { return text_[at] == '\n' || text_[at] == '\r'; };
    std::size_t first = offset;
    while (first > 0 && !ends_line(first - 1) && offset - first < excerpt_reach) {
        --first;
    }
    std::size_t last = offset;
    while (last < text_.size() && !ends_line(last) && last - offset < excerpt_reach) {
        ++last;
    }

    const bool is_cut_before = first > 0 && !ends_line(first - 1);
    const bool is_cut_after = last < text_.size() && !ends_line(last);
    while (first < offset && detail::is_continuation(text_[first])) {
        ++first;
    }
    while (last > offset && detail::is_continuation(text_[last])) {
        --last;
    }

    const std::string lead = is_cut_before ? "..." : "";
    return {
        .file = name_,
        .line = cursor.line,
        .column = cursor.column,
        .source_line = lead + text_.substr(first, last - first) + (is_cut_after ? "..." : ""),
        .source_column =
            static_cast<std::uint32_t>(lead.size()) + advance({}, first, offset).column,
    };
}

bool Diagnostics::is_full(Severity severity) const {
    return (severity == Severity::error ? errors_ : warnings_) >= max_kept;
}

void Diagnostics::add(Diagnostic diagnostic) {
    std::size_t& count = diagnostic.severity == Severity::error ? errors_ : warnings_;
    if (is_full(diagnostic.severity)) {
        ++count;
        return;
    }

    const SourceLocation& at = diagnostic.location;
    std::string key = fmt::format("{}:{}:{}:{}", at.file, at.line, at.column, diagnostic.message);
    if (seen_.insert(std::move(key)).second) {
        ++count;
        kept_.push_back(std::move(diagnostic));
    }
}

void Diagnostics::append(const Diagnostics& others) {
    std::size_t unkept_errors = others.errors_;
    std::size_t unkept_warnings = others.warnings_;
    for (const Diagnostic& diagnostic : others.kept_) {
        --(diagnostic.severity == Severity::error ? unkept_errors : unkept_warnings);
        add(diagnostic);
    }

    errors_ += unkept_errors;
    warnings_ += unkept_warnings;
}

void Diagnostics::add_at(Severity severity, SourcePosition position, std::string message,
                         std::string hint) {
    add({severity, is_full(severity) ? SourceLocation{} : position.locate(), std::move(message),
         std::move(hint)});
}

void Diagnostics::error(SourcePosition position, std::string message, std::string hint) {
    add_at(Severity::error, position, std::move(message), std::move(hint));
}

void Diagnostics::warning(SourcePosition position, std::string message, std::string hint) {
    add_at(Severity::warning, position, std::move(message), std::move(hint));
}

void Diagnostics::file_error(const std::filesystem::path& file, std::string message,
                             std::string hint) {
    add({Severity::error, {.file = display_name(file)}, std::move(message), std::move(hint)});
}

void Diagnostics::promote_warnings() {
    for (Diagnostic& diagnostic : kept_) {
        diagnostic.severity = Severity::error;
    }
    errors_ += warnings_;
    warnings_ = 0;
}

std::vector<Diagnostic> Diagnostics::sorted() const {
    std::unordered_map<std::string, std::size_t> file_ranks;
    for (const Diagnostic& diagnostic : kept_) {
        file_ranks.try_emplace(diagnostic.location.file, file_ranks.size());
    }

    std::vector<Diagnostic> result = kept_;
    std::ranges::stable_sort(result, {}, [&](const Diagnostic& diagnostic) {
        const SourceLocation& at = diagnostic.location;
        return std::tuple(file_ranks.at(at.file), at.line, at.column);
    });
    return result;
}

std::string Diagnostics::to_text() const {
    std::string text;
    for (const Diagnostic& diagnostic : sorted()) {
        text += troupe::to_text(diagnostic);
    }

    if (const std::size_t more = errors_ + warnings_ - kept_.size(); more != 0) {
        text += fmt::format("... and {} more\n", more);
    }
    return text;
}

std::string Diagnostics::to_json() const {
    std::string items;
    for (const Diagnostic& diagnostic : sorted()) {
        const SourceLocation& at = diagnostic.location;
        items += items.empty() ? "\n  " : ",\n  ";
        items += fmt::format(R"({{"severity": "{}", "file": {}, "line": {}, "column": {}, )"
                             R"("message": {}, "hint": {}, "source_line": {}}})",
                             severity_name(diagnostic.severity), json_quoted(at.file), at.line,
                             at.column, json_quoted(diagnostic.message),
                             json_quoted(diagnostic.hint), json_quoted(at.source_line));
    }

    return fmt::format("{{\"errors\": {}, \"warnings\": {}, \"diagnostics\": [{}{}]}}\n", errors_,
                       warnings_, items, items.empty() ? "" : "\n");
}

void Diagnostics::throw_if_errors() const {
    if (!has_errors()) {
        return;
    }

    std::string text;
    for (const Diagnostic& diagnostic : sorted()) {
        if (diagnostic.severity != Severity::error) {
            continue;
        }

        // With no place of its own, it will follow the place of whatever catches it.
        const auto& [severity, location, message, hint] = diagnostic;
        text +=
            location.file.empty()
                ? printable(fmt::format("{}{}{}", message, hint.empty() ? "" : "; ", hint)) + '\n'
                : troupe::to_text(diagnostic);
    }
    text.pop_back();
    throw Error(text);
}

std::string to_text(const Diagnostic& diagnostic) {
    const SourceLocation& at = diagnostic.location;

    std::string text = printable(at.file);
    if (at.line != 0) {
        text += fmt::format(":{}:{}", at.line, std::max(at.column, 1U));
    }
    text += fmt::format("{}{}: {}\n", text.empty() ? "" : ": ", severity_name(diagnostic.severity),
                        printable(diagnostic.message));

    if (!at.source_line.empty()) {
        text += fmt::format("    {}\n", printable(at.source_line));
        if (at.source_column != 0) {
            text += fmt::format("    {:>{}}\n", '^', at.source_column);
        }
    }
    if (!diagnostic.hint.empty()) {
        text += fmt::format("    hint: {}\n", printable(diagnostic.hint));
    }
    return text;
}

std::string_view nearest_name(std::string_view name, std::span<const std::string_view> known) {
    constexpr std::size_t longest_compared = 128;
    if (name.size() > longest_compared) {
        return {};
    }

    std::string_view best;
    std::size_t best_distance = std::max<std::size_t>(name.size() / 3, 1) + 1;
    for (const std::string_view candidate : known) {
        const std::size_t shorter = std::min(name.size(), candidate.size());
        if (std::max(name.size(), candidate.size()) - shorter >= best_distance) {
            continue;
        }

        // A name in which every letter must change is no slip, however short it is.
        const std::size_t distance = edit_distance(name, candidate);
        if (distance < best_distance && distance < std::max(name.size(), candidate.size())) {
            best = candidate;
            best_distance = distance;
        }
    }
    if (!best.empty() || name.size() < 3) {
        return best;
    }

    // An abbreviation, such as "pos", is far from its word by edits.
    const auto longer = std::ranges::find_if(
        known, [&](std::string_view candidate) { return candidate.starts_with(name); });
    return longer != known.end() ? *longer : std::string_view();
}

std::string did_you_mean(std::string_view name, std::span<const std::string_view> known) {
    const std::string_view nearest = nearest_name(name, known);
    return nearest.empty() ? "" : fmt::format("did you mean {}?", json_quoted(nearest));
}

std::string display_name(const std::filesystem::path& file) {
    const std::filesystem::path normal = file.lexically_normal();

    std::error_code ignored;
    const std::filesystem::path relative =
        normal.lexically_relative(std::filesystem::current_path(ignored));
    const bool is_below = !relative.empty() && *relative.begin() != "..";
    return (is_below ? relative : normal).generic_string();
}

} // namespace troupe
