#include "pattern.hpp"

#include <algorithm>
#include <utility>

namespace troupe::lua {

namespace {

constexpr std::size_t max_pattern_size = 1 << 16;

// The matcher recurses once for each.
constexpr std::size_t max_repetitions = 200;

/// `ranges` holds pairs of first and last characters. The classes are ASCII in every locale.
std::bitset<256> set_of_ranges(std::string_view ranges) {
    std::bitset<256> set;
    for (std::size_t pair = 0; pair < ranges.size(); pair += 2) {
        for (auto code = static_cast<unsigned char>(ranges[pair]);
             code <= static_cast<unsigned char>(ranges[pair + 1]); ++code) {
            set[code] = true;
        }
    }
    return set;
}

/// What `%` followed by that character stands for.
const std::bitset<256>& escaped_set(unsigned char character) {
    static const std::array<std::bitset<256>, 256> sets = [] {
        using namespace std::string_view_literals;

        std::array<std::bitset<256>, 256> all;
        for (std::size_t code = 0; code < all.size(); ++code) {
            all[code][code] = true;
        }

        for (const std::string_view definition :
             {"aAZaz"sv, "c\0\x1f\x7f\x7f"sv, "d09"sv, "g!~"sv, "laz"sv, "p!/:@[`{~"sv, "s\t\r  "sv,
              "uAZ"sv, "w09AZaz"sv, "x09AFaf"sv, "z\0\0"sv}) {
            const auto letter = static_cast<unsigned char>(definition[0]);
            all[letter] = set_of_ranges(definition.substr(1));
            all[letter - 'a' + 'A'] = ~all[letter];
        }
        return all;
    }();
    return sets[character];
}

} // namespace

Pattern::Pattern(lua_State* lua, std::string_view text, std::string_view subject, bool may_anchor)
    : lua_(lua), pacer_(lua), rest_(text), subject_(subject) {
    if (text.size() > max_pattern_size) {
        raise(lua, "pattern too complex (longer than 65536 bytes)");
    }

    items_.reserve(text.size());
    anchored_ = may_anchor && accept('^');
    while (!rest_.empty()) {
        compile_item();
    }

    for (std::size_t number = 0; number < capture_count_; ++number) {
        if (!captures_[number].closed) {
            raise(lua, "unfinished capture");
        }
    }
}

bool Pattern::accept(char character) {
    const bool found = rest_.starts_with(character);
    rest_.remove_prefix(found ? 1 : 0);
    return found;
}

unsigned char Pattern::take(const char* complaint) {
    if (rest_.empty()) {
        raise(lua_, std::string("malformed pattern (") + complaint + ")");
    }

    const auto character = static_cast<unsigned char>(rest_.front());
    rest_.remove_prefix(1);
    return character;
}

void Pattern::compile_item() {
    if (accept('(')) {
        if (capture_count_ == captures_.size()) {
            raise(lua_, "too many captures");
        }
        captures_[capture_count_] = {0, 0, rest_.starts_with(')'), false};
        items_.push_back({Step::open_capture, static_cast<std::uint8_t>(capture_count_++)});
    } else if (accept(')')) {
        close_capture();
    } else if (rest_ == "$") {
        rest_ = {};
        items_.push_back({Step::subject_end});
    } else if (accept('%')) {
        if (!compile_escape()) {
            compile_repetition(escaped_set(take("ends with '%'")));
        }
    } else if (accept('[')) {
        compile_repetition(read_set());
    } else {
        const unsigned char character = take("");
        compile_repetition(character == '.' ? ~CharacterSet() : CharacterSet().set(character));
    }
}

void Pattern::close_capture() {
    for (std::size_t number = capture_count_; number-- > 0;) {
        if (!std::exchange(captures_[number].closed, true)) {
            items_.push_back({Step::close_capture, static_cast<std::uint8_t>(number)});
            return;
        }
    }
    raise(lua_, "invalid pattern capture");
}

/// Compiles what follows a '%', unless it is a character class.
bool Pattern::compile_escape() {
    if (accept('b')) {
        const unsigned char opening = take("missing arguments to '%b'");
        items_.push_back({Step::balanced, opening, take("missing arguments to '%b'")});
    } else if (accept('f')) {
        if (!accept('[')) {
            raise(lua_, "missing '[' after '%f' in pattern");
        }
        items_.push_back({Step::frontier, 0, 0, read_set()});
    } else if (!rest_.empty() && rest_[0] >= '0' && rest_[0] <= '9') {
        const char digit = static_cast<char>(take(""));
        const auto number = static_cast<std::uint8_t>(digit - '1');
        if (number >= capture_count_ || !captures_[number].closed) {
            raise(lua_, std::string("invalid capture index %") + digit + " in pattern");
        }
        items_.push_back({Step::back_reference, number});
    } else {
        return false;
    }
    return true;
}

void Pattern::compile_repetition(const CharacterSet& set) {
    Step step = Step::one;
    if (accept('+')) {
        items_.push_back({Step::one, 0, 0, set});
        step = Step::longest;
    } else if (accept('*')) {
        step = Step::longest;
    } else if (accept('-')) {
        step = Step::shortest;
    } else if (accept('?')) {
        step = Step::optional;
    }

    if (step != Step::one && ++repetitions_ > max_repetitions) {
        raise(lua_, "pattern too complex");
    }
    items_.push_back({step, 0, 0, set});
}

/// Reads what follows a '['. A ']' in first place is a member.
Pattern::CharacterSet Pattern::read_set() {
    const bool complement = accept('^');

    std::size_t size = 0;
    do {
        size += size < rest_.size() && rest_[size] == '%' ? 2 : 1;
    } while (size < rest_.size() && rest_[size] != ']');
    if (size >= rest_.size()) {
        raise(lua_, "malformed pattern (missing ']')");
    }

    CharacterSet set;
    const auto at = [&](std::size_t index) { return static_cast<unsigned char>(rest_[index]); };
    for (std::size_t index = 0; index < size; ++index) {
        if (at(index) == '%') {
            set |= escaped_set(at(++index));
        } else if (index + 2 < size && at(index + 1) == '-') {
            for (std::size_t code = at(index); code <= at(index + 2); ++code) {
                set[code] = true;
            }
            index += 2;
        } else {
            set[at(index)] = true;
        }
    }

    rest_.remove_prefix(size + 1);
    return complement ? ~set : set;
}

std::optional<std::size_t> Pattern::match_at(std::size_t start) {
    const std::size_t end = match(0, start);
    if (end == no_match) {
        return std::nullopt;
    }

    matched_ = subject_.substr(start, end - start);
    return end;
}

bool Pattern::holds(const CharacterSet& set, std::size_t position) const {
    return position < subject_.size() && set[static_cast<unsigned char>(subject_[position])];
}

/// Matches the items from `index` on, and returns where they end.
std::size_t Pattern::match(std::size_t index, std::size_t position) {
    for (; index < items_.size() && position != no_match; ++index) {
        pacer_.work();

        const Step step = items_[index].step;
        if (step == Step::optional || step == Step::longest || step == Step::shortest) {
            return match_repetition(index, position);
        }
        position = advance(items_[index], position);
    }
    return position;
}

std::size_t Pattern::match_repetition(std::size_t index, std::size_t position) {
    const Item& item = items_[index];
    if (item.step == Step::shortest) {
        std::size_t end = match(index + 1, position);
        while (end == no_match && holds(item.set, position)) {
            end = match(index + 1, ++position);
        }
        return end;
    }

    const std::size_t most = item.step == Step::optional ? 1 : subject_.size();
    std::size_t taken = 0;
    while (taken < most && holds(item.set, position + taken)) {
        ++taken;
    }
    pacer_.work(taken);

    std::size_t end = match(index + 1, position + taken);
    while (end == no_match && taken > 0) {
        end = match(index + 1, position + --taken);
    }
    return end;
}

/// Matches an item that can match in only one way.
std::size_t Pattern::advance(const Item& item, std::size_t position) {
    switch (item.step) {
    case Step::open_capture:
        return captures_[item.first].start = position;
    case Step::close_capture:
        return captures_[item.first].end = position;
    case Step::subject_end:
        return position == subject_.size() ? position : no_match;
    case Step::balanced:
        return skip_balanced(item, position);
    case Step::frontier: {
        // Both ends of the subject count as the character 0.
        const bool before = position > 0 ? holds(item.set, position - 1) : item.set[0];
        const bool here = position < subject_.size() ? holds(item.set, position) : item.set[0];
        return here && !before ? position : no_match;
    }
    case Step::back_reference: {
        const Capture& capture = captures_[item.first];
        const std::string_view text = subject_.substr(capture.start, capture.end - capture.start);
        pacer_.work(text.size());
        const bool repeats = !capture.is_position && subject_.substr(position).starts_with(text);
        return repeats ? position + text.size() : no_match;
    }
    default:
        return holds(item.set, position) ? position + 1 : no_match;
    }
}

std::size_t Pattern::skip_balanced(const Item& item, std::size_t position) {
    if (!subject_.substr(position).starts_with(static_cast<char>(item.first))) {
        return no_match;
    }

    std::size_t depth = 1;
    while (depth > 0 && ++position < subject_.size()) {
        pacer_.work();
        const auto character = static_cast<unsigned char>(subject_[position]);
        if (character == item.second) {
            --depth;
        } else if (character == item.first) {
            ++depth;
        }
    }
    return depth == 0 ? position + 1 : no_match;
}

void Pattern::push_capture(std::size_t number) const {
    if (capture_count_ == 0) {
        push_text(lua_, matched_);
        return;
    }

    const Capture& capture = captures_[number];
    if (capture.is_position) {
        lua_pushinteger(lua_, static_cast<lua_Integer>(capture.start) + 1);
    } else {
        push_text(lua_, subject_.substr(capture.start, capture.end - capture.start));
    }
}

int Pattern::push_captures() const {
    const std::size_t count = std::max<std::size_t>(capture_count_, 1);
    luaL_checkstack(lua_, static_cast<int>(count), "too many captures");
    for (std::size_t number = 0; number < count; ++number) {
        push_capture(number);
    }
    return static_cast<int>(count);
}

} // namespace troupe::lua
