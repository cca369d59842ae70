#include "live/serial_set.hpp"

#include <troupe/ecs/error.hpp>

#include <algorithm>
#include <charconv>

namespace troupe::detail {
namespace {

/// A save that has been through any JSON tool still holds these exactly.
constexpr std::int64_t largest_serial = (std::int64_t{1} << 53) - 1;

} // namespace

void SerialSet::insert(std::string_view text) {
    if (std::optional<Serial> serial = split(text)) {
        add_range(numbered_[std::move(serial->pattern)], serial->number, serial->number);
    } else {
        unnumbered_.insert(text);
    }
}

bool SerialSet::contains(std::string_view text) const {
    const std::optional<Serial> serial = split(text);
    if (!serial) {
        return unnumbered_.contains(text);
    }

    const auto known = numbered_.find(serial->pattern);
    if (known == numbered_.end()) {
        return false;
    }

    const auto above = known->second.upper_bound(serial->number);
    return above != known->second.begin() && std::prev(above)->second >= serial->number;
}

Value::Array SerialSet::save() const {
    const std::vector<std::string_view> texts = unnumbered_.sorted();
    Value::Array saved(texts.begin(), texts.end());

    for (const auto& [pattern, ranges] : numbered_) {
        for (const auto& [first, last] : ranges) {
            saved.emplace_back(Value::Array{pattern.first, first, last, pattern.second});
        }
    }
    return saved;
}

void SerialSet::load(const Value& saved) {
    for (const Value& entry : saved.as_array()) {
        if (entry.kind() == Value::Kind::string) {
            insert(entry.as_string());
            continue;
        }

        const Value::Array& range = entry.as_array();
        const std::int64_t first = range.size() == 4 ? range[1].as_integer() : 0;
        const std::int64_t last = range.size() == 4 ? range[2].as_integer() : 0;
        if (first < 1 || last < first || last > largest_serial) {
            throw Error("a range of ids is a text, its first and last numbers, and a text");
        }
        add_range(numbered_[{range[0].as_string(), range[3].as_string()}], first, last);
    }
}

/// Leading zeros are part of the pattern, so that each text has one spelling.
std::optional<SerialSet::Serial> SerialSet::split(std::string_view text) {
    std::int64_t largest = 0;
    std::string_view before;
    std::string_view after;

    for (std::size_t start = 0; (start = text.find_first_of("123456789", start)) != text.npos;) {
        std::int64_t number = 0;
        const auto end = static_cast<std::size_t>(
            std::from_chars(&text[start], text.data() + text.size(), number).ptr - text.data());

        if (number > largest && number <= largest_serial) {
            largest = number;
            before = text.substr(0, start);
            after = text.substr(end);
        }
        start = end;
    }
    return largest == 0 ? std::nullopt : std::optional(Serial{Pattern(before, after), largest});
}

void SerialSet::add_range(Ranges& ranges, std::int64_t first, std::int64_t last) {
    auto next = ranges.upper_bound(first);
    const bool extends = next != ranges.begin() && std::prev(next)->second + 1 >= first;
    const auto range = extends ? std::prev(next) : ranges.emplace_hint(next, first, last);

    range->second = std::max(range->second, last);
    for (; next != ranges.end() && next->first <= range->second + 1; next = ranges.erase(next)) {
        range->second = std::max(range->second, next->second);
    }
}

} // namespace troupe::detail
