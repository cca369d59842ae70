#include "outline.hpp"

#include <algorithm>
#include <charconv>
#include <vector>

namespace troupe::native {

namespace {

bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

bool is_in_word(char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
           is_digit(letter) || letter == '_' || static_cast<unsigned char>(letter) >= 0x80;
}

/// The inside of a line marker's quotes, which escapes some bytes, in octal or by themselves.
std::string unescaped(std::string_view text) {
    std::string plain;
    for (std::size_t index = 0; index < text.size(); ++index) {
        unsigned code = static_cast<unsigned char>(text[index]);
        if (code == '\\' && index + 3 < text.size() && is_digit(text[index + 1])) {
            std::from_chars(&text[index + 1], &text[index + 3] + 1, code, 8);
            index += 3;
        } else if (code == '\\' && index + 1 < text.size()) {
            code = static_cast<unsigned char>(text[++index]);
        }
        plain += static_cast<char>(code);
    }
    return plain;
}

/// Splits the text into words, literals and single marks, and follows its line markers.
class Tokens {
public:
    Tokens(std::string_view text, std::set<std::string>& includes)
        : rest_(text), includes_(&includes) {}

    /// Empty at the end.
    std::string_view next() {
        while (!rest_.empty() && (rest_[0] == '#' || static_cast<unsigned char>(rest_[0]) <= ' ')) {
            line += rest_[0] == '\n' ? 1 : 0;
            follow(take(rest_[0] == '#' ? rest_.find('\n') : 1));
        }

        const std::string_view token = take(token_size());
        line += static_cast<std::uint32_t>(std::ranges::count(token, '\n'));
        return token;
    }

    std::string path;
    std::uint32_t line = 0;
    bool in_system_header = false;

private:
    std::string_view take(std::size_t size) {
        const std::string_view taken = rest_.substr(0, size);
        rest_.remove_prefix(taken.size());
        return taken;
    }

    /// `# 12 "file" 1 3`, where 1 says that the file is being included, and 3 that it is the
    /// system's.
    void follow(std::string_view marker) {
        const std::size_t opening = marker.find('"');
        const std::size_t closing = marker.rfind('"');
        if (opening == closing || !marker.starts_with("# ") || !is_digit(marker[2])) {
            return;
        }

        std::from_chars(&marker[2], &marker[opening], line);
        --line;
        path = unescaped(marker.substr(opening + 1, closing - opening - 1));
        in_system_header = marker.find('3', closing) != std::string_view::npos;
        if (marker.substr(closing).starts_with("\" 1") && !path.starts_with('<')) {
            includes_->insert(path);
        }
    }

    std::size_t token_size() const {
        if (rest_.starts_with('"') || rest_.starts_with('\'')) {
            std::size_t end = 1;
            while (end < rest_.size() && rest_[end] != rest_[0] && rest_[end] != '\n') {
                end += rest_[end] == '\\' ? 2 : 1;
            }
            return end + 1;
        }

        // An apostrophe in a number only separates its digits.
        std::size_t end = 0;
        while (end < rest_.size() &&
               (is_in_word(rest_[end]) || (rest_[end] == '\'' && is_digit(rest_[0])))) {
            ++end;
        }

        const std::string_view word = rest_.substr(0, end);
        const bool raw =
            word == "R" || word == "u8R" || word == "uR" || word == "UR" || word == "LR";
        return raw && rest_.substr(end).starts_with('"') ? raw_string_size(end + 1)
                                                         : std::max<std::size_t>(end, 1);
    }

    std::size_t raw_string_size(std::size_t delimiter) const {
        const std::size_t opening = rest_.find('(', delimiter);
        const std::string closing =
            ")" + std::string(rest_.substr(delimiter, opening - delimiter)) + '"';
        return std::min(rest_.find(closing, opening), rest_.size()) + closing.size();
    }

    std::string_view rest_;
    std::set<std::string>* includes_;
};

/// `after` is a copy, which has just read the name.
Declaration declaration_at(Tokens after) {
    Declaration declaration{after.path, after.line};
    declaration.is_function = after.next() == "(";
    if (declaration.is_function) {
        const std::string_view first = after.next();
        declaration.has_parameters = first != ")" && (first != "void" || after.next() != ")");
    }
    return declaration;
}

} // namespace

Outline outline_of(std::string_view preprocessed, const std::set<std::string_view>& names) {
    Outline outline;
    Tokens tokens(preprocessed, outline.includes);

    std::vector<bool> hiding; // For each open bracket, whether its inside is below the top level.
    std::string_view previous;

    for (std::string_view token = tokens.next(); !token.empty(); token = tokens.next()) {
        const bool at_top = hiding.empty() || !hiding.back();
        const bool declares =
            at_top && !tokens.in_system_header && previous != ":" && previous != ".";

        if (token == "{" || token == "(") {
            const bool clear = token == "{" && (previous == "namespace" || previous == "\"C\"");
            hiding.push_back(!at_top || !clear);
        } else if ((token == "}" || token == ")") && hiding.empty()) {
            outline.balanced = false;
        } else if (token == "}" || token == ")") {
            hiding.pop_back();
        } else if (declares && names.contains(token)) {
            // A definition may say more than the declaration before it: in C, `void on_update();`.
            const Declaration found = declaration_at(tokens);
            const auto [known, is_new] = outline.declarations.emplace(token, found);
            if (!is_new && found.has_parameters) {
                known->second = found;
            }
        }
        previous = token;
    }

    outline.balanced = outline.balanced && hiding.empty();
    return outline;
}

} // namespace troupe::native
