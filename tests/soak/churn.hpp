#pragma once

#include "game.hpp"

#include <troupe/snapshot/history.hpp>

#include <set>

namespace troupe::soak {

/// Keeps a world of about the same size in constant change. No id, name, tag, layer or key that it
/// makes up is ever used again, so whatever remembers them all will grow.
class Churn {
public:
    struct Activity {
        std::string_view name;
        std::uint64_t period; ///< It happens once in this many frames.
        void (Churn::*act)();
        std::uint64_t count = 0;
    };

    struct Options {
        std::uint64_t seed = 1;
        std::uint64_t frames_a_reload = 100;
        std::set<std::string, std::less<>> without; ///< Names of activities.
    };

    /// Throws if `without` names no activity.
    Churn(Game& game, const Options& options);

    void play_frame();

    /// Destroys all that it has spawned, and lets what was under way finish, so that one sample of
    /// memory compares with the next. It neither changes the scene nor loads anything.
    void come_to_rest();

    /// Makes the same choices again from the first, with new words. Repeated, that meets no rare
    /// mix of components for the first time late in a run, and so levels off much sooner.
    void start_over();

    [[nodiscard]] std::span<const Activity> activities() const { return activities_; }

private:
    void spawn();
    void place_prefab();
    void place_actor();
    void drop_body();
    void clone();
    void reparent();
    void relate();
    void label();
    void toggle();
    void search();
    void listen();
    void toggle_annex();
    void change_scene();
    void record();
    void rewind();
    void save_and_load();
    void reload();
    void refuse_reload();

    void take_census();
    void cull();
    void adopt(Entity entity);
    bool one_in(std::int64_t odds) { return random_.between(1, odds) == 1; }
    float coordinate() { return static_cast<float>(random_.real() * 16 - 8); }
    Entity pick(const std::vector<Entity>& entities);
    std::string fresh_word();
    std::string fresh_id(std::string_view kind);

    Game& game_;
    World& world_;
    const std::uint64_t seed_;
    Random random_;
    History history_;
    std::vector<Activity> activities_;
    std::uint64_t frame_ = 0;
    std::uint64_t words_ = 0;

    // As they were when the frame began.
    std::vector<Entity> everyone_;
    std::vector<Entity> mortals_; ///< Those that no scene declares.

    std::vector<Subscription> subscriptions_;
    SystemId system_{};
};

} // namespace troupe::soak
