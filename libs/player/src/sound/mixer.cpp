#include "sound/playback.hpp"
#include "sound/sound_device.hpp"

#include <troupe/player/mixer.hpp>
#include <troupe/scene/audio.hpp>
#include <troupe/scene/drawing_components.hpp>
#include <troupe/space/pose.hpp>

#include <glm/geometric.hpp>

#include <algorithm>
#include <bitset>
#include <list>
#include <utility>

namespace troupe {
namespace {

/// The primary listener, or else a camera, or else the origin.
WorldPose listener_pose(World& world) {
    Entity listener;
    world.query<const AudioListener>().each([&](Entity entity, const AudioListener& candidate) {
        listener = !listener && candidate.primary ? entity : listener;
    });
    if (!listener) {
        listener = world.query<AnyOf<Camera2D, Camera3D>>().first();
    }
    return listener ? world_pose(world, listener) : WorldPose{};
}

/// Fades it out along the range, and has it all on one side from half the range on.
void place_sound(detail::SoundLevels& levels, glm::vec3 source, float range,
                 const WorldPose& listener) {
    const glm::vec3 offset = source - listener.position;
    levels.volume *= std::max(0.0F, 1 - glm::length(offset) / range);

    if (const float scale = glm::length(listener.x_axis); scale > 0) {
        const float to_the_right = glm::dot(offset, listener.x_axis) / scale;
        levels.pan = std::clamp(2 * to_the_right / range, -1.0F, 1.0F);
    }
}

} // namespace

class Mixer::Voices {
public:
    explicit Voices(World& world)
        : world_(world),
          sources_(world.query<const AudioSource>()),
          arrivals_(sources_.monitor()),
          clips_(world) {
        world.emplace_resource<SoundRequests>();
    }

    Voices(const Voices&) = delete;
    Voices& operator=(const Voices&) = delete;
    ~Voices() { world_.remove_resource<SoundRequests>(); }

    /// The list is settled before anything starts, so what is stopped at once is never heard.
    void update(double seconds) {
        voices_.remove_if(
            [](const Voice& voice) { return voice.playback && voice.playback->has_ended(); });

        for (const auto [entity, entered] : arrivals_.poll()) {
            if (!entered) {
                take(SoundRequests::Stop{entity});
            } else if (sources_.contains(entity) && world_.get<AudioSource>(entity).play_on_start) {
                take(SoundRequests::Play{entity});
            }
        }
        for (const auto& request : std::exchange(world_.resource<SoundRequests>().list, {})) {
            std::visit([&](const auto& kind) { take(kind); }, request);
        }

        const WorldPose listener = voices_.empty() ? WorldPose{} : listener_pose(world_);
        for (auto voice = voices_.begin(); voice != voices_.end();) {
            voice = advance(*voice, seconds, listener) ? std::next(voice) : voices_.erase(voice);
        }
    }

    [[nodiscard]] bool audible() const { return device_.audible(); }
    [[nodiscard]] std::size_t size() const { return voices_.size(); }

private:
    struct Voice {
        /// Null for a sound that is played once.
        Entity entity;

        /// As it was when the sound was asked for.
        AudioSource asked;

        double age = 0;
        std::optional<detail::SoundPlayback> playback;
    };

    void take(SoundRequests::Play request) {
        take(SoundRequests::Stop{request.entity});
        if (sources_.contains(request.entity)) {
            add(request.entity, world_.get<AudioSource>(request.entity));
        }
    }

    void take(SoundRequests::Stop request) {
        voices_.remove_if(
            [&](const Voice& voice) { return voice.entity && voice.entity == request.entity; });
    }

    void take(SoundRequests::PlayOnce request) {
        request.sound.loop = false;
        request.sound.range = 0;

        // Asked for during a pause, it is a menu's.
        request.sound.pause_with_game &= !world_.clock().paused();
        add({}, request.sound);
    }

    void add(Entity entity, const AudioSource& source) {
        if (voices_.size() == max_sounds) {
            const auto oldest =
                std::ranges::find_if(voices_, [](const Voice& voice) { return !voice.asked.loop; });
            if (oldest == voices_.end()) {
                return;
            }
            voices_.erase(oldest);
        }

        Voice& voice = voices_.emplace_back();
        voice.entity = entity;
        voice.asked = source;
    }

    /// False if there is nothing to play.
    bool advance(Voice& voice, double seconds, const WorldPose& listener) {
        const detail::SoundLevels levels = levels_of(voice, listener);
        if (!levels.paused) {
            voice.age += seconds;
        }

        if (voice.playback) {
            voice.playback->adjust(levels);
            return true;
        }
        return levels.paused || start(voice, levels);
    }

    [[nodiscard]] detail::SoundLevels levels_of(const Voice& voice,
                                                const WorldPose& listener) const {
        const auto* current = world_.try_get<AudioSource>(voice.entity);
        const AudioSource& source = current != nullptr ? *current : voice.asked;

        detail::SoundLevels levels{.volume = std::min(source.volume, 1.0F) *
                                             bus_volume(world_, master_bus),
                                   .paused = source.pause_with_game && world_.clock().paused()};

        if (source.bus != master_bus) {
            levels.volume *= bus_volume(world_, source.bus);
        }
        if (voice.age < source.fade_in) {
            levels.volume *= static_cast<float>(voice.age / source.fade_in);
        }
        if (current != nullptr && source.range > 0) {
            place_sound(levels, world_position(world_, voice.entity), source.range, listener);
        }
        return levels;
    }

    bool start(Voice& voice, detail::SoundLevels levels) {
        std::bitset<max_sounds> taken;
        bool stream_is_free = true;
        for (const Voice& other : voices_) {
            if (other.playback && other.playback->is_stream()) {
                stream_is_free = false;
            } else if (other.playback) {
                taken.set(other.playback->channel());
            }
        }

        const AudioSource& source = voice.asked;
        if (source.streaming && stream_is_free && source.pitch == 1 && source.range <= 0) {
            if (detail::SoundStream stream = clips_.stream(source.clip)) {
                voice.playback.emplace(std::move(stream), source.loop, levels);
            }
        } else if (detail::SoundSamples samples = clips_.samples(source.clip, source.pitch)) {
            int channel = 0;
            while (taken.test(channel)) {
                ++channel;
            }
            voice.playback.emplace(std::move(samples), channel, source.loop, levels);
        }
        return voice.playback.has_value();
    }

    World& world_;
    detail::SoundDevice device_{max_sounds};
    Query<const AudioSource> sources_;
    Monitor arrivals_;
    detail::Clips clips_;

    /// Oldest first.
    std::list<Voice> voices_;
};

Mixer::Mixer(World& world) : voices_(std::make_unique<Voices>(world)) {}

Mixer::~Mixer() = default;

void Mixer::update(double seconds) {
    voices_->update(seconds);
}

bool Mixer::audible() const {
    return voices_->audible();
}

std::size_t Mixer::sounds() const {
    return voices_->size();
}

} // namespace troupe
