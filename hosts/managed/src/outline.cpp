#include "outline.hpp"

#include <algorithm>

namespace troupe::managed {

namespace {

using Tokens = std::vector<std::string_view>;

/// It comes with code copied from a web page, and C# takes it for a space.
constexpr std::string_view no_break_space = "\u00A0";

bool is_word_letter(char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
           (letter >= '0' && letter <= '9') || letter == '_' ||
           static_cast<unsigned char>(letter) >= 0x80;
}

bool is_word(std::string_view token) {
    return !token.empty() && is_word_letter(token.front());
}

/// Splits code into words and single marks. Of literals, it keeps only the words in the holes of
/// interpolated strings.
class Lexer {
public:
    Lexer(std::string_view text, Syntax syntax) : rest_(text), csharp_(syntax == Syntax::csharp) {}

    Tokens read() && {
        while (!rest_.empty()) {
            const char next = rest_.front();
            if (next == '#' || skip("//")) {
                rest_.remove_prefix(std::min(rest_.find_first_of("\r\n"), rest_.size()));
            } else if (skip("/*")) {
                while (!rest_.empty() && !skip("*/")) {
                    take(1);
                }
            } else if (next == '"' || next == '\'' || next == '$' || next == '@') {
                read_literal();
            } else if (skip(no_break_space)) {
                continue;
            } else if (is_word_letter(next)) {
                read_word();
            } else if (const std::string_view mark = take(1); next > ' ') {
                tokens_.push_back(mark);
            }
        }
        return std::move(tokens_);
    }

private:
    std::string_view take(std::size_t count) {
        const std::string_view taken = rest_.substr(0, count);
        rest_.remove_prefix(taken.size());
        return taken;
    }

    bool skip(std::string_view start) {
        const bool found = rest_.starts_with(start);
        take(found ? start.size() : 0);
        return found;
    }

    void read_word() {
        const auto length = std::ranges::find_if_not(rest_, is_word_letter) - rest_.begin();
        const std::string_view run = rest_.substr(0, static_cast<std::size_t>(length));
        tokens_.push_back(take(std::min(run.size(), run.find(no_break_space, 1))));
    }

    void read_literal() {
        const std::string_view prefix = take(rest_.find_first_not_of("$@"));
        if (!rest_.starts_with('"') && !rest_.starts_with('\'')) {
            return;
        }

        const bool verbatim = prefix.find('@') != std::string_view::npos;
        const bool interpolated = prefix.find('$') != std::string_view::npos;
        const bool block = !verbatim && rest_.starts_with(R"(""")");
        const bool escapes = !verbatim && !(block && csharp_);
        const std::string_view quotes = take(!block    ? 1
                                             : csharp_ ? rest_.find_first_not_of('"')
                                                       : 3);

        while (!rest_.empty()) {
            if ((verbatim && skip(R"("")")) || (interpolated && !block && skip("{{"))) {
                continue;
            }
            if (skip(quotes) || (!verbatim && !block && skip("\n"))) {
                return;
            }

            if (interpolated && skip("{")) {
                read_hole(!block);
            } else if (block && rest_.starts_with('"')) {
                take(rest_.find_first_not_of('"'));
            } else {
                take(escapes && rest_.starts_with('\\') ? 2 : 1);
            }
        }
    }

    /// A brace in a block may be mere text, so that hole is taken to end at the next quote.
    void read_hole(bool is_certain) {
        bool quoted = false;
        for (int depth = 1; depth > 0 && !rest_.empty();) {
            if (is_word_letter(rest_.front())) {
                read_word();
            } else if (!is_certain && rest_.starts_with(R"(""")")) {
                return;
            } else if (!skip(R"('"')") && !skip(R"(\")")) {
                const char mark = take(1).front();
                quoted = quoted != (is_certain && mark == '"');
                depth += quoted ? 0 : mark == '{' ? 1 : mark == '}' ? -1 : 0;
            }
        }
    }

    std::string_view rest_;
    bool csharp_;
    Tokens tokens_;
};

class OutlineReader {
public:
    OutlineReader(std::string_view text, Syntax syntax)
        : tokens_(Lexer(text, syntax).read()), csharp_(syntax == Syntax::csharp) {}

