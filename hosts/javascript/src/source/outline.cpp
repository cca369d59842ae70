#include "source/outline.hpp"

#include <algorithm>
#include <set>

namespace troupe::javascript {

namespace {

constexpr std::string_view default_local = "$default";

/// Those that could stand before `=` as the name of a class's field.
constexpr std::string_view reserved_words =
    "arguments break case catch class const continue debugger default delete do else enum eval "
    "export extends false finally for function if import in instanceof let new null return super "
    "switch this throw true try typeof var void while with";

bool is_word(const Token& token) {
    return token.kind == Token::Kind::word;
}

/// A name may be written as a string.
std::string name_in(const Token& token) {
    const bool quoted = token.kind == Token::Kind::string;
    return std::string(quoted ? token.text.substr(1, token.text.size() - 2) : token.text);
}

bool is_import_declaration(const Tokens& tokens, std::size_t index) {
    return tokens[index].depth == 0 && tokens[index].is("import") &&
           !tokens[index + 1].is_one_of("( .");
}

bool is_import_meta(const Tokens& tokens, std::size_t index) {
    return tokens[index].is("import") && tokens[index + 1].is(".");
}

class Outliner {
public:
    Outliner(std::string_view text, const Tokens& tokens, bool share_vars)
        : text_(text), tokens_(tokens), share_vars_(share_vars) {}

    Outline run() && {
        outline_.asks_strict = tokens_[0].is("'use strict'") || tokens_[0].is("\"use strict\"");
        for (std::size_t index = 0; index < tokens_.size(); ++index) {
            if (is_word(tokens_[index]) && !tokens_[index].is_member) {
                read_word(index);
            }
        }

        for (const std::string_view name : assigned_) {
            if (!declared_.contains(name)) {
                outline_.undeclared.emplace_back(name);
            }
        }
        outline_.body = edited_text();
        return std::move(outline_);
    }

private:
    struct Edit {
        const char* first;
        const char* end;
        std::string replacement;
    };

    // Editing

    void replace(std::size_t first, std::size_t last, std::string replacement) {
        const char* start = end_of(first) - tokens_[first].text.size();
        edits_.push_back({start, end_of(last), std::move(replacement)});
    }

    void append(std::size_t index, std::string addition) {
        edits_.push_back({end_of(index), end_of(index), std::move(addition)});
    }

    [[nodiscard]] const char* end_of(std::size_t index) const {
        return tokens_[index].text.data() + tokens_[index].text.size();
    }

    std::string edited_text() {
        std::ranges::stable_sort(edits_, {}, &Edit::first);

        std::string edited;
        const char* copied = text_.data();
        for (const Edit& edit : edits_) {
            if (edit.first >= copied && edit.end >= edit.first) {
                const auto lines = static_cast<std::size_t>(std::count(edit.first, edit.end, '\n'));
                edited.append(copied, edit.first).append(edit.replacement).append(lines, '\n');
                copied = edit.end;
            }
        }
        return edited.append(copied, text_.data() + text_.size());
    }

    // Where statements end

    /// Whether a semicolon is implied before this token.
    [[nodiscard]] bool follows_line_break(std::size_t index) const {
        const Token& token = tokens_[index];
        const bool goes_on =
            token.kind == Token::Kind::open || token.text.starts_with('`') ||
            token.is_one_of("in instanceof extends") ||
            (token.kind == Token::Kind::punctuator && !token.is_one_of("++ -- ! ~"));
        return token.starts_line && !goes_on && tokens_[index - 1].ends_operand();
    }

    [[nodiscard]] bool starts_statement(std::size_t index) const {
        return index == 0 || tokens_[index - 1].is_one_of("; { } ) else export default") ||
               follows_line_break(index);
    }

    /// Whether this is a keyword in use, and not the name of a property or a method.
    [[nodiscard]] bool is_in_use(std::size_t index) const {
        const Token& next = tokens_[index + 1];
        const Token& beyond = tokens_[tokens_.after(index + 1)];
        return !next.is_one_of(": = ; , }") && !(next.is("(") && beyond.is("{"));
    }

    // Words

    void read_word(std::size_t index) {
        const Token& word = tokens_[index];
        if (word.is_one_of("let const var")) {
            read_variables(index);
        } else if (is_import_declaration(tokens_, index)) {
            read_import(index);
        } else if (is_import_meta(tokens_, index)) {
            replace(index, index, "$troupe");
        } else if (word.is("import") && tokens_[index + 1].is("(") && is_in_use(index)) {
            replace(index, index, "$troupe.load");
        } else if (word.is("export") && word.depth == 0) {
            read_export(index);
        } else if (word.is_one_of("function class") && word.depth == 0) {
            read_definition(index);
        } else if (word.is("throw") && is_in_use(index)) {
            // Only an Error knows where it came from.
            if (!tokens_[index + 1].is("new") || !tokens_[index + 2].text.ends_with("Error")) {
                append(index, " $troupe.thrown = ");
            }
        } else if (tokens_[index + 1].is("=") && !word.is_one_of(reserved_words) &&
                   !word.text.starts_with('#') &&
                   (starts_statement(index) || tokens_[index - 2].is("for"))) {
            assigned_.insert(word.text);
        }
    }

