#include "checks.hpp"

#include <utility>

namespace delta_test {

using namespace game;

class Deltas : public testing::Test {
protected:
    std::string next_delta() {
        const Checkpoint from = std::exchange(sent, Checkpoint(server));
        return make_delta(from, sent);
    }

    Entities locals(Entities remote) const {
        for (Entity& entity : remote) {
            entity = replica.local(entity);
        }
        return remote;
    }

    void expect_copy_of(Entity remote) {
        const Entity local = replica.local(remote);
        ASSERT_EQ(client.types_of(local), server.types_of(remote));
        ASSERT_EQ(client.enabled(local), server.enabled(remote));
        ASSERT_EQ(client.children(local).to_vector(), locals(server.children(remote).to_vector()));
        ASSERT_THAT(
            client.targets<Likes>(local).to_vector(),
            testing::UnorderedElementsAreArray(locals(server.targets<Likes>(remote).to_vector())));
        ASSERT_EQ(client.target<OwnedBy>(local), replica.local(server.target<OwnedBy>(remote)));

        for (const Type* type : detail::type_list<Position, Health, Burning>) {
            if (server.has(remote, *type)) {
                ASSERT_EQ(to_value(*type, client.try_get(local, *type)),
                          to_value(*type, server.try_get(remote, *type)));
            }
        }
        for (const Entity liked : server.targets<Likes>(remote)) {
            ASSERT_EQ(client.try_get<Likes>(local, replica.local(liked))->amount,
                      server.try_get<Likes>(remote, liked)->amount);
        }
        if (const Pet* pet = server.try_get<Pet>(remote); pet && server.alive(*pet->owner)) {
            ASSERT_EQ(*client.get<Pet>(local).owner, replica.local(*pet->owner));
        }
    }

    Game server;
    Game client;
    Replica replica{client};
    Checkpoint sent;
};

TEST_F(Deltas, KeepAReplicaInStepBesideItsOwnEntities) {
    Random dice(5);
    for (std::size_t round = 1; round <= 120; ++round) {
        SCOPED_TRACE(round);
        client.spawn(Cached{});
        for (std::int64_t frames = dice.between(1, 4); frames > 0; --frames) {
            play(server, dice);
        }

        replica.apply(next_delta());
        ASSERT_EQ(client.size(), server.size() + round);
        ASSERT_EQ(replica.frame(), server.clock().frames());
        ASSERT_EQ(client.try_resource<Score>() != nullptr, server.try_resource<Score>() != nullptr);
        for (const Entity remote : server.query<IncludeDisabled>().entities()) {
            ASSERT_NO_FATAL_FAILURE(expect_copy_of(remote));
        }
    }
}

TEST_F(Deltas, HoldOnlyWhatChanged) {
    const Entity parent = server.spawn();
    Random dice;
    for (int i = 0; i < 2000; ++i) {
        server.spawn(Health{static_cast<int>(dice.between(0, 1 << 30))}, child_of(parent));
    }
    replica.apply(next_delta());

    int sets = 0;
    const auto counter = client.on_set<Health>([&](Entity) { ++sets; });
    server.query<Health>().each([](Health&) {});
    server.spawn(Health{1}, child_of(parent));
    server.destroy(server.children(parent).first());

    const std::string delta = next_delta();
    replica.apply(delta);
    EXPECT_LT(delta.size(), 300U);
    EXPECT_EQ(sets, 1);
}

TEST_F(Deltas, OutOfTurnOrDamagedAreRefusedUntilAWholeOneComes) {
    const Entity remote = server.spawn(Health{1});
    replica.apply(next_delta());
    const std::uint64_t before = state_hash(client);

    server.set(remote, Health{2});
    const std::string lost = next_delta();
    server.set(remote, Health{3});

    EXPECT_THAT(failure([&] { replica.apply(next_delta()); }), HasSubstr("does not start where"));
    EXPECT_THAT(failure([&] { replica.apply(lost.substr(0, 40)); }), HasSubstr("cut short"));
    EXPECT_THAT(failure([&] { replica.apply(save_world(server)); }), HasSubstr("not a delta"));
    EXPECT_EQ(state_hash(client), before);

    replica.apply(make_delta({}, sent));
    EXPECT_EQ(client.size(), 1U);
    expect_copy_of(remote);
}

TEST_F(Deltas, DestroyAnEntityBeforeSpawningItsSuccessor) {
    const Entity first = server.spawn(Health{1});
    replica.apply(next_delta());

    std::vector<std::size_t> populations;
    const auto counter =
        client.on_add<Health>([&](Entity) { populations.push_back(client.size()); });
    server.destroy(first);
    server.spawn(Health{2});

    replica.apply(next_delta());
    replica.apply(make_delta({}, sent));
    EXPECT_THAT(populations, ElementsAre(1, 1));
}

TEST_F(Deltas, PassOverUnknownTypesAndCopiesThatWereDestroyed) {
    World viewer;
    viewer.declare<Health>();
    Replica view(viewer);

    const Entity kept = server.spawn(Health{1}, Frozen{});
    const Entity dropped = server.spawn(Health{1});
    view.apply(next_delta());
    viewer.destroy(view.local(dropped));

    server.set(dropped, Health{2});
    server.spawn(child_of(dropped));
    view.apply(next_delta());

    EXPECT_EQ(viewer.max_entities() - viewer.room(), 1U);
    EXPECT_EQ(viewer.types_of(view.local(kept)).size(), 1U);
}

} // namespace delta_test
