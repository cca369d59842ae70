// Two peers play one game. Each hears the other's input some frames late, guesses meanwhile, and
// rolls back when it guessed wrong. On every frame that both know in full, they must agree.

#include <troupe/ecs.hpp>
#include <troupe/snapshot.hpp>

#include <array>
#include <deque>
#include <iostream>
#include <vector>

using troupe::Entity, troupe::Reflect, troupe::World;

struct Ship {
    int player = 0;
    float x = 0;
    int hits = 0;
};

struct Shot {
    float x = 0;
    int fuse = 0;
};

void describe(Reflect<Ship>& type) {
    type.name("Ship")
        .field("player", &Ship::player)
        .field("x", &Ship::x)
        .field("hits", &Ship::hits);
}

void describe(Reflect<Shot>& type) {
    type.name("Shot").field("x", &Shot::x).field("fuse", &Shot::fuse);
}

enum class Input : std::uint8_t { left, right, fire };

constexpr std::size_t longest_delay = 8;

class Peer {
public:
    explicit Peer(int player) : player_(player) {
        world_.spawn(Ship{0, -5});
        world_.spawn(Ship{1, 5});
        world_.add_system({}, [this](World&, float dt) { simulate(dt); });
        history_.record();
    }

    /// Plays the next frame.
    void press(Input input) {
        inputs_[player_].push_back(input);
        advance();
    }

    /// The other's input for the first frame that lacked it.
    void hear(Input input) {
        std::vector<Input>& theirs = inputs_[1 - player_];
        const std::size_t frame = theirs.size();
        const bool guessed_right = input_of(1 - player_, frame) == input;
        theirs.push_back(input);

        if (const std::uint64_t now = world_.clock().frames(); !guessed_right && frame < now) {
            history_.rewind(frame);
            while (world_.clock().frames() < now) {
                advance();
            }
            ++rollbacks;
        }
        settled.push_back(troupe::state_hash(*history_.find(frame + 1)));
    }

    int rollbacks = 0;
    /// The state's hash after each frame whose inputs are all known.
    std::vector<std::uint64_t> settled;

private:
    void advance() {
        world_.step(1.0 / 60);
        history_.record();
    }

    /// What is not known yet is guessed to be more of the same.
    Input input_of(int player, std::size_t frame) const {
        const std::vector<Input>& known = inputs_[player];
        return known.empty() ? Input::left : known[std::min(frame, known.size() - 1)];
    }

    void simulate(float dt) {
        world_.query<Ship>().each([&](Ship& ship) {
            const Input input = input_of(ship.player, world_.clock().frames() - 1);
            if (input == Input::fire) {
                world_.spawn(Shot{-ship.x, static_cast<int>(world_.random().between(5, 20))});
            } else {
                ship.x += input == Input::left ? -dt : dt;
            }
        });

        world_.query<Shot>().each([&](Entity entity, Shot& shot) {
            if (--shot.fuse == 0) {
                world_.query<Ship>().each(
                    [&](Ship& ship) { ship.hits += ship.x > shot.x ? 1 : 0; });
                world_.destroy(entity);
            }
        });
    }

    int player_;
    std::array<std::vector<Input>, 2> inputs_;
    World world_;
    troupe::History history_{world_, longest_delay + 2};
};

int main() {
    std::array<Peer, 2> peers = {Peer(0), Peer(1)};
    std::array<std::deque<Input>, 2> in_flight;
    std::array<Input, 2> held = {};
    troupe::Random dice;

    const auto deliver = [&](int from, std::size_t delay) {
        for (; in_flight[from].size() > delay; in_flight[from].pop_front()) {
            peers[1 - from].hear(in_flight[from].front());
        }
    };

    for (int frame = 0; frame < 10'000; ++frame) {
        for (const int player : {0, 1}) {
            held[player] = dice.between(0, 19) == 0 ? Input(dice.between(0, 2)) : held[player];
            peers[player].press(held[player]);
            in_flight[player].push_back(held[player]);
        }
        deliver(0, dice.between(2, longest_delay));
        deliver(1, dice.between(2, longest_delay));
    }
    deliver(0, 0);
    deliver(1, 0);

    std::cout << peers[0].settled.size() << " frames, " << peers[0].rollbacks + peers[1].rollbacks
              << " rollbacks: " << (peers[0].settled == peers[1].settled ? "agreed" : "parted")
              << '\n';
}

// Prints:
// 10000 frames, 681 rollbacks: agreed
