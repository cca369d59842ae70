#include "every_reader.hpp"

#include "formats/document.hpp"
#include "game.hpp"

namespace troupe::fuzz {

namespace {

constexpr LoadOptions lenient{.keep_unknown_types = true};

std::string try_one_reader(FunctionRef<void(World&)> read) {
    game::Game world;
    game::populate(world);
    const std::uint64_t before = state_hash(world);

    try {
        read(world);
    } catch (const Error& error) {
        return state_hash(world) == before
                   ? ""
                   : std::string("the world changed, and then: ") + error.what();
    }

    // Whatever was accepted must make a world that can be played, saved and torn down.
    game::Game again;
    load_save(again, {save_world(world)}, lenient);
    if (again.query<IncludeDisabled>().count() != world.size()) {
        return "entities were lost in saving again";
    }

    world.step(0.1);
    world.spawn();
    world.clear();
    return world.room() == world.max_entities() ? "" : "a handle leaked";
}

} // namespace

std::string try_every_save_reader(std::string_view input) {
    const bool is_json = input.starts_with('{');
    const SaveData save{is_json ? std::string(input) : detail::seal(input)};

    return try_one_reader([&](World& world) { load_save(world, save, lenient); }) +
           try_one_reader([&](World& world) { merge_save(world, save, lenient); }) +
           try_one_reader(
               [&](World& world) { Replica(world).apply(is_json ? input : save.bytes); });
}

} // namespace troupe::fuzz
