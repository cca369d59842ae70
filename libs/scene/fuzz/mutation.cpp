#include "mutation.hpp"

#include <algorithm>
#include <string_view>
#include <vector>

namespace troupe::fuzz {
namespace {

/// The strings, numbers, arrays and objects, by where they start. The text need not be JSON.
std::vector<std::string_view> pieces_of(std::string_view text) {
    std::vector<std::string_view> pieces;
    std::vector<std::size_t> unclosed;

    for (std::size_t at = 0; at < text.size(); ++at) {
        const std::string_view rest = text.substr(at);
        if (rest[0] == '{' || rest[0] == '[') {
            unclosed.push_back(pieces.size());
            pieces.push_back(rest.substr(0, 1));
        } else if ((rest[0] == '}' || rest[0] == ']') && !unclosed.empty()) {
            std::string_view& container = pieces[unclosed.back()];
            container = {container.begin(), rest.begin() + 1};
            unclosed.pop_back();
        } else if (rest[0] == '"') {
            pieces.push_back(rest.substr(0, std::min(rest.find('"', 1), rest.size()) + 1));
            at += pieces.back().size() - 1;
        } else if (const std::size_t digits = rest.find_first_not_of("-.0123456789"); digits != 0) {
            pieces.push_back(rest.substr(0, digits));
            at += pieces.back().size() - 1;
        }
    }
    return pieces;
}

} // namespace

std::string mutated(std::string text, Random& random) {
    const std::vector<std::string_view> pieces = pieces_of(text);
    if (pieces.empty()) {
        return text;
    }

    const auto offset_of = [&](std::string_view piece) {
        return static_cast<std::size_t>(piece.data() - text.data());
    };
    const auto is_key = [&](std::string_view piece) {
        return text[offset_of(piece) + piece.size()] == ':';
    };

    // Mostly of the same sort, which keeps more of the file meaningful.
    const std::string_view target = pieces[random() % pieces.size()];
    std::size_t source = random() % pieces.size();
    for (int attempt = 0; attempt < 8; ++attempt) {
        if (pieces[source][0] != target[0] || is_key(pieces[source]) != is_key(target)) {
            source = random() % pieces.size();
        }
    }

    const std::size_t at = offset_of(target);
    const std::string copy(pieces[source]);
    if (random() % 3 == 0 && is_key(target) && source + 1 < pieces.size()) {
        return text.insert(at, copy + ": " + std::string(pieces[source + 1]) + ", ");
    }
    if (random() % 3 == 0 && target[0] == '[') {
        return text.insert(at + 1, std::string(pieces[random() % pieces.size()]) + ", ");
    }
    return text.replace(at, target.size(), random() % 8 == 0 && !is_key(target) ? "null" : copy);
}

} // namespace troupe::fuzz
