#pragma once

#include "game.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace game {

using Entities = std::vector<Entity>;
using testing::AllOf, testing::ElementsAre, testing::HasSubstr;

/// The message of the Error that `action` throws.
inline std::string failure(FunctionRef<void()> action) {
    try {
        action();
    } catch (const Error& error) {
        return error.what();
    }
    return "it did not fail";
}

/// Every order in which a game can meet its entities.
inline std::vector<Entities> orders(World& world) {
    std::vector<Entities> all = {world.query<IncludeDisabled>().entities(),
                                 world.query<With<Burning>, IncludeDisabled>().entities(),
                                 world.query<With<Likes>, IncludeDisabled>().entities()};

    for (const Entity entity : Entities(all.front())) {
        all.push_back(world.children(entity).to_vector());
        all.push_back(world.targets<Likes>(entity).to_vector());
        all.push_back(world.sources<Likes>(entity).to_vector());
    }
    return all;
}

/// A few random changes of every kind, and a step. What it does follows from `dice` and the world.
inline void play(World& world, Random& dice) {
    for (std::int64_t left = dice.between(0, 6); left > 0; --left) {
        const Entities all = world.query<IncludeDisabled>().entities();
        const auto any = [&] { return all.empty() ? world.spawn() : all[dice() % all.size()]; };
        const Entity one = any();
        const Entity other = any();
        const auto number = static_cast<int>(dice.between(0, 9));

        const std::function<void()> changes[] = {
            [&] { world.spawn(Position{1, 2}, Health{number}); },
            [&] { world.spawn(Health{number}, child_of(one)); },
            [&] { world.spawn(Pet{std::make_unique<Entity>(one)}); },
            [&] { world.destroy(one); },
            [&] { world.destroy(world.promise()); },
            [&] { world.set(one, Health{number}); },
            [&] { world.set(one, Burning{number}); },
            [&] { world.set(one, Diary{.text = std::string(number, '#'), .friends = {other}}); },
            [&] { world.add<Frozen>(one); },
            [&] { world.remove<Health>(one); },
            [&] { world.remove<Burning>(one); },
            [&] { world.remove<Frozen, Diary>(one); },
            [&] { world.set_enabled(one, number > 2); },
            [&] { world.try_set_parent(one, number > 2 ? other : Entity()); },
            [&] { world.set_sibling_index(one, 0); },
            [&] { world.relate(one, other, Likes{number}); },
            [&] { world.unrelate<Likes>(one, world.target<Likes>(one)); },
            [&] { world.try_set(one, Link<OwnedBy>{other}); },
            [&] { world.query<Position>().each([&](Position& at) { at.x += 1; }); },
            [&] { world.query<Burning>().each([&](Burning& fire) { fire.heat += number; }); },
            [&] { world.set_resource(Score{static_cast<int>(world.random().between(0, 9))}); },
            [&] { world.remove_resource<Score>(); },
        };
        changes[dice() % std::size(changes)]();
    }
    world.step(1.0 / 60);
}

} // namespace game
