// Finds them in Lua 5.4 and LuaJIT, neither of which lends its parser.

#include "file_locals.hpp"

#include <algorithm>
#include <initializer_list>
#include <span>

namespace troupe::lua {

namespace {

bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

bool is_word_character(char character) {
    const int lower = character | 0x20;
    return is_digit(character) || character == '_' || (lower >= 'a' && lower <= 'z');
}

/// Just enough of Lua's grammar to tell where statements end. Operators of several characters come
/// out one character at a time, which serves, except for the dots and `::`.
class Tokens {
public:
    explicit Tokens(std::string_view source) : source_(source) { advance(); }

    [[nodiscard]] std::string_view text() const { return text_; }
    [[nodiscard]] bool done() const { return text_.empty(); }
    [[nodiscard]] std::size_t previous_end() const { return previous_end_; }

    [[nodiscard]] bool is(std::initializer_list<std::string_view> choices) const {
        return std::find(choices.begin(), choices.end(), text_) != choices.end();
    }

    [[nodiscard]] bool is_string() const {
        return text_.size() > 1 && (text_[0] == '"' || text_[0] == '\'' || text_[0] == '[');
    }

    [[nodiscard]] bool is_name() const {
        return !done() && is_word_character(text_[0]) && !is_digit(text_[0]) &&
               !is({"nil", "true", "false", "function"});
    }

    bool accept(std::string_view text) {
        const bool found = text_ == text;
        if (found) {
            advance();
        }
        return found;
    }

    void advance() {
        previous_end_ = offset_;
        skip_blanks();

        const std::size_t start = offset_;
        skip_token();
        offset_ = std::min(offset_, source_.size());
        text_ = source_.substr(start, offset_ - start);
    }

    /// Passes one token, or the whole block or bracket that it opens.
    void skip_group() {
        int depth = 0;
        do {
            depth += is({"function", "do", "if", "repeat", "(", "[", "{"}) ? 1 : 0;
            depth -= is({"end", "until", ")", "]", "}"}) ? 1 : 0;
            advance();
        } while (depth > 0 && !done());
    }

private:
    [[nodiscard]] char peek(std::size_t ahead = 0) const {
        return offset_ + ahead < source_.size() ? source_[offset_ + ahead] : '\0';
    }

    void skip_blanks() {
        while (true) {
            offset_ = std::min(source_.find_first_not_of(" \t\r\n\f\v", offset_), source_.size());
            if (peek() != '-' || peek(1) != '-') {
                return;
            }

            offset_ += 2;
            if (!skip_long_bracket()) {
                offset_ = std::min(source_.find_first_of("\r\n", offset_), source_.size());
            }
        }
    }

    bool skip_long_bracket() {
        std::size_t level = 0;
        while (peek(level + 1) == '=') {
            ++level;
        }
        if (peek() != '[' || peek(level + 1) != '[') {
            return false;
        }

        const std::string closing = "]" + std::string(level, '=') + "]";
        const std::size_t found = source_.find(closing, offset_);
        offset_ = found == std::string_view::npos ? source_.size() : found + closing.size();
        return true;
    }

    void skip_token() {
        const char first = peek();
        if (first == '"' || first == '\'') {
            for (++offset_; offset_ < source_.size() && peek() != first; ++offset_) {
                offset_ += peek() == '\\' ? 1 : 0;
            }
            ++offset_;
        } else if (is_digit(first) || (first == '.' && is_digit(peek(1)))) {
            // The sign of an exponent comes out as an operator between two numbers.
            while (is_word_character(peek()) || peek() == '.') {
                ++offset_;
            }
        } else if (is_word_character(first)) {
            while (is_word_character(peek())) {
                ++offset_;
            }
        } else if (first == '.' || first == ':') {
            const std::size_t limit = offset_ + (first == '.' ? 3 : 2);
            while (peek() == first && offset_ < limit) {
                ++offset_;
            }
        } else if (!skip_long_bracket()) {
            ++offset_;
        }
    }

    std::string_view source_;
    std::string_view text_;
    std::size_t offset_ = 0;
    std::size_t previous_end_ = 0;
};

void skip_operand(Tokens& tokens) {
    const bool takes_suffixes = tokens.is_name() || tokens.is({"("});
    tokens.skip_group();

    while (takes_suffixes) {
        if (tokens.accept(".") || tokens.accept(":")) {
            tokens.advance();
        } else if (tokens.is({"(", "[", "{"}) || tokens.is_string()) {
            tokens.skip_group();
        } else {
            return;
        }
    }
}

bool at_binary_operator(const Tokens& tokens) {
    return tokens.is(
        {",", "+", "-", "*", "/", "%", "^", "&", "|", "~", "<", ">", "=", "..", "and", "or"});
}

void skip_expressions(Tokens& tokens) {
    do {
        while (at_binary_operator(tokens) || tokens.is({"not", "#"})) {
            tokens.advance();
        }
        skip_operand(tokens);
    } while (at_binary_operator(tokens));
}

/// Reads what follows `local`.
void read_declaration(Tokens& tokens, std::vector<FileLocal>& locals) {
    const std::size_t first = locals.size();
    do {
        const std::string name(tokens.text());
        FileLocal& local = locals.emplace_back(FileLocal{name, name});
        tokens.advance();
        if (tokens.accept("<")) {
            local.target = "local " + name + " <const>";
            tokens.advance();
            tokens.accept(">");
        }
    } while (tokens.accept(","));

    if (tokens.accept("=")) {
        skip_expressions(tokens);
    }

    for (FileLocal& local : std::span(locals).subspan(first)) {
        local.statement_end = tokens.previous_end();
    }
}

} // namespace

std::vector<FileLocal> find_file_locals(std::string_view source) {
    std::vector<FileLocal> locals;
    for (Tokens tokens(source); !tokens.done();) {
        if (!tokens.accept("local")) {
            tokens.skip_group();
        } else if (!tokens.is({"function"})) {
            read_declaration(tokens, locals);
        }
    }
    return locals;
}

} // namespace troupe::lua
