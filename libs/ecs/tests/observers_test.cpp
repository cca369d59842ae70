#include "fixtures.hpp"

#include <functional>
#include <optional>

namespace observers_test {

using namespace fixtures;

class Observers : public WorldTest {
protected:
    template <typename T>
    void log_events(const std::string& name) {
        world.on_remove<T>([=, this](Entity) { log.push_back("remove " + name); }).keep();
        world.on_set<T>([=, this](Entity) { log.push_back("set " + name); }).keep();
        world.on_add<T>([=, this](Entity) { log.push_back("add " + name); }).keep();
    }
};

TEST_F(Observers, HearAddsThenSetsByComponentThenByRegistration) {
    log_events<Burning>("fire");
    log_events<Health>("health");
    world.on_add<Burning>([&](Entity) { log.emplace_back("add fire again"); }).keep();

    const Entity entity = world.spawn(Health{}, Burning{});
    EXPECT_EQ(log, (Log{"add fire", "add fire again", "add health", "set fire", "set health"}));

    log.clear();
    world.set(entity, Health{1});
    world.set_if_different(entity, Health{1});
    world.get_mut<Health>(entity);
    world.add<Health>(entity);
    world.destroy(entity);
    EXPECT_EQ(log, (Log{"set health", "remove fire", "remove health"}));
}

TEST_F(Observers, SeeTheWholeEntityWithFinalValuesComingAndGoing) {
    const Entity parent = world.spawn();
    const auto check = [&](Entity entity, const Health& health) {
        log.push_back(std::to_string(health.points) + world.get<Title>(entity).text +
                      std::to_string(world.get<Burning>(entity).heat));
        EXPECT_EQ(world.parent(entity), parent);
    };
    const Subscription added = world.on_add<Health>(check);
    const Subscription removed = world.on_remove<Health>(check);

    world.spawn(Health{1}, Title{"a"}, Burning{2}, child_of(parent));
    world.destroy(parent);
    EXPECT_EQ(log, (Log{"1a2", "1a2"}));
}

TEST(ObserverPaths, EachGivesOneEventForEachTransitionAndTeardownBalancesThem) {
    int added = 0;
    int removed = 0;
    {
        World world;
        world.spawn(Velocity{});
        world.on_add<Position>([&](Entity) { ++added; }).keep();
        world.on_remove<Position>([&](Entity) { ++removed; }).keep();
        world.add_prefab("placed", Prefab().set(Position{}));

        const auto placed = [&] { return world.query<Position>().first(); };
        const std::function<void()> arrivals[] = {
            [&] { world.spawn(Position{}); },
            [&] { world.spawn(Position{}); },
            [&] { world.spawn(Body{}); },
            [&] { world.set(world.spawn(), Position{}); },
            [&] { world.spawn_batch(1, Position{}); },
            [&] { world.set_batch(Entities{world.spawn()}, Position{}); },
            [&] { world.query<Velocity>().set_all(Position{}); },
            [&] { world.commands().spawn(Position{}); },
            [&] { world.commands().set(world.spawn(), Position{}); },
            [&] { world.spawn_prefab("placed"); },
            [&] { world.clone(placed()); },
        };
        for (const auto& arrive : arrivals) {
            const int before = added;
            arrive();
            world.step(0);
            EXPECT_EQ(added, before + 1) << "arrival " << &arrive - arrivals;
        }

        const auto destroy_owner = [&](auto link) {
            world.set(placed(), link);
            world.destroy(link.target);
        };
        const std::function<void()> departures[] = {
            [&] { world.remove<Position>(placed()); },
            [&] { world.destroy(placed()); },
            [&] { world.remove_batch<Position>(Entities{placed()}); },
            [&] { world.destroy_batch(Entities{placed()}); },
            [&] { world.commands().remove<Position>(placed()); },
            [&] { world.commands().destroy(placed()); },
            [&] { destroy_owner(child_of(world.spawn())); },
            [&] { destroy_owner(Link<OwnedBy>{world.spawn()}); },
        };
        for (const auto& depart : departures) {
            const int before = removed;
            depart();
            world.step(0);
            EXPECT_EQ(removed, before + 1) << "departure " << &depart - departures;
        }
        EXPECT_LT(removed, added);
    }
    EXPECT_EQ(removed, added);
}

TEST_F(Observers, ReachASpawnThatHadBecomeRoutine) {
    world.spawn(Health{});
    const Entity entity = world.spawn(Health{});
    log_events<Health>("health");

    world.spawn(Health{});
    world.destroy(entity);
    EXPECT_EQ(log, (Log{"add health", "set health", "remove health"}));
}

TEST_F(Observers, ChangeTheWorldOnlyAfterEveryOneHasHeard) {
    world.on_add<Health>([&](Entity entity) { world.destroy(entity); }).keep();
    log_events<Health>("health");

    EXPECT_FALSE(world.alive(world.spawn(Health{})));
    EXPECT_EQ(log, (Log{"add health", "set health", "remove health"}));
}

TEST_F(Observers, MayCauseTheirOwnEventAWhile) {
    const Subscription countdown = world.on_set<Health>([&](Entity entity, const Health& health) {
        if (health.points > 0) {
            world.set(entity, Health{health.points - 1});
        }
    });
    EXPECT_EQ(world.get<Health>(world.spawn(Health{20'000})).points, 0);
}

TEST(ObserverFeedback, ThatNeverEndsIsStoppedAndItsObserversNamed) {
    World world({.max_reactions = 1000});
    std::string report;
    world.set_error_handler([&](const Error& error) { report += error.what(); });

    world.on_add<Frozen>([&](Entity entity) { world.remove<Frozen>(entity); }, "thaw").keep();
    const Subscription freeze =
        world.on_remove<Frozen>([&](Entity entity) { world.add<Frozen>(entity); }, "freeze");
    world.on_add<Health>([](Entity) {}, "bystander").keep();
    world.spawn(Frozen{}, Health{});

    EXPECT_TRUE(mentions(report, {"\"thaw\"", "\"freeze\"", "Frozen"}));
    EXPECT_FALSE(mentions(report, {"bystander"}));
    EXPECT_FALSE(world.deferring());
}

TEST_F(Observers, MayCancelThemselvesAndOthersAndAddMoreWhileRunning) {
    Subscription first;
    Subscription second;
    first = world.on_add<Health>([&, word = std::string(40, 'f')](Entity) {
        first.cancel();
        second.cancel();
        world.on_add<Health>([&](Entity) { log.emplace_back("late"); }).keep();
        log.push_back(word.substr(39));
    });
    second = world.on_add<Health>([&](Entity) { log.emplace_back("second"); });
    world.on_add<Health>([&](Entity) { log.emplace_back("third"); }).keep();

    world.spawn(Health{});
    world.spawn(Health{});
    EXPECT_EQ(log, (Log{"f", "third", "third", "late"}));
}

TEST(Subscriptions, EndWithTheirScopeAndMayOutliveTheWorld) {
    int calls = 0;
    std::optional<World> world(std::in_place);
    const Subscription lasting = world->on_add<Health>([&](Entity) { calls += 10; });
    {
        const Subscription brief = world->on_add<Health>([&](Entity) { ++calls; });
        world->spawn(Health{});
    }
    world->spawn(Health{});
    world.reset();

    EXPECT_EQ(calls, 21);
}

TEST_F(Observers, ThatThrowAreReportedAndStopNothing) {
    world.on_add<Health>([](Entity) { throw std::runtime_error("no room"); }, "medic").keep();
    log_events<Health>("health");

    EXPECT_TRUE(world.alive(world.spawn(Health{})));
    EXPECT_EQ(log, (Log{"add health", "set health"}));
    EXPECT_TRUE(mentions(take_reports(), {"on_add", "medic", "Health", "no room"}));
}

class WatchedQueries : public WorldTest {
protected:
    std::function<void(Rows)> logger(const std::string& verb) {
        return [=, this](Rows rows) {
            log.push_back(verb + " " + std::to_string(rows.size()) + " from " +
                          std::to_string(rows.get<Health>().front().points));
        };
    }
};

TEST_F(WatchedQueries, ReportRangesOfRowsStartingWithThoseThatMatch) {
    world.spawn_batch(2, Health{1});
    const Subscription entered = world.query<Health>().on_enter(logger("enter"));
    world.spawn_batch(500, Health{2});

    EXPECT_EQ(log, (Log{"enter 2 from 1", "enter 500 from 2"}));
}

TEST_F(WatchedQueries, ReportEveryCauseOfEnteringAndLeavingAndNoOtherMove) {
    const auto query = world.query<Health, Without<Burning>>();
    const Subscription entered = query.on_enter(logger("enter"));
    const Subscription left = query.on_leave(logger("leave"));
    const Entity parent = world.spawn();
    const Entity entity = world.spawn(Health{1}, child_of(parent));

    const std::pair<std::function<void()>, Log> steps[] = {
        {[&] { world.add<Frozen>(entity); }, {}},
        {[&] { world.add<Burning>(entity); }, {"leave 1 from 1"}},
        {[&] { world.remove<Burning>(entity); }, {"enter 1 from 1"}},
        {[&] { world.set_enabled(parent, false); }, {"leave 1 from 1"}},
        {[&] { world.set_parent(entity, {}); }, {"enter 1 from 1"}},
        {[&] { world.remove<Health>(entity); }, {"leave 1 from 1"}},
        {[&] { world.set(entity, Health{2}); }, {"enter 1 from 2"}},
        {[&] { world.destroy(entity); }, {"leave 1 from 2"}},
    };
    for (const auto& [step, expected] : steps) {
        log.clear();
        step();
        EXPECT_EQ(log, expected);
    }
}

TEST_F(WatchedQueries, MonitorsKeepEvenAnEntityThatCameAndWentBetweenPolls) {
    const Entity resident = world.spawn(Health{});
    Monitor monitor = world.query<Health>().monitor();
    const Entity visitor = world.spawn(Health{});
    world.destroy(visitor);

    std::vector<std::pair<Entity, bool>> changes;
    for (const auto [entity, entered] : monitor.poll()) {
        changes.emplace_back(entity, entered);
    }

    EXPECT_EQ(changes, (decltype(changes){{resident, true}, {visitor, true}, {visitor, false}}));
    EXPECT_TRUE(monitor.poll().empty());
}

} // namespace observers_test
