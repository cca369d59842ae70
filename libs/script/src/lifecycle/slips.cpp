#include "lifecycle/slips.hpp"

#include <algorithm>
#include <array>
#include <unordered_map>

namespace troupe::detail {
namespace {

/// A name in a script, with the rest of its line.
struct ScriptWord {
    std::string_view text;
    std::string_view before;
    std::string_view after;
    std::uint32_t line = 0;
};

constexpr std::string_view word_characters =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

bool is_comment_line(std::string_view line) {
    line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
    return std::ranges::any_of(std::array{"--", "//", "/*", "#", "*"},
                               [&](const char* mark) { return line.starts_with(mark); });
}

void each_word(std::string_view code, FunctionRef<void(const ScriptWord&)> visit) {
    for (std::uint32_t number = 1; !code.empty(); ++number) {
        const std::string_view line = code.substr(0, code.find('\n'));
        code.remove_prefix(std::min(line.size() + 1, code.size()));

        std::size_t start = is_comment_line(line) ? line.npos : line.find_first_of(word_characters);
        while (start != line.npos) {
            const std::size_t end =
                std::min(line.find_first_not_of(word_characters, start), line.size());
            visit(
                {line.substr(start, end - start), line.substr(0, start), line.substr(end), number});
            start = line.find_first_of(word_characters, end);
        }
    }
}

/// The same for `on_update`, `onUpdate` and `OnUpdate`.
std::string without_style(std::string_view name) {
    std::string plain;
    for (const char letter : name) {
        if (letter != '_') {
            plain +=
                letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
        }
    }
    return plain;
}

/// Whether the word is being defined as a function or, if `as_member`, as one in a Lua table.
bool is_definition(const ScriptWord& word, bool as_member) {
    std::string_view before = word.before;
    if (as_member && (before.ends_with('.') || before.ends_with(':'))) {
        before.remove_suffix(1);
        before = before.substr(0, before.find_last_not_of(word_characters) + 1);
    }
    return word.after.starts_with('(') &&
           (before.ends_with("function ") || before.ends_with("def ") || before.ends_with("void "));
}

/// The number of the hook that the definition resembles.
std::optional<std::size_t> hook_meant_by(const ScriptWord& word,
                                         std::span<const std::string> plain_hooks) {
    const std::string plain = without_style(word.text);
    if (!is_definition(word, plain.starts_with("on"))) {
        return std::nullopt;
    }

    const std::vector<std::string_view> known(plain_hooks.begin(), plain_hooks.end());
    const std::string meant =
        plain.starts_with("on") ? std::string(nearest_name(plain, known)) : "on" + plain;
    const auto hook = std::ranges::find(known, meant);
    return hook != known.end() ? std::optional<std::size_t>(hook - known.begin()) : std::nullopt;
}

ScriptError warning_at(const Project& project, const Source& source, const ScriptWord& word,
                       std::string message) {
    return {.file = project.root() / source.name,
            .line = word.line,
            .message = std::move(message),
            .warning = true};
}

/// The text between the quotes, if they hold the whole first argument of a call.
std::string_view quoted_argument(std::string_view call) {
    if (!call.starts_with("(\"") && !call.starts_with("('")) {
        return {};
    }

    const std::size_t end = call.find(call[1], 2);
    const bool is_whole = end != call.npos && call.substr(end + 1, 1).find_first_of(",)") == 0;
    return is_whole ? call.substr(2, end - 2) : std::string_view();
}

} // namespace

std::vector<ScriptError> find_stray_hooks(const Project& project, const Source& source,
                                          std::span<const TroupeHook> hooks,
                                          std::optional<std::uint32_t> found) {
    std::vector<std::string> plain_hooks;
    for (const TroupeHook& hook : hooks) {
        plain_hooks.push_back(without_style(hook.name));
    }

    std::unordered_map<std::string_view, std::size_t> uses;
    std::vector<std::pair<ScriptWord, std::size_t>> suspects;
    each_word(source.code, [&](const ScriptWord& word) {
        ++uses[word.text];
        if (const std::optional<std::size_t> hook = hook_meant_by(word, plain_hooks)) {
            suspects.emplace_back(word, *hook);
        }
    });

    std::vector<ScriptError> warnings;
    for (const auto& [word, hook] : suspects) {
        const std::string name = hooks[hook].name;
        const bool is_missing = found ? (*found & (1U << hook)) == 0
                                      : word.text.starts_with("on") && !uses.contains(name);
        if (!is_missing || uses[word.text] != 1) {
            continue;
        }

        warnings.push_back(warning_at(
            project, source, word,
            word.text == name ? name + " is never called; a hook cannot be local or nested"
                              : std::string(word.text) + " is no hook, and is never called; did " +
                                    "you mean " + json_quoted(name) + '?'));
    }
    return warnings;
}

std::vector<ScriptError> find_dead_uris(const Project& project, const Source& source) {
    static constexpr std::array<std::pair<std::string_view, std::string_view>, 4> calls{{
        {"spawn", "prefab://"},
        {"load", "scene://"},
        {"loadadditive", "scene://"},
        {"playonce", "asset://"},
    }};

    std::vector<ScriptError> warnings;
    each_word(source.code, [&](const ScriptWord& word) {
        const std::string_view uri = quoted_argument(word.after);
        const auto is_called = [&](const auto& call) {
            return uri.starts_with(call.second) && without_style(word.text).ends_with(call.first);
        };

        // Some languages put variables inside quotes.
        if (!std::ranges::any_of(calls, is_called) || uri.find_first_of("$\\") != uri.npos) {
            return;
        }
        if (const ResolvedFile file = project.resolve(uri); !file) {
            warnings.push_back(warning_at(
                project, source, word, file.problem + (file.hint.empty() ? "" : "; ") + file.hint));
        }
    });
    return warnings;
}

} // namespace troupe::detail
