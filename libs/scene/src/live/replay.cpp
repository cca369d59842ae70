#include "json/expect.hpp"

#include <troupe/scene/replay.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace troupe {
namespace {

/// A day: longer than any frame, and short enough for the clock to stay exact.
constexpr double longest_replayed_frame = 86'400;

bool holds_coordinates(std::string_view control) {
    return control == controls::mouse_position || control == controls::mouse_world_position ||
           control == controls::screen_size;
}

bool has_two_numbers(std::string_view control) {
    return is_stick(control) || holds_coordinates(control);
}

bool expect_control(JsonValue control, Diagnostics& diagnostics) {
    if (!detail::expect(control, JsonKind::string, "a control", diagnostics)) {
        return false;
    }
    if (is_known_control(control.string()) || holds_coordinates(control.string())) {
        return true;
    }

    const std::string_view name = control.string();
    const std::string message = "unknown control " + json_quoted(name);
    const std::string hint = suggest_control(name);

    // A game may report controls of its own, so only a name with no device is certainly wrong.
    if (name.starts_with("key:") || name.starts_with("mouse:") || name.starts_with("gamepad:")) {
        diagnostics.warning(control.position(), message, hint);
        return true;
    }

    diagnostics.error(
        control.position(), message,
        hint.empty() ? R"(a control starts with its device: "key:w", "mouse:left", "gamepad:south")"
                     : hint);
    return false;
}

std::optional<InputVector> expect_deflection(const JsonMember& member, Diagnostics& diagnostics) {
    InputVector value{};

    if (holds_coordinates(member.name)) {
        const bool read =
            detail::expect_numbers(member.value, value, json_quoted(member.name), diagnostics);
        return read ? std::optional(value) : std::nullopt;
    }

    if (is_stick(member.name)) {
        if (!detail::expect_numbers(member.value, value, "a stick's deflection", diagnostics)) {
            return std::nullopt;
        }
    } else if (const auto number =
                   detail::expect_number(member.value, "a deflection", diagnostics)) {
        value[0] = static_cast<float>(*number);
    } else {
        return std::nullopt;
    }

    if (std::abs(value[0]) > 1 || std::abs(value[1]) > 1) {
        diagnostics.error(member.value.position(), "a deflection must be from -1 to 1");
        return std::nullopt;
    }
    return value;
}

/// The keys of an entry, in the order in which they apply.
enum class EntryPart : std::uint8_t { none, down, set, up };

EntryPart part_for(const ControlChange& change) {
    const bool is_analog =
        has_two_numbers(change.control) || change.control.starts_with("gamepad:axis:");
    if (is_analog || (change.value[0] != 0 && change.value[0] != 1)) {
        return EntryPart::set;
    }
    return change.value[0] == 1 ? EntryPart::down : EntryPart::up;
}

/// Appends as many changes as one entry can hold in their order, and returns the rest.
std::span<const ControlChange> append_entry_parts(std::string& entry,
                                                  std::span<const ControlChange> changes) {
    static constexpr std::string_view openings[] = {"", R"(, "down": [)", R"(, "set": {)",
                                                    R"(, "up": [)"};
    static constexpr std::string_view closings[] = {"", "]", "}", "]"};

    EntryPart open = EntryPart::none;
    std::size_t taken = 0;

    for (; taken < changes.size(); ++taken) {
        const auto& [control, value] = changes[taken];
        const EntryPart part = part_for(changes[taken]);
        const bool repeats_key =
            part == EntryPart::set &&
            std::ranges::count(changes.first(taken), control, &ControlChange::control) != 0;
        if (part < open || repeats_key) {
            break;
        }

        if (part == open) {
            entry += ", ";
        } else {
            entry.append(closings[static_cast<int>(open)]).append(openings[static_cast<int>(part)]);
            open = part;
        }

        entry += json_quoted(control);
        if (part == EntryPart::set) {
            entry += has_two_numbers(control) ? fmt::format(": [{}, {}]", value[0], value[1])
                                              : fmt::format(": {}", value[0]);
        }
    }

    entry += closings[static_cast<int>(open)];
    return changes.subspan(taken);
}

} // namespace

std::optional<InputReplay> InputReplay::read(const std::filesystem::path& file,
                                             Diagnostics& diagnostics) {
    Diagnostics found;
    const auto document = JsonDocument::read(file, found);
    std::optional<InputReplay> replay = document ? read(document->root(), found) : std::nullopt;

    diagnostics.append(found);
    return found.has_errors() ? std::nullopt : std::move(replay);
}

