#pragma once

#include <troupe/scene/input.hpp>
#include <troupe/scene/json.hpp>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace troupe {

/// Input from a file in place of a window:
///
///     [{"frame": 0, "down": ["key:w"], "set": {"gamepad:stick:left": [0.5, 0]}},
///      {"frame": 45, "up": ["key:w"]}]
///
/// Entries may come in any order of frames. Within one, `down` applies first, then `set`, then
/// `up`, so a control in both lists is tapped.
class InputReplay {
public:
    /// Empty, with every fault reported, if the file has an error.
    static std::optional<InputReplay> read(const std::filesystem::path& file,
                                           Diagnostics& diagnostics);
    static std::optional<InputReplay> read(JsonValue entries, Diagnostics& diagnostics);

    /// Reports what changes just before that frame. The first frame is 0.
    void apply(std::uint64_t frame, Input& input) const;

private:
    struct Change {
        std::uint64_t frame = 0;
        std::string control;
        InputVector value{};
    };

    void read_entry(JsonValue entry, Diagnostics& diagnostics);

    std::vector<Change> changes_;
};

} // namespace troupe