    /// The index of the name of the function or class that starts here, or of where it would be.
    [[nodiscard]] std::size_t place_of_name(std::size_t index) const {
        index += tokens_[index].is("async") ? 2 : 1;
        return tokens_[index].is("*") ? index + 1 : index;
    }

    [[nodiscard]] bool is_name(std::size_t index) const {
        return is_word(tokens_[index]) && !tokens_[index].is("extends");
    }

    [[nodiscard]] bool starts_definition(std::size_t index) const {
        return tokens_[index].is_one_of("function class") ||
               (tokens_[index].is("async") && tokens_[index + 1].is("function"));
    }

    [[nodiscard]] bool starts_arrow(std::size_t index) const {
        const bool is_async = tokens_[index].is("async") && !tokens_[index + 1].is("=>");
        return tokens_[tokens_.after(index + (is_async ? 1 : 0))].is("=>");
    }

    void read_definition(std::size_t index) {
        const std::size_t first = tokens_[index - 1].is("async") ? index - 1 : index;
        if (const std::size_t name = place_of_name(index);
            is_name(name) && starts_statement(first)) {
            outline_.constants.emplace_back(tokens_[name].text);
            declared_.insert(tokens_[name].text);
        }
    }

    // Variables

    /// Adds the names that a name or a destructuring pattern binds.
    void collect_names(std::size_t target, std::vector<std::string_view>& names) const {
        const Token& token = tokens_[target];
        if (is_word(token)) {
            names.push_back(token.text);
        }

        for (std::size_t part = target + 1; token.is_one_of("[ {") && part < token.partner;
             ++part) {
            part += tokens_[part].is("...") ? 1 : 0;
            const std::size_t colon = tokens_.after(part);
            collect_names(token.is("{") && tokens_[colon].is(":") ? colon + 1 : part, names);

            while (part < token.partner && !tokens_[part].is(",")) {
                part = tokens_.after(part);
            }
        }
    }

    /// The indices of what each declarator of the statement binds.
    [[nodiscard]] std::vector<std::size_t> declarators_after(std::size_t keyword) const {
        std::vector<std::size_t> targets;
        std::size_t index = keyword;
        do {
            targets.push_back(++index);
            do {
                index = tokens_.after(index);
            } while (index < tokens_.size() && !tokens_[index].is_one_of(", ;") &&
                     tokens_[index].kind != Token::Kind::close && !follows_line_break(index));
        } while (tokens_[index].is(","));
        return targets;
    }

    void read_variables(std::size_t keyword) {
        if (is_word(tokens_[keyword + 1])) {
            declared_.insert(tokens_[keyword + 1].text);
        } else if (!tokens_[keyword + 1].is_one_of("[ {")) {
            return;
        }
        if (tokens_[keyword].depth != 0) {
            return;
        }

        const bool is_var = tokens_[keyword].is("var");
        bool share = share_vars_ && is_var;
        std::vector<std::string_view> names;
        for (const std::size_t target : declarators_after(keyword)) {
            collect_names(target, names);
            share = share && is_word(tokens_[target]);
            if (is_word(tokens_[target])) {
                let_property_override(target, is_var);
            }
        }

        std::vector<std::string>& list = share                          ? outline_.shared
                                         : tokens_[keyword].is("const") ? outline_.constants
                                                                        : outline_.variables;
        for (const std::string_view name : names) {
            list.emplace_back(name);
            declared_.insert(name);
            if (tokens_[keyword - 1].is("export")) {
                outline_.exports.push_back({std::string(name), std::string(name)});
            }
        }
        if (share) {
            replace(keyword, keyword, "");
        }
    }

    /// A conditional's last operand has the grammar of an initial value, so that stays as it is.
    /// Functions are left alone: they would lose their names, and no property could replace one.
    void let_property_override(std::size_t target, bool is_var) {
        const std::string name(tokens_[target].text);
        const std::string property = "$troupe.properties." + name;
        const std::string choice = " " + property + " != null ? " + property + " : ";

        const Token& next = tokens_[target + 1];
        if (!next.is("=")) {
            const char* ending = next.is_one_of(", ;") ? "" : ";";
            append(target, " =" + choice + (is_var ? name : "void 0") + ending);
        } else if (!starts_definition(target + 2) && !starts_arrow(target + 2)) {
            append(target + 1, choice);
        }
    }

    // Imports and exports

