#include "project/log.hpp"

#include <algorithm>
#include <charconv>
#include <sstream>
#include <utility>

namespace troupe::remote {

namespace {

constexpr std::size_t max_log_entries = 5000;
constexpr std::size_t max_entry_bytes = 16384;

/// Takes ":12" off the end, if it is there.
std::optional<int> take_number(std::string_view& place) {
    const std::size_t colon = place.rfind(':');
    const char* end = place.data() + place.size();
    int number = 0;
    if (colon == std::string_view::npos ||
        std::from_chars(place.data() + colon + 1, end, number).ptr != end) {
        return std::nullopt;
    }

    place = place.substr(0, colon);
    return number;
}

/// Reads `file:line:column: error: message`, of which any of the place may be missing.
Value first_line_of_entry(std::string_view line, const std::filesystem::path& root) {
    const std::size_t error = line.find("error: ");
    const std::size_t level = std::min(error, line.find("warning: "));
    if (level == std::string_view::npos) {
        return Value::Object{{"level", "error"}, {"text", line}};
    }

    Value entry = Value::Object{{"level", level == error ? "error" : "warning"},
                                {"text", line.substr(line.find(' ', level) + 1)}};
    if (level < 2) {
        return entry;
    }

    std::string_view place = line.substr(0, level - 2);
    if (const std::optional<int> last = take_number(place)) {
        entry["line"] = take_number(place).value_or(*last);
    }
    entry["file"] = std::filesystem::absolute(place).lexically_proximate(root).generic_string();
    return entry;
}

} // namespace

void Log::print(std::string_view text) {
    for (std::size_t end = 0; !text.empty(); text.remove_prefix(std::min(end + 1, text.size()))) {
        end = std::min(text.find('\n'), text.size());
        unfinished_ += text.substr(0, std::min(end, max_entry_bytes - unfinished_.size()));
        if (end != text.size()) {
            add(Value::Object{{"level", "output"}, {"text", std::exchange(unfinished_, {})}});
        }
    }
}

Value::Array Log::entries_in(std::string_view report) const {
    Value::Array entries;
    std::istringstream lines{std::string(report)};

    for (std::string line; std::getline(lines, line);) {
        if (entries.empty() || !(line.empty() || line.starts_with(' '))) {
            entries.push_back(first_line_of_entry(line, root_));
        } else if (Value& text = entries.back()["text"];
                   text.as_string().size() < max_entry_bytes) {
            text = text.as_string() + '\n' + line;
        }
    }
    return entries;
}

void Log::report(std::string_view text) {
    finish_line();
    for (Value& entry : entries_in(text)) {
        add(std::move(entry));
    }
}

void Log::note(std::string text) {
    finish_line();
    add(Value::Object{{"level", "note"}, {"text", std::move(text)}});
}

std::uint64_t Log::end() {
    finish_line();
    return end_;
}

Value Log::read(std::uint64_t since, std::size_t limit) {
    const std::uint64_t wanted = end() - std::min(since, end());
    const auto count = std::min<std::uint64_t>({wanted, limit, entries_.size()});

    return Value::Object{
        {"entries",
         Value::Array(entries_.end() - static_cast<std::ptrdiff_t>(count), entries_.end())},
        {"skipped", wanted - count},
        {"end", end_}};
}

void Log::add(Value entry) {
    if (const std::string& text = entry["text"].as_string(); text.size() > max_entry_bytes) {
        entry["text"] = text.substr(0, max_entry_bytes);
    }
    entry["number"] = end_++;
    entry["frame"] = frame_;

    entries_.push_back(std::move(entry));
    if (entries_.size() > max_log_entries) {
        entries_.pop_front();
    }
}

void Log::finish_line() {
    if (!unfinished_.empty()) {
        print("\n");
    }
}

void add_log_methods(Methods& methods, Log& log) {
    methods.add("log.read",
                "What scripts printed, and errors and warnings with their file and line.",
                {{"since", Takes::count, "The `end` of the last reading.", 0},
                 {"limit", Takes::count, "At most this many of the newest.", 200}},
                [&log](const Arguments& arguments) {
                    return log.read(arguments.count("since", 0, SIZE_MAX),
                                    arguments.count("limit", 0, max_log_entries));
                });
}

} // namespace troupe::remote
