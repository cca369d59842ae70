// The pass that runs when simdjson declines a file.
//
// simdjson takes strict JSON only, and often cannot say where it stopped. This pass walks the
// grammar a byte at a time, blanking what we allow beyond the standard, and explains the first
// real fault in the terms of the slips that people make. Strict, correct files never come here.
#include "json/json_syntax.hpp"

#include "json/text_encoding.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

namespace troupe::detail {
namespace {

bool is_digit(char byte) {
    return byte >= '0' && byte <= '9';
}

bool is_space(char byte) {
    return byte == ' ' || byte == '\t' || byte == '\n' || byte == '\r';
}

bool is_word_part(char byte) {
    return is_digit(byte) || (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') ||
           byte == '_' || byte == '.' || byte == '+' || byte == '-';
}

/// The end of the comment at `at`: `at` itself if there is none, npos if it is never closed.
std::size_t comment_end(std::string_view text, std::size_t at) {
    if (text.substr(at).starts_with("//")) {
        return std::min(text.find_first_of("\r\n", at), text.size());
    }
    if (text.substr(at).starts_with("/*")) {
        const std::size_t close = text.find("*/", at + 2);
        return close == std::string_view::npos ? close : close + 2;
    }
    return at;
}

class SyntaxChecker {
public:
    explicit SyntaxChecker(std::string& text) : text_(text) {}

    std::optional<SyntaxFault> run() {
        if (skip_blanks() && at_end()) {
            fail(0, "the file is empty", "it should hold JSON, such as {}");
        }
        if (!fault_ && value(0) && skip_blanks() && !at_end()) {
            unexpected("the end of the file");
        }
        return fault_;
    }

private:
    bool at_end() const { return at_ >= text_.size(); }
    char peek() const { return text_[at_]; }
    std::string_view rest() const { return std::string_view(text_).substr(at_); }

    std::string_view word() const {
        const std::string_view text = rest();
        return {text.begin(), std::ranges::find_if_not(text, is_word_part)};
    }

    bool fail(std::size_t offset, std::string message, std::string hint = {}) {
        fault_ = {offset, std::move(message), std::move(hint)};
        return false;
    }

    bool not_utf8() { return fail(at_, "this text is not UTF-8", "save the file as UTF-8"); }

    bool unexpected(std::string_view expected, std::string hint = {}) {
        const Character character = first_character(rest());
        if (!character.is_valid) {
            return not_utf8();
        }

        constexpr std::size_t longest_shown = 40;
        std::string found = fmt::format("'{}'", word().substr(0, longest_shown));
        if (character.code < 0x20 || character.code >= 0x7F) {
            found = fmt::format("the character U+{:04X}", std::uint32_t{character.code});
            hint = "retype it: it may be invisible, or have been pasted from formatted text";
        } else if (word().empty()) {
            found = fmt::format("'{}'", peek());
        }

        if (peek() == '\'' || character.code == U'\u201C' || character.code == U'\u201D') {
            hint = "JSON strings take straight double quotes";
        } else if (peek() == '#') {
            hint = "a comment starts with //";
        } else if (rest().starts_with("<<<<<<<")) {
            hint = "resolve the merge conflict";
        } else if (rest().starts_with("```")) {
            hint = "remove the Markdown fence around the JSON";
        }
        return fail(at_, fmt::format("expected {}, but found {}", expected, found),
                    std::move(hint));
    }

    bool skip_blanks() {
        while (!at_end()) {
            if (is_space(peek())) {
                ++at_;
                continue;
            }

            const std::size_t end = comment_end(text_, at_);
            if (end == at_) {
                break;
            }
            if (end == std::string_view::npos) {
                return fail(at_, "this comment is never closed", "end it with */");
            }
            std::fill(&text_[at_], &text_[end], ' ');
            at_ = end;
        }
        return true;
    }

    bool value(std::size_t depth) {
        if (peek() == '{' || peek() == '[') {
            return container(depth + 1);
        }
        if (peek() == '"') {
            return string();
        }

        const std::string_view token = word();
        if (token == "true" || token == "false" || token == "null" ||
            (!token.empty() && number_length(token) == token.size())) {
            at_ += token.size();
            return true;
        }

        if (token.empty()) {
            return unexpected("a value");
        }
        if (token == "NaN" || token.ends_with("Infinity")) {
            return unexpected("a value", "numbers must be finite");
        }
        if (is_digit(peek()) || peek() == '-' || peek() == '+' || peek() == '.') {
            return unexpected("a value", "write numbers like 12, -0.5 or 1e-3");
        }
        return unexpected("a value", "text goes in double quotes; true, false and null are in "
                                     "lower case");
    }

    bool container(std::size_t depth) {
        if (depth > max_json_depth) {
            return fail(at_, fmt::format("brackets nest more than {} deep", max_json_depth),
                        "that limit leaves room for the 128 levels of children a scene may have");
        }

        const std::size_t opening = at_++;
        const bool is_object = text_[opening] == '{';
        const char closer = is_object ? '}' : ']';
        const auto next_token = [&] {
            return skip_blanks() &&
                   (!at_end() ||
                    fail(opening, fmt::format("this '{}' is never closed", text_[opening]),
                         "the file may have been cut short"));
        };

        if (!next_token()) {
            return false;
        }
        while (peek() != closer) {
            if (is_object && !(key() && next_token() && colon() && next_token())) {
                return false;
            }
            if (!value(depth) || !next_token()) {
                return false;
            }
            if (peek() == closer) {
                break;
            }
            if (peek() != ',') {
                const bool starts_value = peek() == '"' || peek() == '{' || is_word_part(peek());
                return unexpected(fmt::format("',' or '{}'", closer),
                                  starts_value ? "is a comma missing before this?" : "");
            }

            const std::size_t comma = at_++;
            if (!next_token()) {
                return false;
            }
            if (peek() == closer) {
                text_[comma] = ' ';
            }
        }

        ++at_;
        return true;
    }

    bool key() {
        return peek() == '"' ? string()
                             : unexpected("a key", word().empty() ? "" : "put it in double quotes");
    }

    bool colon() {
        if (peek() != ':') {
            return unexpected("':' after the key");
        }
        ++at_;
        return true;
    }

    bool string() {
        const std::size_t opening = at_++;
        while (!at_end() && peek() != '\n' && peek() != '\r') {
            const Character character = first_character(rest());
            if (character.code == '"') {
                ++at_;
                return true;
            }
            if (!character.is_valid) {
                return not_utf8();
            }
            if (character.code < 0x20) {
                return fail(at_, "a string cannot hold a raw tab or other control character",
                            fmt::format("write it as \\u{:04x}", std::uint32_t{character.code}));
            }

            if (character.code != '\\') {
                at_ += character.bytes;
            } else if (!escape()) {
                return false;
            }
        }
        return fail(opening, "this string is not closed on its line",
                    "end it with \", and write a line break inside it as \\n");
    }

    /// The UTF-16 unit that a `\uXXXX` at the cursor stands for, stepping over it.
    std::optional<char32_t> unicode_escape() {
        constexpr std::size_t length = 6;
        const std::string_view text = rest().substr(0, length);
        std::uint32_t unit = 0;
        if (text.size() < length || !text.starts_with("\\u") ||
            std::from_chars(&text[2], &text[0] + length, unit, 16).ptr != &text[0] + length) {
            return std::nullopt;
        }

        at_ += length;
        return unit;
    }

    bool escape() {
        const std::size_t start = at_;
        if (std::string_view("\"\\/bfnrt").find(text_[at_ + 1]) != std::string_view::npos) {
            at_ += 2;
            return true;
        }

        const std::optional<char32_t> unit = unicode_escape();
        if (!unit) {
            return fail(start, "this is not an escape that JSON knows",
                        "write a backslash as \\\\, and separate folders with /");
        }
        if (is_low_surrogate(*unit) ||
            (is_high_surrogate(*unit) && !is_low_surrogate(unicode_escape().value_or(0)))) {
            return fail(start, "this escape is half of a surrogate pair");
        }
        return true;
    }

    std::string& text_;
    std::size_t at_ = 0;
    std::optional<SyntaxFault> fault_;
};

} // namespace

std::optional<SyntaxFault> make_strict(std::string& text) {
    return SyntaxChecker(text).run();
}

std::size_t number_length(std::string_view text) {
    std::size_t at = 0;
    const auto take = [&](std::string_view any) {
        const bool found = at < text.size() && any.find(text[at]) != std::string_view::npos;
        at += found ? 1 : 0;
        return found;
    };
    const auto take_digits = [&] {
        const std::size_t first = at;
        while (at < text.size() && is_digit(text[at])) {
            ++at;
        }
        return at != first;
    };

    take("-");
    if (!take("0") && !take_digits()) {
        return 0;
    }
    if (take(".") && !take_digits()) {
        return 0;
    }
    if (take("eE")) {
        take("+-");
        return take_digits() ? at : 0;
    }
    return at;
}

std::size_t skip_trivia_in_line(std::string_view text, std::size_t at) {
    while (at < text.size()) {
        const std::size_t end =
            text[at] == ' ' || text[at] == '\t' ? at + 1 : comment_end(text, at);
        if (end == at) {
            break;
        }
        at = end;
    }
    return at;
}

std::size_t skip_trivia(std::string_view text, std::size_t at) {
    at = skip_trivia_in_line(text, at);
    while (at < text.size() && is_space(text[at])) {
        at = skip_trivia_in_line(text, at + 1);
    }
    return at;
}

std::size_t skip_value(std::string_view text, std::size_t at) {
    std::size_t depth = 0;
    do {
        at = skip_trivia(text, at);
        const char first = text[at++];

        if (first == '{' || first == '[') {
            ++depth;
        } else if (first == '}' || first == ']') {
            --depth;
        } else if (first == '"') {
            while (text[at] != '"') {
                at += text[at] == '\\' ? 2 : 1;
            }
            ++at;
        } else if (is_word_part(first)) {
            while (at < text.size() && is_word_part(text[at])) {
                ++at;
            }
        }
    } while (depth > 0);
    return at;
}

} // namespace troupe::detail
