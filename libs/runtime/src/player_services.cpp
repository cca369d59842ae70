#include "player_services.hpp"

#include <troupe/scene/audio.hpp>
#include <troupe/scene/drawing.hpp>
#include <troupe/scene/input.hpp>
#include <troupe/scene/jumps.hpp>
#include <troupe/script/scripts.hpp>

namespace troupe::detail {
namespace {

std::tuple<float, float> as_x_and_y(InputVector vector) {
    return {vector[0], vector[1]};
}

void add_mouse_services(ServiceTable& table) {
    const auto reader_of = [](std::string_view control) {
        return [control](World& world) {
            return as_x_and_y(world.resource<Input>().control(control));
        };
    };

    table.add("Input.mouse_position()", "The pointer's x and y, in pixels from the top left.",
              reader_of(controls::mouse_position));
    table.add("Input.mouse_world_position()",
              "The x and y in the world that it points at. In 3D, the x and z where y is 0.",
              reader_of(controls::mouse_world_position));
    table.add("Input.mouse_wheel()",
              "How many notches the wheel turned to the right and up, timed as `pressed` is.",
              [](World& world) { return as_x_and_y(world.resource<Input>().wheel()); });
    table.add("Input.screen_size()", "The window's width and height, in pixels.",
              reader_of(controls::screen_size));
}

void add_audio_services(ServiceTable& table) {
    table.add("Audio.play(entity)", "Starts its AudioSource from the beginning.", play_sound);
    table.add("Audio.stop(entity)", "Stops its AudioSource.", stop_sound);

    table.add("Audio.play_once(clip, volume = 1, pitch = 1, bus = '')",
              "Plays a clip to its end, on no entity.",
              [](World& world, std::string clip, float volume, float pitch, std::string bus) {
                  play_sound_once(world, {.clip = std::move(clip),
                                          .volume = volume,
                                          .pitch = pitch,
                                          .bus = std::move(bus)});
              });

    table.add("Audio.set_volume(volume, bus = 'master')",
              "Sets a bus's volume, from 0 to 1. Every sound goes through `master`.",
              [](World& world, float volume, std::string_view bus) {
                  set_bus_volume(world, bus, volume);
              });
    table.add("Audio.get_volume(bus = 'master')", "A bus's volume, which is 1 until it is set.",
              [](World& world, std::string_view bus) { return bus_volume(world, bus); });
}

} // namespace

void install_player_services(World& world) {
    ServiceTable& table = service_table(world);

    const std::uint32_t hook = table.add_hook("on_animation_event(name)",
                                              "When its sprite animator reaches an event's frame.");
    install_drawing(world);
    on_animation_event(world, [&world, hook](Entity entity, const std::string& name) {
        call_script_hook(world, entity, hook, name);
    });

    add_mouse_services(table);
    add_audio_services(table);

    table.add("Entity.skip_interpolation(entity)",
              "Has it drawn where it now is, and not sliding there. For a short teleport.",
              skip_interpolation);
}

} // namespace troupe::detail
