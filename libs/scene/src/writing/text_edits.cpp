#include "writing/text_edits.hpp"

#include "json/json_syntax.hpp"

#include <troupe/ecs/error.hpp>
#include <troupe/scene/component_data.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace troupe::detail {
namespace {

constexpr std::size_t no_comma = std::string_view::npos;

bool is_finite(const Value& value) {
    switch (value.kind()) {
    case Value::Kind::real:
        return std::isfinite(value.as_real());
    case Value::Kind::array:
        return std::ranges::all_of(value.as_array(), is_finite);
    case Value::Kind::object:
        return std::ranges::all_of(value.as_object(), is_finite, &Value::Member::value);
    default:
        return true;
    }
}

/// A float read from "0.1" is not the double 0.1, yet the file already says it.
bool says_number(JsonValue old, const Value& value, double tolerance) {
    if (value.kind() == Value::Kind::integer) {
        return old.integer() == value.as_integer();
    }
    return std::abs(old.number() - value.as_real()) <= tolerance ||
           (fits_float(old.number()) && static_cast<float>(old.number()) == value.as_real());
}

bool has_same_keys(JsonValue old, const Value& value) {
    if (!old.is_object() || value.kind() != Value::Kind::object ||
        old.size() != value.as_object().size()) {
        return false;
    }
    return std::ranges::all_of(value.as_object(),
                               [&](const Value::Member& member) { return bool(old[member.key]); });
}

} // namespace

JsonValue value_at(JsonValue root, std::span<const std::string_view> path) {
    for (const std::string_view key : path) {
        JsonValue inner = root[key];
        std::size_t index = 0;
        for (const JsonValue element : root.elements()) {
            inner = key == std::to_string(index++) ? element : inner;
        }
        root = inner;
    }
    return root;
}

TextEdits::TextEdits(const JsonDocument& document)
    : source_(document.source()), text_(source_.text()) {
    if (const std::size_t first = text_.find_first_of("\r\n"); first != std::string_view::npos) {
        line_end_ = text_.substr(first, text_.substr(first).starts_with("\r\n") ? 2 : 1);
    }
}

void TextEdits::set(JsonValue object, std::span<const std::string_view> path, const Value& value,
                    double tolerance) {
    if (!is_finite(value)) {
        throw Error("cannot write a number that is not finite to " + source_.name());
    }

    while (!path.empty() && value_at(object, path.first(1))) {
        object = value_at(object, path.first(1));
        path = path.subspan(1);
    }
    if (!path.empty() && object.is_array() && object.size() != 0) {
        throw Error(fmt::format("cannot write {} to {}: the array there has elements 0 to {}",
                                json_quoted(path.front()), source_.name(), object.size() - 1));
    }

    const auto nested_in = [&](std::span<const std::string_view> keys) {
        Value nested;
        Value* innermost = &nested;
        for (const std::string_view key : keys) {
            innermost = &(*innermost)[key];
        }
        *innermost = value;
        return nested;
    };

    if (path.empty() || !object.is_object()) {
        replace(object, nested_in(path), tolerance);
    } else {
        add_member(object, path.front(), to_json(nested_in(path.subspan(1))));
    }
}

void TextEdits::replace(JsonValue old, const Value& value, double tolerance) {
    if (old.is_array() && value.kind() == Value::Kind::array &&
        old.size() == value.as_array().size()) {
        auto element = value.as_array().begin();
        for (const JsonValue old_element : old.elements()) {
            replace(old_element, *element++, tolerance);
        }
    } else if (has_same_keys(old, value)) {
        for (const Value::Member& member : value.as_object()) {
            replace(old[member.key], member.value, tolerance);
        }
    } else if (old.is_number() && value.is_number() ? !says_number(old, value, tolerance)
                                                    : to_value(old) != value) {
        const std::size_t from = old.position().offset;
        splices_.push_back({from, from + old.spelling().size(), to_json(value)});
    }
}

void TextEdits::erase(JsonValue object, std::span<const std::string_view> path) {
    object = value_at(object, path.first(path.size() - 1));
    if (const JsonValue doomed = value_at(object, path.last(1))) {
        remove_if(object, [&](JsonValue value) { return value.node() == doomed.node(); });
    }
}

std::vector<TextEdits::Entry> TextEdits::entries_of(JsonValue container) const {
    std::vector<Entry> entries;
    const auto add = [&](JsonValue first, JsonValue value) {
        const std::size_t to = skip_value(text_, value.position().offset);
        const std::size_t next = skip_trivia(text_, to);
        entries.push_back(
            {value, first.position().offset, to, text_[next] == ',' ? next : no_comma});
    };

    for (const JsonValue element : container.elements()) {
        add(element, element);
    }
    for (const JsonMember member : container.members()) {
        add(member.key, member.value);
    }
    return entries;
}

