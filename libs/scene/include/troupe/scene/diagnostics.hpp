// What is wrong with a file, and where.
//
// Readers do not stop at the first fault and do not throw for bad input. They add to a
// `Diagnostics` and carry on, so that one pass reports everything.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

namespace troupe {

/// A place in a file, as an editor counts it: from 1, in characters. Line 0 is the whole file.
struct SourceLocation {
    std::string file;
    std::uint32_t line = 0;
    std::uint32_t column = 0;

    /// The text of that line, cut down to the part around the column if it is long.
    std::string source_line;

    /// The column within `source_line`.
    std::uint32_t source_column = 0;
};

/// A file's name and its text in UTF-8.
class SourceText {
public:
    SourceText() = default;
    SourceText(std::string name, std::string text)
        : name_(std::move(name)), text_(std::move(text)) {}

    const std::string& name() const { return name_; }
    const std::string& text() const { return text_; }

    /// LF, CRLF and CR each end a line. The first call indexes the text and so is not thread-safe;
    /// later ones take constant time, even in a file that is one long line.
    SourceLocation locate(std::size_t offset) const;

private:
    struct Cursor {
        std::uint32_t line = 1;
        std::uint32_t column = 1;
    };

    Cursor advance(Cursor cursor, std::size_t from, std::size_t to) const;

    std::string name_;
    std::string text_;
    mutable std::vector<Cursor> block_starts_;
};

/// A byte in a text that outlives this. The default is nowhere.
struct SourcePosition {
    const SourceText* source = nullptr;
    std::uint32_t offset = 0;

    SourceLocation locate() const {
        return source != nullptr ? source->locate(offset) : SourceLocation{};
    }
};

enum class Severity : std::uint8_t { warning, error };

struct Diagnostic {
    Severity severity = Severity::error;
    SourceLocation location;
    std::string message;

    /// What to do about it. May be empty.
    std::string hint;
};

/// The faults found so far. One that is reported twice, as in a prefab placed twice, counts once.
class Diagnostics {
public:
    /// Beyond this many of a severity, faults are counted but not kept.
    static constexpr std::size_t max_kept = 1000;

    void add(Diagnostic diagnostic);
    void append(const Diagnostics& others);
    void error(SourcePosition position, std::string message, std::string hint = {});
    void warning(SourcePosition position, std::string message, std::string hint = {});

    /// An error about a file as a whole.
    void file_error(const std::filesystem::path& file, std::string message, std::string hint = {});

    /// Whether another of that severity would only be counted, so that no hint is worth finding.
    bool is_full(Severity severity) const;

    /// Turns every warning so far into an error.
    void promote_warnings();

    std::size_t error_count() const { return errors_; }
    std::size_t warning_count() const { return warnings_; }
    bool has_errors() const { return errors_ != 0; }
    bool empty() const { return errors_ + warnings_ == 0; }

    /// Files in the order of their first fault, and each file's faults from top to bottom.
    std::vector<Diagnostic> sorted() const;

    /// All of them as `troupe::to_text` writes one, and how many more were not kept.
    std::string to_text() const;

    /// `{"errors": N, "warnings": N, "diagnostics": [...]}`, each with `severity`, `file`, `line`,
    /// `column`, `message`, `hint` and `source_line`.
    std::string to_json() const;

    /// Throws a `troupe::Error` that lists the errors, if there are any. One that is in no file is
    /// only its message and hint.
    void throw_if_errors() const;

private:
    void add_at(Severity severity, SourcePosition position, std::string message, std::string hint);

    std::vector<Diagnostic> kept_;
    std::unordered_set<std::string> seen_;
    std::size_t errors_ = 0;
    std::size_t warnings_ = 0;
};

/// `file:line:column: error: message`, then the source line with a caret, then the hint. Ends in a
/// newline. Control characters from the file are shown as spaces, never sent to the terminal.
std::string to_text(const Diagnostic& diagnostic);

/// The known name that `name` is most likely a slip for; empty if none is close.
std::string_view nearest_name(std::string_view name, std::span<const std::string_view> known);

/// A hint that suggests `nearest_name`; empty if there is none.
std::string did_you_mean(std::string_view name, std::span<const std::string_view> known);

/// How messages name a file: from the working directory if it is under it, otherwise in full.
std::string display_name(const std::filesystem::path& file);

} // namespace troupe