    Outline read() && {
        for (; at_ < tokens_.size(); ++at_) {
            const std::string_view token = tokens_[at_];
            if (token == "{") {
                ++depth_;
            } else if (token == "}") {
                close_brace();
            } else if (depth_ == 0) {
                read_top_level(token);
            } else if (depth_ == 1 && csharp_) {
                read_member(token);
            }

            if (is_word(token)) {
                outline_.mentions.emplace(token);
                last_name_ = angles_ == 0 ? token : last_name_;
            } else if (token == "<" || token == ">") {
                angles_ = std::max(0, angles_ + (token == "<" ? 1 : -1));
            } else if (token == ";" || token == "{" || token == "}") {
                angles_ = 0;
            }
        }
        return std::move(outline_);
    }

private:
    [[nodiscard]] std::string_view peek(std::ptrdiff_t ahead) const {
        const std::size_t index = at_ + static_cast<std::size_t>(ahead);
        return index < tokens_.size() ? tokens_[index] : "";
    }

    /// Moves on to the last word of the `a.b.c` that follows.
    std::string dotted_name() {
        std::string name;
        while (is_word(peek(1))) {
            name += tokens_[++at_];
            outline_.mentions.emplace(tokens_[at_]);
            if (peek(1) != "." || !is_word(peek(2))) {
                break;
            }
            name += tokens_[++at_];
        }
        return name;
    }

    void close_brace() {
        if (depth_ > 0) {
            --depth_;
        } else if (!outer_spaces_.empty()) {
            space_.resize(outer_spaces_.back());
            outer_spaces_.pop_back();
        }
    }

    void declare(std::string_view name, Declaration::Kind kind) {
        constexpr std::size_t longest_space = 1024;
        outline_.declarations.push_back({space_.substr(0, longest_space), std::string(name), kind});
    }

    void read_top_level(std::string_view token) {
        if (token == (csharp_ ? "namespace" : "package")) {
            const std::size_t outer = space_.size();
            space_.append(outer == 0 ? "" : ".").append(dotted_name());
            if (peek(1) == "{") {
                outer_spaces_.push_back(outer);
                ++at_;
            }
        } else if (token == (csharp_ ? "using" : "import")) {
            outline_.affects_all = outline_.affects_all || peek(-1) == "global";
            outline_.imports.push_back(dotted_name());
        } else if (csharp_ && token == "delegate") {
            in_delegate_ = true;
        } else if (in_delegate_ && token == "(" && last_name_ != "delegate" && angles_ == 0) {
            in_delegate_ = false;
            declare(last_name_, Declaration::Kind::type);
        } else if (begins_type(token) && is_word(peek(1)) && !begins_type(peek(1)) &&
                   peek(1) != "where") {
            declare_type(peek(1));
        }
    }

    [[nodiscard]] bool begins_type(std::string_view token) const {
        return token == "class" || token == "interface" || token == "enum" || token == "record" ||
               (csharp_ && token == "struct");
    }

    void declare_type(std::string_view name) {
        const bool partial = peek(peek(-1) == "record" ? -2 : -1) == "partial";
        declare(name, partial ? Declaration::Kind::partial_type : Declaration::Kind::type);

        if (constexpr std::string_view suffix = "Attribute"; csharp_ && name.ends_with(suffix)) {
            declare(name.substr(0, name.size() - suffix.size()), Declaration::Kind::alias);
        }
    }

    void read_member(std::string_view token) {
        if (token == "(" && peek(1) == "this" && is_word(peek(2))) {
            declare(last_name_, Declaration::Kind::alias);
        } else if (token == "extension" && (peek(1) == "(" || peek(1) == "<")) {
            // Its members may be operators, which no word betrays.
            outline_.affects_all = true;
        }
    }

    Tokens tokens_;
    bool csharp_;
    Outline outline_;

    std::size_t at_ = 0;
    std::size_t depth_ = 0; ///< In braces that are not a namespace's.
    std::string space_;
    std::vector<std::size_t> outer_spaces_; ///< The length of `space_` outside each open one.

    int angles_ = 0;
    std::string_view last_name_; ///< The last word outside angle brackets.
    bool in_delegate_ = false;
};

std::string bare_letters(std::string_view name) {
    std::string letters;
    for (const char letter : name) {
        if (is_word_letter(letter) && letter != '_') {
            letters +=
                letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
        }
    }
    return letters;
}

} // namespace

std::string Outline::class_for(std::string_view path) const {
    const std::string_view file = path.substr(path.rfind('/') + 1);
    const std::string_view stem = file.substr(0, file.rfind('.'));

    const Declaration* best = nullptr;
    for (const Declaration& each : declarations) {
        if (each.kind != Declaration::Kind::alias &&
            (each.name == stem ||
             (best == nullptr && bare_letters(each.name) == bare_letters(stem)))) {
            best = &each;
        }
    }
    return best != nullptr ? best->full_name() : std::string(stem);
}

Outline outline_of(std::string_view text, Syntax syntax) {
    return OutlineReader(text, syntax).read();
}

} // namespace troupe::managed
