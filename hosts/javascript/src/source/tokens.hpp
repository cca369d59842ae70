#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace troupe::javascript {

struct Token {
    enum class Kind : std::uint8_t {
        word, ///< A name or a keyword.
        string,
        literal, ///< A number, a regular expression, or a template with nothing substituted.
        open,    ///< A bracket, or the part of a template before a substitution.
        close,
        punctuator,
        end,
    };

    std::string_view text;
    Kind kind = Kind::end;
    bool starts_line = false;
    bool is_member = false;    ///< Follows a dot, and so is no keyword.
    std::uint32_t line = 0;    ///< From 0.
    std::uint32_t depth = 0;   ///< How many brackets it lies inside.
    std::uint32_t partner = 0; ///< The index of the matching bracket; of any other token, its own.

    [[nodiscard]] bool is(std::string_view spelling) const {
        return text == spelling && !is_member;
    }

    /// `spellings` are separated by spaces.
    [[nodiscard]] bool is_one_of(std::string_view spellings) const;

    /// Whether what follows it would be an operator, and not an operand.
    [[nodiscard]] bool ends_operand() const;
};

/// A program's tokens, without its comments. Any text gives some; judging them is left to QuickJS.
class Tokens {
public:
    /// Borrows the text, whose lines must end in line feeds alone.
    explicit Tokens(std::string_view text);

    /// Outside the program, a token of the kind `end`. So is that before the first.
    [[nodiscard]] const Token& operator[](std::size_t index) const {
        return index < tokens_.size() ? tokens_[index] : tokens_.back();
    }

    [[nodiscard]] std::size_t size() const { return tokens_.size() - 1; }

    /// The index of the next token that is not inside this one's brackets.
    [[nodiscard]] std::size_t after(std::size_t index) const;

private:
    std::vector<Token> tokens_;
};

} // namespace troupe::javascript