std::size_t TextEdits::start_of_blanks_before(std::size_t at) const {
    return text_.find_last_not_of(" \t", at - 1) + 1;
}

void TextEdits::add_member(JsonValue object, std::string_view key, std::string_view json) {
    add_entry(object, json_quoted(key).append(": ").append(json));
}

void TextEdits::append(JsonValue array, std::string_view json) {
    add_entry(array, std::string(json));
}

void TextEdits::insert(JsonValue array, std::size_t index, std::string_view json) {
    const std::vector<Entry> entries = entries_of(array);
    if (index >= entries.size()) {
        append(array, json);
        return;
    }

    const std::size_t from = entries[index].from;
    const std::size_t indent = start_of_blanks_before(from);
    const std::size_t before = index > 0 ? entries[index - 1].comma : array.position().offset;
    const std::size_t previous_line_end = skip_trivia_in_line(text_, before + 1);

    if (ends_line(previous_line_end) && ends_line(indent - 1)) {
        const std::string_view blanks = text_.substr(indent, from - indent);
        splices_.push_back({previous_line_end, previous_line_end,
                            fmt::format("{}{}{},", line_end_, blanks, json)});
    } else {
        splices_.push_back({from, from, fmt::format("{}, ", json)});
    }
}

void TextEdits::add_entry(JsonValue container, const std::string& entry) {
    const auto put = [&](std::size_t at, std::string text) {
        splices_.push_back({at, at, std::move(text)});
    };

    const std::size_t opening = container.position().offset;
    const std::vector<Entry> entries = entries_of(container);
    if (entries.empty()) {
        put(opening + 1, entry);
        return;
    }

    const Entry& last = entries.back();
    const std::size_t indent = start_of_blanks_before(last.from);
    const std::size_t before = entries.size() > 1 ? entries[entries.size() - 2].comma : opening;
    const std::size_t previous_line_end = skip_trivia_in_line(text_, before + 1);
    if (!ends_line(previous_line_end) || !ends_line(indent - 1)) {
        put(last.to, ", " + entry);
        return;
    }

    const std::string line =
        std::string(line_end_).append(text_, indent, last.from - indent) + entry;
    if (last.comma != no_comma) {
        put(skip_trivia_in_line(text_, last.comma + 1), line + ',');
    } else if (container.is_object()) {
        // Above the last member, which would otherwise gain a comma and be a second changed line.
        put(previous_line_end, line + ',');
    } else {
        put(last.to, ",");
        put(skip_trivia_in_line(text_, last.to), line);
    }
}

void TextEdits::remove_if(JsonValue container, FunctionRef<bool(JsonValue)> is_doomed) {
    const std::vector<Entry> entries = entries_of(container);

    const Entry* last_kept = nullptr;
    for (const Entry& entry : entries) {
        if (is_doomed(entry.value)) {
            remove_entry(entry);
        } else {
            last_kept = &entry;
        }
    }

    // A file that had no trailing comma does not gain one.
    if (last_kept != nullptr && last_kept != &entries.back() && entries.back().comma == no_comma) {
        const std::size_t next = text_.find_first_not_of(" \t", last_kept->comma + 1);
        const bool is_in_line = next == (last_kept + 1)->from;
        splices_.push_back({last_kept->comma, is_in_line ? next : last_kept->comma + 1, {}});
    }
}

void TextEdits::remove_entry(const Entry& entry) {
    std::size_t from = entry.from;
    std::size_t to = entry.comma == no_comma ? entry.to : entry.comma + 1;

    const std::size_t indent = start_of_blanks_before(from);
    const std::size_t next = text_.find_first_not_of(" \t", to);
    if (ends_line(indent - 1) && ends_line(next)) {
        from = indent;
        to = next + (text_.substr(next).starts_with("\r\n") ? 2 : 1);
    } else if (entry.comma != no_comma) {
        to = next;
    }
    splices_.push_back({from, to, {}});
}

std::shared_ptr<const JsonDocument> TextEdits::result() const {
    std::vector<Splice> splices = splices_;
    std::ranges::stable_sort(splices, {}, &Splice::from);

    std::string text;
    std::size_t copied = 0;
    for (const Splice& splice : splices) {
        text.append(text_, copied, splice.from - copied).append(splice.text);
        copied = splice.to;
    }
    text.append(text_, copied);

    Diagnostics diagnostics;
    auto document = JsonDocument::parse(std::move(text), source_.name(), diagnostics);
    diagnostics.throw_if_errors();
    return document;
}

} // namespace troupe::detail