    /// Calls `take(first, second)` for each `first as second` between the braces.
    template <class Take>
    void read_list(std::size_t brace, Take take) const {
        for (std::size_t index = brace + 1; index < tokens_[brace].partner; index += 2) {
            const Token& first = tokens_[index];
            index += tokens_[index + 1].is("as") ? 2 : 0;
            take(name_in(first), name_in(tokens_[index]));
        }
    }

    /// Takes out a declaration that ends in a specifier, and gives that to its imports.
    void finish_request(std::size_t keyword, std::size_t specifier,
                        std::vector<Outline::Import> imports) {
        if (imports.empty()) {
            imports.emplace_back();
        }
        for (Outline::Import& each : imports) {
            each.specifier = name_in(tokens_[specifier]);
            each.line = tokens_[keyword].line;
            outline_.imports.push_back(std::move(each));
        }

        const bool has_attributes = tokens_[specifier + 1].is("with");
        replace(keyword, has_attributes ? tokens_[specifier + 2].partner : specifier, ";");
    }

    void read_import(std::size_t keyword) {
        std::vector<Outline::Import> imports;
        std::size_t index = keyword + 1;
        if (tokens_[index].kind == Token::Kind::string) {
            finish_request(keyword, index, {});
            return;
        }

        if (is_word(tokens_[index])) {
            imports.push_back({.name = "default", .local = name_in(tokens_[index])});
            index += tokens_[index + 1].is(",") ? 2 : 1;
        }
        if (tokens_[index].is("*")) {
            imports.push_back({.name = "*", .local = name_in(tokens_[index + 2])});
            index += 3;
        } else if (tokens_[index].is("{")) {
            read_list(index, [&](std::string name, std::string local) {
                imports.push_back({.name = std::move(name), .local = std::move(local)});
            });
            index = tokens_.after(index);
        }
        finish_request(keyword, index + 1, std::move(imports));
    }

    void read_export(std::size_t keyword) {
        const std::size_t next = keyword + 1;
        const bool forwards = tokens_[tokens_.after(next)].is("from") &&
                              tokens_[tokens_.after(next) + 1].kind == Token::Kind::string;

        if (tokens_[next].is("*") || (tokens_[next].is("{") && forwards)) {
            read_forwarding(keyword);
        } else if (tokens_[next].is("{")) {
            read_list(next, [&](std::string local, std::string name) {
                outline_.exports.push_back({std::move(name), std::move(local)});
            });
            replace(keyword, tokens_[next].partner, ";");
        } else if (tokens_[next].is("default")) {
            read_default_export(keyword);
        } else {
            if (starts_definition(next)) {
                const std::string name = name_in(tokens_[place_of_name(next)]);
                outline_.exports.push_back({name, name});
            }
            replace(keyword, keyword, ";");
        }
    }

    void read_forwarding(std::size_t keyword) {
        std::vector<Outline::Import> imports;
        const auto forward = [&](std::string name, std::string exported) {
            const std::string local = "$forwarded" + std::to_string(outline_.exports.size());
            imports.push_back({.name = std::move(name), .local = local});
            outline_.exports.push_back({std::move(exported), local});
        };

        std::size_t from = tokens_.after(keyword + 1);
        if (tokens_[keyword + 1].is("{")) {
            read_list(keyword + 1, forward);
        } else if (tokens_[from].is("as")) {
            forward("*", name_in(tokens_[from + 1]));
            from += 2;
        } else {
            imports.push_back({.name = "*"});
        }
        finish_request(keyword, from + 1, std::move(imports));
    }

    void read_default_export(std::size_t keyword) {
        const std::size_t first = keyword + 2;
        std::string local(default_local);

        if (!starts_definition(first)) {
            replace(keyword, keyword + 1, ";const " + local + " =");
        } else if (const std::size_t name = place_of_name(first); is_name(name)) {
            local = tokens_[name].text;
            replace(keyword, keyword + 1, ";");
        } else {
            append(name - 1, " " + local + " ");
            replace(keyword, keyword + 1, ";");
        }
        outline_.exports.push_back({"default", local});
    }

    std::string_view text_;
    const Tokens& tokens_;
    bool share_vars_;

    Outline outline_;
    std::vector<Edit> edits_;
    std::set<std::string_view> assigned_;
    std::set<std::string_view> declared_;
};

} // namespace

bool has_module_syntax(const Tokens& tokens) {
    for (std::size_t index = 0; index < tokens.size(); ++index) {
        if (is_import_declaration(tokens, index) || is_import_meta(tokens, index) ||
            (tokens[index].depth == 0 && tokens[index].is("export"))) {
            return true;
        }
    }
    return false;
}

Outline outline_of(std::string_view text, const Tokens& tokens, bool share_vars) {
    return Outliner(text, tokens, share_vars).run();
}

} // namespace troupe::javascript
