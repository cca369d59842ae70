#include <troupe/scene/audio.hpp>
#include <troupe/scene/identity.hpp>
#include <troupe/scene/json.hpp>

#include <map>

namespace troupe {
namespace {

struct BusVolumes {
    static constexpr bool copyable = false;

    std::map<std::string, float, std::less<>> by_bus;
};

void describe(Reflect<BusVolumes>& type) {
    type.name("troupe.BusVolumes").internal().transient();
}

template <typename Request>
void request_sound(World& world, Request request) {
    if (auto* requests = world.try_resource<SoundRequests>()) {
        requests->list.emplace_back(std::move(request));
    }
}

} // namespace

void describe(Reflect<SoundRequests>& type) {
    type.name("troupe.SoundRequests").internal().transient();
}

void play_sound(World& world, Entity entity) {
    // One whose spawn is deferred will have arrived by the time a mixer looks.
    const bool is_on_its_way = !world.alive(entity) && world.expected(entity);
    if (!world.has<AudioSource>(entity) && !is_on_its_way) {
        world.fail((world.alive(entity) ? "entity " + json_quoted(stable_id(world, entity))
                                        : world.label(entity)) +
                   " has no AudioSource");
    }
    request_sound(world, SoundRequests::Play{entity});
}

void stop_sound(World& world, Entity entity) {
    request_sound(world, SoundRequests::Stop{entity});
}

void play_sound_once(World& world, AudioSource sound) {
    request_sound(world, SoundRequests::PlayOnce{std::move(sound)});
}

float bus_volume(const World& world, std::string_view bus) {
    if (const auto* volumes = world.try_resource<BusVolumes>()) {
        if (const auto found = volumes->by_bus.find(bus); found != volumes->by_bus.end()) {
            return found->second;
        }
    }
    return 1.0F;
}

void set_bus_volume(World& world, std::string_view bus, float volume) {
    if (const bool in_range = volume >= 0 && volume <= 1; !in_range) {
        world.fail("a volume must be from 0 to 1");
    }

    auto* volumes = world.try_resource<BusVolumes>();
    if (volumes == nullptr) {
        volumes = &world.emplace_resource<BusVolumes>();
    }
    volumes->by_bus.insert_or_assign(std::string(bus), volume);
}

} // namespace troupe
