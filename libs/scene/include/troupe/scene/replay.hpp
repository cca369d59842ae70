#pragma once

#include <troupe/scene/input.hpp>
#include <troupe/scene/json.hpp>

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace troupe {

/// Input from a file in place of a window:
///
///     [{"frame": 0, "down": ["key:w"], "set": {"gamepad:stick:left": [0.5, 0]}},
///      {"frame": 45, "up": ["key:w"]}]
///
/// Entries may come in any order of frames. Within one, `down` applies first, then `set`, then
/// `up`, so a control in both lists is tapped. A recording also has `"seconds"`, the length of each
/// frame from that one on, and `"end": true` at the frame before which it stopped.
class InputReplay {
public:
    /// Empty, with every fault reported, if the file has an error.
    static std::optional<InputReplay> read(const std::filesystem::path& file,
                                           Diagnostics& diagnostics);
    static std::optional<InputReplay> read(JsonValue entries, Diagnostics& diagnostics);

    /// Reports what changes just before that frame. The first frame is 0.
    void apply(std::uint64_t frame, Input& input) const;

    /// What `apply` reports, in order.
    std::span<const ControlChange> changes(std::uint64_t frame) const;

    /// How long that frame was. Empty if the file does not say.
    std::optional<double> seconds(std::uint64_t frame) const;

    /// How many frames were recorded. Empty if the file does not say.
    std::optional<std::uint64_t> length() const { return length_; }

private:
    void read_entry(JsonValue entry, Diagnostics& diagnostics);

    // By frame.
    std::map<std::uint64_t, std::vector<ControlChange>> changes_;
    std::map<std::uint64_t, double> seconds_;

    std::optional<std::uint64_t> length_;
};

/// Writes what `InputReplay` reads, to the bit.
class InputRecorder {
public:
    /// Notes what was reported to `Input` for the frame to come.
    void add(std::span<const ControlChange> changes);

    /// Notes that the frame ran, and how long it was. One fixed step need not be said, until a
    /// frame has had another length.
    void end_frame(std::optional<double> seconds);

    /// The file, with every frame that has ended, from byte `from` on: at most `settled_size`.
    std::string json(std::size_t from = 0) const;

    /// How many bytes at the start of the file no later frame will change. The file never shrinks,
    /// so writing `json` from the last such place keeps a copy whole and current.
    std::size_t settled_size() const { return entries_.size(); }

private:
    std::string entries_ = "[\n";
    std::vector<ControlChange> changes_;
    std::optional<double> seconds_;
    std::uint64_t frame_ = 0;
};

} // namespace troupe
