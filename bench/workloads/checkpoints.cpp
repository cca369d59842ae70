// A checkpoint should cost what copying the world's bytes costs, and one in a ring what changed.

#if __has_include(<troupe/snapshot.hpp>)

#include "harness/suite.hpp"
#include "workloads/material.hpp"
#include "workloads/sized_world.hpp"

#include <troupe/ecs/detail/allocator.hpp>
#include <troupe/snapshot.hpp>

#include <cstring>

namespace troupe::bench::checkpoints {

constexpr const char* plain_copy = "memcpy";
constexpr const char* whole_world = "whole checkpoint";

/// An entity's record, its row's index, and its two components.
constexpr std::size_t bytes_an_entity = 8 + 4 + sizeof(Position) + sizeof(Velocity);

class Movers : public Trial {
public:
    explicit Movers(std::size_t size) : world(room_for(size)) {
        world.spawn_each<Position, Velocity>(size, [](std::size_t i, Position& at, Velocity& pace) {
            at = position_of(i);
            pace = cruising;
        });
    }

    std::optional<double> checksum() override {
        double sum = 0;
        world.query<const Position>().each([&](const Position& at) { sum += weigh(at, {}); });
        return sum;
    }

protected:
    void move() {
        world.query<Position, const Velocity>().each(
            [](Position& at, const Velocity& pace) { advance(at, pace); });
        world.step(0);
    }

    World world;
    Checkpoint checkpoint;
};

class Capture final : public Movers {
public:
    using Movers::Movers;

    void run() override { checkpoint.capture(world); }
};

class Restore final : public Movers {
public:
    explicit Restore(std::size_t size) : Movers(size) { checkpoint.capture(world); }

    void run() override { checkpoint.restore(world); }
};

/// Only the positions change between frames.
template <bool in_ring>
class Record final : public Movers {
public:
    using Movers::Movers;

    void prepare() override { move(); }

    void run() override {
        if constexpr (in_ring) {
            history_.record();
        } else {
            checkpoint.capture(world);
        }
    }

private:
    History history_{world, 1};
};

class Copy final : public Trial {
public:
    explicit Copy(std::size_t size) : from_(size * bytes_an_entity, 1), to_(from_.size()) {}

    void run() override { std::memcpy(to_.data(), from_.data(), from_.size()); }
    std::optional<double> checksum() override { return std::nullopt; }

private:
    detail::LargeVector<char> from_;
    detail::LargeVector<char> to_;
};

const Registration registration([](Suite& suite) {
    const auto add = [&](const char* name, const char* summary, Target target) {
        suite.add({name, summary, std::move(target), Unit::milliseconds_a_run, {1'000'000}});
    };

    add("checkpoint", "Take a checkpoint", within(1.5, plain_copy));
    suite.enter<Capture>("checkpoint", troupe_itself);
    suite.enter<Copy>("checkpoint", plain_copy);

    add("checkpoint-restore", "Restore it", within(1.5, plain_copy));
    suite.enter<Restore>("checkpoint-restore", troupe_itself);
    suite.enter<Copy>("checkpoint-restore", plain_copy);

    add("checkpoint-ring", "Record one in a ring, when a third has changed", beside(whole_world));
    suite.enter<Record<true>>("checkpoint-ring", troupe_itself);
    suite.enter<Record<false>>("checkpoint-ring", whole_world);
});

} // namespace troupe::bench::checkpoints

#endif
