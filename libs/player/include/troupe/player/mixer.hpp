#pragma once

#include <troupe/ecs/fwd.hpp>

#include <cstddef>
#include <memory>

namespace troupe {

/// Plays a world's `AudioSource`s, and what troupe/scene/audio.hpp asks for. A `Player` has one; a
/// game with a window of its own can use it alone.
///
/// The world must have had `install_scene`, and must outlive it. A process has one at a time.
class Mixer {
public:
    /// One more takes the place of the oldest sound that does not loop, if there is any.
    static constexpr std::size_t max_sounds = 128;

    /// With no sound device it does all the same things, unheard.
    explicit Mixer(World& world);
    ~Mixer();

    /// Starts, stops and adjusts sounds to match the world. Call it after each step, with the
    /// frame's real length. A clip that does not load is reported in the `Outbox`, once.
    void update(double seconds);

    /// Whether it found a device.
    [[nodiscard]] bool audible() const;

    /// How many sounds were playing, or paused, at the last update.
    [[nodiscard]] std::size_t sounds() const;

private:
    class Voices;
    std::unique_ptr<Voices> voices_;
};

} // namespace troupe