std::optional<InputReplay> InputReplay::read(JsonValue entries, Diagnostics& diagnostics) {
    Diagnostics found;
    InputReplay replay;

    detail::expect(entries, JsonKind::array, "an input file", found);
    for (const JsonValue entry : entries.elements()) {
        replay.read_entry(entry, found);
    }

    diagnostics.append(found);
    return found.has_errors() ? std::nullopt : std::optional(std::move(replay));
}

void InputReplay::read_entry(JsonValue entry, Diagnostics& diagnostics) {
    if (!detail::expect(entry, JsonKind::object, "an input entry", diagnostics)) {
        return;
    }

    static constexpr std::string_view keys[] = {"frame", "down", "set", "up", "seconds", "end"};
    detail::warn_of_unknown_keys(entry, keys, "an input entry", diagnostics);

    if (!entry["frame"]) {
        diagnostics.error(entry.position(), R"(this input entry has no "frame")",
                          "the first frame is 0");
    }
    const auto frame = static_cast<std::uint64_t>(
        detail::expect_integer(entry["frame"], 0, std::numeric_limits<std::int64_t>::max(),
                               R"("frame")", diagnostics)
            .value_or(0));

    const auto read_list = [&](std::string_view key, float value) {
        detail::expect(entry[key], JsonKind::array, json_quoted(key), diagnostics);
        for (const JsonValue control : entry[key].elements()) {
            if (value != 0 && has_two_numbers(control.string())) {
                diagnostics.error(control.position(),
                                  is_stick(control.string()) ? "a stick needs a direction"
                                                             : "this control needs two numbers",
                                  R"(write "set": {)" + json_quoted(control.string()) +
                                      ": [x, y]}");
            } else if (expect_control(control, diagnostics)) {
                changes_[frame].push_back({std::string(control.string()), {value, 0}});
            }
        }
    };

    read_list("down", 1);

    detail::expect(entry["set"], JsonKind::object, R"("set")", diagnostics);
    for (const JsonMember member : entry["set"].members()) {
        if (!expect_control(member.key, diagnostics)) {
            continue;
        }
        if (const auto value = expect_deflection(member, diagnostics)) {
            changes_[frame].push_back({std::string(member.name), *value});
        }
    }

    read_list("up", 0);

    if (const auto seconds = detail::expect_number(entry["seconds"], R"("seconds")", diagnostics)) {
        if (*seconds < 0 || *seconds > longest_replayed_frame) {
            diagnostics.error(
                entry["seconds"].position(),
                fmt::format("a frame lasts from 0 to {} seconds", longest_replayed_frame));
        }
        seconds_[frame] = *seconds;
    }

    if (detail::expect(entry["end"], JsonKind::boolean, R"("end")", diagnostics) &&
        entry["end"].boolean()) {
        length_ = std::min(frame, length_.value_or(frame));
    }
}

void InputReplay::apply(std::uint64_t frame, Input& input) const {
    for (const auto& [control, value] : changes(frame)) {
        input.set_control(control, value);
    }
}

std::span<const ControlChange> InputReplay::changes(std::uint64_t frame) const {
    const auto found = changes_.find(frame);
    return found != changes_.end() ? found->second : std::span<const ControlChange>();
}

std::optional<double> InputReplay::seconds(std::uint64_t frame) const {
    const auto later = seconds_.upper_bound(frame);
    return later != seconds_.begin() ? std::optional(std::prev(later)->second) : std::nullopt;
}

void InputRecorder::add(std::span<const ControlChange> changes) {
    changes_.insert(changes_.end(), changes.begin(), changes.end());
}

void InputRecorder::end_frame(std::optional<double> seconds) {
    std::span<const ControlChange> rest = changes_;

    for (bool has_new_length = seconds && seconds != seconds_; has_new_length || !rest.empty();) {
        entries_ += fmt::format(R"(  {{"frame": {})", frame_);
        if (std::exchange(has_new_length, false)) {
            entries_ += fmt::format(R"(, "seconds": {})", *seconds);
            seconds_ = seconds;
        }
        rest = append_entry_parts(entries_, rest);
        entries_ += "},\n";
    }

    changes_.clear();
    ++frame_;
}

std::string InputRecorder::json(std::size_t from) const {
    return fmt::format("{}  {{\"frame\": {}, \"end\": true}}\n]\n",
                       std::string_view(entries_).substr(from), frame_);
}

} // namespace troupe
