// Asking for sound. Sound only ever leaves the world: nothing here changes its state or tells
// whether anything was heard, so a game plays the same with a mixer and without.
#pragma once

#include <troupe/ecs.hpp>
#include <troupe/scene/audio_components.hpp>

#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace troupe {

/// Starts the entity's `AudioSource` from its beginning. Throws if it has none.
void play_sound(World& world, Entity entity);

/// Does nothing if the entity is silent, or dead.
void stop_sound(World& world, Entity entity);

/// Plays a clip to its end on no entity, so `loop` and `range` do not count.
void play_sound_once(World& world, AudioSource sound);

/// The bus that every sound goes through, after its own.
inline constexpr std::string_view master_bus = "master";

/// 1 until it is set. It is the player's setting, which loads and restores leave alone.
float bus_volume(const World& world, std::string_view bus);

/// Throws unless the volume is from 0 to 1.
void set_bus_volume(World& world, std::string_view bus, float volume);

/// What has been asked for, in order. A mixer adds this resource to the world, and empties it each
/// frame. Without one, nothing is kept.
struct SoundRequests {
    static constexpr bool copyable = false;

    struct Play {
        Entity entity;
    };
    struct Stop {
        Entity entity;
    };
    struct PlayOnce {
        AudioSource sound;
    };

    std::vector<std::variant<Play, Stop, PlayOnce>> list;
};

void describe(Reflect<SoundRequests>& type);

} // namespace troupe
