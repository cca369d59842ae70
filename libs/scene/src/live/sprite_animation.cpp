#include "live/drawing_systems.hpp"

#include <troupe/scene/drawing.hpp>

#include <algorithm>
#include <cmath>

namespace troupe {
namespace {

/// Six steps of a sixtieth are a frame at ten a second, whichever way their sum is rounded.
constexpr double forgiven_frames = 1e-4;

const SpriteClip* clip_of(const SpriteAnimator2D& animator) {
    const auto found = animator.clips.find(animator.clip);
    return found != animator.clips.end() && found->second.frame_count > 0 ? &found->second
                                                                          : nullptr;
}

/// A `time` that was authored, with no `timed_clip`, belongs to whichever clip is set.
double time_in_clip(const SpriteAnimator2D& animator) {
    const bool same = animator.timed_clip.empty() || animator.timed_clip == animator.clip;
    return same && std::isfinite(animator.time) ? std::max(animator.time, 0.0) : 0.0;
}

/// Adds the name of each event of each frame that begins in those seconds.
void advance_clip(SpriteAnimator2D& animator, double seconds, std::vector<std::string>& events) {
    const double from = time_in_clip(animator);
    animator.time = from;
    animator.timed_clip = animator.clip;

    const SpriteClip* clip = clip_of(animator);
    if (clip == nullptr || !animator.playing || !(clip->fps > 0) || animator.speed == 0) {
        return;
    }

    const double count = clip->frame_count;
    const double length = count / clip->fps;
    double to = from + seconds * animator.speed;
    if (!clip->loop) {
        to = std::clamp(to, 0.0, length);
    }

    // Frames are counted here as if the clip were laid end to end. At a time of 0 the first has
    // yet to begin.
    const auto begun = [&](double time) { return std::floor(time * clip->fps + forgiven_frames); };
    const double first = from == 0 ? 0 : begun(from) + 1;
    const double last = clip->loop ? begun(to) : std::min(begun(to), count - 1);

    for (const SpriteEvent& event : clip->events) {
        const double next = event.frame + std::ceil((first - event.frame) / count) * count;
        if (to > from && event.frame < count && next <= last) {
            events.push_back(event.name);
        }
    }

    // A loop that has come round is left at the end of a lap and not at 0, which means a restart.
    if (clip->loop && (to > length || to < 0)) {
        to -= (std::ceil(to / length) - 1) * length;
    }
    animator.time = to;
}

struct AnimationListeners {
    static constexpr bool copyable = false;

    std::vector<std::function<void(Entity, const std::string&)>> callbacks;
};

void describe(Reflect<AnimationListeners>& type) {
    type.name("troupe.AnimationListeners").internal().transient();
}

void animate_sprites(World& world, float) {
    std::vector<Entity> owners;
    std::vector<std::string> events;
    const double seconds = world.clock().fixed_step();

    world.query<SpriteAnimator2D>().each([&](Entity entity, SpriteAnimator2D& animator) {
        advance_clip(animator, seconds, events);
        owners.resize(events.size(), entity);
    });
    if (events.empty()) {
        return;
    }

    // Outside the query, and from a copy, so that a callback may do as it likes.
    const auto callbacks = world.resource<AnimationListeners>().callbacks;
    for (std::size_t i = 0; i < events.size(); ++i) {
        for (const auto& callback : callbacks) {
            if (world.alive(owners[i])) {
                callback(owners[i], events[i]);
            }
        }
    }
}

} // namespace

std::int64_t sheet_frame(const SpriteAnimator2D& animator) {
    const SpriteClip* clip = clip_of(animator);
    if (clip == nullptr) {
        return 0;
    }

    const double count = clip->frame_count;
    const double passed = std::floor(time_in_clip(animator) * clip->fps + forgiven_frames);
    const double frame = clip->loop ? std::fmod(passed, count) : std::min(passed, count - 1);
    return clip->start_frame + (frame > 0 ? static_cast<std::int64_t>(frame) : 0);
}

void install_drawing(World& world) {
    if (world.try_resource<AnimationListeners>() != nullptr) {
        return;
    }

    world.emplace_resource<AnimationListeners>();
    world.add_system({.name = "troupe.animate_sprites", .phase = Phase::fixed_update},
                     animate_sprites);

    // After a game's own systems, which may move the target.
    constexpr int late = 1'000'000;
    world.add_system({.name = "troupe.follow_targets", .phase = Phase::post_update, .order = late},
                     detail::follow_targets);
}

void on_animation_event(World& world, std::function<void(Entity, const std::string&)> callback) {
    install_drawing(world);
    world.resource<AnimationListeners>().callbacks.push_back(std::move(callback));
}

} // namespace troupe
