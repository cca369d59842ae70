#include "source/tokens.hpp"

#include <algorithm>
#include <array>

namespace troupe::javascript {

namespace {

using TokenKind = Token::Kind;

bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

bool is_in_word(char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
           is_digit(letter) || letter == '_' || letter == '$' || letter == '#' || letter == '\\' ||
           static_cast<unsigned char>(letter) >= 0x80;
}

/// The length of the white space character at the start of the text, or 0.
std::size_t space_length(std::string_view text) {
    static constexpr std::array<std::string_view, 8> wide{"\u00a0", "\u1680", "\u2028", "\u2029",
                                                          "\u202f", "\u205f", "\u3000", "\ufeff"};
    if (static_cast<unsigned char>(text[0]) < 0x80) {
        return text[0] == ' ' || (text[0] >= '\t' && text[0] <= '\r') ? 1 : 0;
    }
    if (text.substr(0, 3) >= "\u2000" && text.substr(0, 3) <= "\u200a") {
        return 3;
    }

    const auto found =
        std::ranges::find_if(wide, [&](std::string_view space) { return text.starts_with(space); });
    return found != wide.end() ? found->size() : 0;
}

/// Operators are told apart only as far as a lone `=` or a lone dot could be mistaken.
std::size_t punctuator_length(std::string_view text) {
    for (const std::string_view spelling : {"...", "===", "!==", "=>", "++", "--"}) {
        if (text.starts_with(spelling)) {
            return spelling.size();
        }
    }

    const bool takes_equals = std::string_view("=!<>+-*/%&|^?").find(text[0]) != text.npos;
    return takes_equals && text.substr(1).starts_with('=') ? 2 : 1;
}

class Lexer {
public:
    Lexer(std::string_view text, std::vector<Token>& tokens) : rest_(text), tokens_(tokens) {}

    void run() {
        while (skip_blanks()) {
            read_token();
        }
        emit(TokenKind::end, 0);
    }

private:
    void advance(std::size_t length) {
        const std::string_view passed = rest_.substr(0, length);
        line_ += static_cast<std::uint32_t>(std::ranges::count(passed, '\n'));
        rest_.remove_prefix(passed.size());
    }

    /// The length up to the end of the first `ending`, or of all that is left.
    [[nodiscard]] std::size_t length_through(std::string_view ending, std::size_t from) const {
        return std::min(rest_.find(ending, from), rest_.size()) + ending.size();
    }

    [[nodiscard]] bool at_line_start() const { return tokens_.empty() || line_ != last_line_; }

    /// False at the end of the text.
    bool skip_blanks() {
        while (!rest_.empty()) {
            if (const std::size_t length = space_length(rest_)) {
                advance(length);
            } else if (rest_.starts_with("//") || rest_.starts_with("<!--") ||
                       (at_line_start() && rest_.starts_with("-->"))) {
                advance(length_through("\n", 0));
            } else if (rest_.starts_with("/*")) {
                advance(length_through("*/", 2));
            } else {
                return true;
            }
        }
        return false;
    }

    void emit(TokenKind kind, std::size_t length) {
        const auto index = static_cast<std::uint32_t>(tokens_.size());
        Token token{.text = rest_.substr(0, length),
                    .kind = kind,
                    .starts_line = at_line_start(),
                    .is_member = kind == TokenKind::word && index != 0 && tokens_.back().is("."),
                    .line = line_,
                    .partner = index};

        if (kind == TokenKind::close && !open_.empty()) {
            token.partner = open_.back();
            tokens_[open_.back()].partner = index;
            open_.pop_back();
        }
        token.depth = static_cast<std::uint32_t>(open_.size());
        if (kind == TokenKind::open) {
            open_.push_back(index);
        }

        tokens_.push_back(token);
        advance(length);
        last_line_ = line_;
    }

    void read_token() {
        const char first = rest_[0];
        if (first == '"' || first == '\'') {
            emit(TokenKind::string, string_length());
        } else if (first == '`' || (first == '}' && in_substitution())) {
            read_template();
        } else if (first == '(' || first == '[' || first == '{') {
            emit(TokenKind::open, 1);
        } else if (first == ')' || first == ']' || first == '}') {
            emit(TokenKind::close, 1);
        } else if (is_in_word(first)) {
            emit(is_digit(first) ? TokenKind::literal : TokenKind::word, word_length());
        } else if (const std::size_t length = first == '/' ? pattern_length() : 0) {
            emit(TokenKind::literal, length);
        } else {
            emit(TokenKind::punctuator, punctuator_length(rest_));
        }
    }

