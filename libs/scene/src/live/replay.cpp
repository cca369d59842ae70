#include <troupe/scene/replay.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace troupe {
namespace {

bool expect_control(JsonValue control, Diagnostics& diagnostics) {
    if (!expect(control, JsonKind::string, "a control", diagnostics)) {
        return false;
    }
    if (is_known_control(control.string())) {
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

    if (is_stick(member.name)) {
        if (!expect_numbers(member.value, value, "a stick's deflection", diagnostics)) {
            return std::nullopt;
        }
    } else if (const auto number = expect_number(member.value, "a deflection", diagnostics)) {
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

    expect(entries, JsonKind::array, "an input file", found);
    for (const JsonValue entry : entries.elements()) {
        replay.read_entry(entry, found);
    }
    std::ranges::stable_sort(replay.changes_, {}, &Change::frame);

    diagnostics.append(found);
    return found.has_errors() ? std::nullopt : std::optional(std::move(replay));
}

void InputReplay::read_entry(JsonValue entry, Diagnostics& diagnostics) {
    if (!expect(entry, JsonKind::object, "an input entry", diagnostics)) {
        return;
    }

    static constexpr std::string_view keys[] = {"frame", "down", "set", "up"};
    warn_of_unknown_keys(entry, keys, "an input entry", diagnostics);

    if (!entry["frame"]) {
        diagnostics.error(entry.position(), R"(this input entry has no "frame")",
                          "the first frame is 0");
    }
    const auto frame = static_cast<std::uint64_t>(
        expect_integer(entry["frame"], 0, std::numeric_limits<std::int64_t>::max(), R"("frame")",
                       diagnostics)
            .value_or(0));

    const auto read_list = [&](std::string_view key, float value) {
        expect(entry[key], JsonKind::array, json_quoted(key), diagnostics);
        for (const JsonValue control : entry[key].elements()) {
            if (value != 0 && is_stick(control.string())) {
                diagnostics.error(control.position(), "a stick needs a direction",
                                  R"(write "set": {)" + json_quoted(control.string()) +
                                      ": [x, y]}");
            } else if (expect_control(control, diagnostics)) {
                changes_.push_back({frame, std::string(control.string()), {value, 0}});
            }
        }
    };

    read_list("down", 1);

    expect(entry["set"], JsonKind::object, R"("set")", diagnostics);
    for (const JsonMember member : entry["set"].members()) {
        if (!expect_control(member.key, diagnostics)) {
            continue;
        }
        if (const auto value = expect_deflection(member, diagnostics)) {
            changes_.push_back({frame, std::string(member.name), *value});
        }
    }

    read_list("up", 0);
}

void InputReplay::apply(std::uint64_t frame, Input& input) const {
    auto change = std::ranges::lower_bound(changes_, frame, {}, &Change::frame);
    for (; change != changes_.end() && change->frame == frame; ++change) {
        input.set_control(change->control, change->value);
    }
}

} // namespace troupe
