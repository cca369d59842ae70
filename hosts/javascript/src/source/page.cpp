#include "source/page.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace troupe::javascript {

namespace {

constexpr std::string_view html_spaces = " \t\n\f\r";
constexpr std::string_view name_endings = " \t\n\f\r/>";

/// Markup inside these is only text.
constexpr std::string_view raw_text_elements =
    " iframe noembed noframes noscript style textarea title xmp ";

constexpr std::string_view classic_types =
    " application/ecmascript application/javascript application/x-ecmascript"
    " application/x-javascript text/ecmascript text/javascript text/javascript1.0"
    " text/javascript1.1 text/javascript1.2 text/javascript1.3 text/javascript1.4"
    " text/javascript1.5 text/jscript text/livescript text/x-ecmascript text/x-javascript ";

bool is_listed(std::string_view list, const std::string& word) {
    return word.find(' ') == word.npos && list.find(" " + word + " ") != list.npos;
}

std::string in_lower_case(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    }
    return lower;
}

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(html_spaces), text.size()));
    return text.substr(0, text.find_last_not_of(html_spaces) + 1);
}

struct Tag {
    std::string name; ///< In lower case, and for an end tag after a slash.
    std::map<std::string, std::string_view> attributes;

    /// Its `type` or what stands for that, in lower case.
    [[nodiscard]] std::string script_type() const {
        const auto type = attributes.find("type");
        const auto language = attributes.find("language");
        if (type != attributes.end() && !type->second.empty()) {
            return in_lower_case(trimmed(type->second));
        }

        const bool by_language =
            type == attributes.end() && language != attributes.end() && !language->second.empty();
        return "text/" + (by_language ? in_lower_case(language->second) : "javascript");
    }
};

class PageReader {
public:
    explicit PageReader(std::string_view html) : rest_(html) {}

    std::vector<PageScript> run() && {
        while (take(rest_.find('<')), !rest_.empty()) {
            if (rest_.starts_with("<!--")) {
                skip_comment();
            } else if (has_letter_at(rest_.starts_with("</") ? 2 : 1)) {
                read_element();
            } else if (rest_.starts_with("<!") || rest_.starts_with("<?") ||
                       rest_.starts_with("</")) {
                take(rest_.find('>'));
            } else {
                take(1);
            }
        }
        return std::move(scripts_);
    }

private:
    std::string_view take(std::size_t length) {
        const std::string_view taken = rest_.substr(0, length);
        line_ += static_cast<std::uint32_t>(std::ranges::count(taken, '\n'));
        rest_.remove_prefix(taken.size());
        return taken;
    }

    [[nodiscard]] bool has_letter_at(std::size_t offset) const {
        const int letter = offset < rest_.size() ? rest_[offset] | 0x20 : 0;
        return letter >= 'a' && letter <= 'z';
    }

    /// `opening` is in lower case, such as `</script`.
    [[nodiscard]] bool has_tag_at(std::size_t offset, std::string_view opening) const {
        const std::size_t end = offset + opening.size();
        return end < rest_.size() && rest_[offset] == '<' &&
               name_endings.find(rest_[end]) != name_endings.npos &&
               in_lower_case(rest_.substr(offset, opening.size())) == opening;
    }

    /// The dashes that open a comment may also close it, as in `<!-->`.
    void skip_comment() {
        std::size_t dashes = rest_.find("--", 2);
        while (dashes != rest_.npos && rest_.substr(dashes, 3) != "-->" &&
               (dashes < 4 || rest_.substr(dashes, 4) != "--!>")) {
            dashes = rest_.find("--", dashes + 1);
        }
        take(dashes);
    }

    std::string_view read_attribute_value() {
        take(rest_.find_first_not_of(html_spaces));
        if (!rest_.starts_with('=')) {
            return {};
        }

        take(rest_.find_first_not_of(html_spaces, 1));
        if (!rest_.starts_with('"') && !rest_.starts_with('\'')) {
            return take(rest_.find_first_of(" \t\n\f\r>"));
        }

        const char quote = take(1)[0];
        const std::string_view value = take(rest_.find(quote));
        take(1);
        return value;
    }

    Tag read_tag() {
        take(1);
        Tag tag{.name = in_lower_case(take(rest_.find_first_of(name_endings, 1)))};

        while (take(rest_.find_first_not_of(" \t\n\f\r/")), !rest_.empty() && rest_[0] != '>') {
            std::string name = in_lower_case(take(rest_.find_first_of(" \t\n\f\r/>=", 1)));
            tag.attributes.emplace(std::move(name), read_attribute_value());
        }
        take(1);
        return tag;
    }

    void read_element() {
        const Tag tag = read_tag();
        if (tag.name == "script") {
            read_script(tag);
        } else if (tag.name == "template") {
            ++open_templates_;
        } else if (tag.name == "/template" && open_templates_ != 0) {
            --open_templates_;
        } else if (tag.name == "plaintext") {
            take(rest_.size());
        } else if (is_listed(raw_text_elements, tag.name)) {
            const std::string end_tag = "</" + tag.name;
            while (!rest_.empty() && !has_tag_at(0, end_tag)) {
                take(rest_.find('<', 1));
            }
        }
    }

    /// After `<!--`, a `<script>` in the text claims the next end tag for itself.
    [[nodiscard]] std::size_t script_length() const {
        bool in_comment = false;
        bool in_inner_script = false;

        for (std::size_t offset = 0; offset < rest_.size(); ++offset) {
            if (rest_.substr(offset, 4) == "<!--") {
                in_comment = true;
            } else if (rest_.substr(offset, 3) == "-->") {
                in_comment = in_inner_script = false;
            } else if (in_comment && has_tag_at(offset, "<script")) {
                in_inner_script = true;
            } else if (has_tag_at(offset, "</script") && !std::exchange(in_inner_script, false)) {
                return offset;
            }
        }
        return rest_.size();
    }

    void read_script(const Tag& tag) {
        const std::string type = tag.script_type();
        PageScript script{.line = line_, .is_module = type == "module"};
        script.text = take(script_length());
        script.is_closed = !rest_.empty();

        if (const auto source = tag.attributes.find("src"); source != tag.attributes.end()) {
            script.source = trimmed(source->second);
        }

        const bool is_classic =
            is_listed(classic_types, type) && !tag.attributes.contains("nomodule");
        if (open_templates_ == 0 && (script.is_module || is_classic)) {
            scripts_.push_back(std::move(script));
        }
    }

    std::string_view rest_;
    std::uint32_t line_ = 0;
    std::size_t open_templates_ = 0;
    std::vector<PageScript> scripts_;
};

} // namespace

std::vector<PageScript> scripts_in_page(std::string_view html) {
    return PageReader(html).run();
}

} // namespace troupe::javascript