    /// A number keeps its point, so that the word after `1.` is not taken for a member.
    [[nodiscard]] std::size_t word_length() const {
        std::size_t length = 1;
        while (length < rest_.size() && space_length(rest_.substr(length)) == 0 &&
               (is_in_word(rest_[length]) || (rest_[length] == '.' && is_digit(rest_[0])))) {
            ++length;
        }
        return length;
    }

    [[nodiscard]] std::size_t string_length() const {
        std::size_t last = 1;
        while (last < rest_.size() && rest_[last] != rest_[0] && rest_[last] != '\n') {
            last += rest_[last] == '\\' ? 2 : 1;
        }
        return last + 1;
    }

    [[nodiscard]] bool in_substitution() const {
        return !open_.empty() && tokens_[open_.back()].text.ends_with("${");
    }

    void read_template() {
        std::size_t last = 1;
        while (last < rest_.size() && rest_[last] != '`' && rest_.substr(last, 2) != "${") {
            last += rest_[last] == '\\' ? 2 : 1;
        }

        const bool goes_on = last < rest_.size() && rest_[last] == '$';
        if (rest_[0] == '`') {
            emit(goes_on ? TokenKind::open : TokenKind::literal, last + (goes_on ? 2 : 1));
        } else if (goes_on) {
            emit(TokenKind::close, last);
            emit(TokenKind::open, 2);
        } else {
            emit(TokenKind::close, last + 1);
        }
    }

    /// Whether a slash here would begin a regular expression. A closing brace is taken to end a
    /// block, since nobody divides an object or a function.
    [[nodiscard]] bool expects_operand() const {
        if (tokens_.empty() || !tokens_.back().ends_operand() || tokens_.back().is("}")) {
            return true;
        }

        const Token& last = tokens_.back();
        return last.is(")") && last.partner != 0 &&
               tokens_[last.partner - 1].is_one_of("if while for with await");
    }

    /// 0 if the slash divides.
    std::size_t pattern_length() {
        if (line_ == line_of_divisions_ || !expects_operand()) {
            return 0;
        }

        bool in_class = false;
        for (std::size_t last = 1; last < rest_.size() && rest_[last] != '\n'; ++last) {
            const char letter = rest_[last];
            if (letter == '/' && !in_class) {
                const std::size_t end = rest_.find_first_not_of("dgimsuvy", last + 1);
                return std::min(end, rest_.size());
            }
            in_class = letter == '[' || (in_class && letter != ']');
            last += letter == '\\' ? 1 : 0;
        }

        // Searching the same line again would take quadratic time.
        line_of_divisions_ = line_;
        return 0;
    }

    std::string_view rest_;
    std::vector<Token>& tokens_;
    std::vector<std::uint32_t> open_;
    std::uint32_t line_ = 0;
    std::uint32_t last_line_ = 0;
    std::uint32_t line_of_divisions_ = ~std::uint32_t{0};
};

} // namespace

bool Token::is_one_of(std::string_view spellings) const {
    while (!spellings.empty()) {
        const std::size_t length = std::min(spellings.find(' '), spellings.size());
        if (is(spellings.substr(0, length))) {
            return true;
        }
        spellings.remove_prefix(std::min(length + 1, spellings.size()));
    }
    return false;
}

bool Token::ends_operand() const {
    if (kind == Kind::word) {
        return !is_one_of("await case class default delete do else extends function in instanceof "
                          "new of return throw typeof void yield");
    }
    return kind == Kind::string || kind == Kind::literal || kind == Kind::close || is("++") ||
           is("--");
}

Tokens::Tokens(std::string_view text) {
    Lexer(text, tokens_).run();
}

std::size_t Tokens::after(std::size_t index) const {
    const Token& token = (*this)[index];
    return (token.kind == Token::Kind::open ? token.partner : index) + 1;
}

} // namespace troupe::javascript
