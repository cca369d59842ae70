// A save outlives the game that wrote it.

#include "checks.hpp"

namespace migrations_test {

using namespace game;

struct Grip {
    int strength = 1;
    int texture = 2;
};

struct OldSword {
    std::int16_t damage = 0;
    int length = 0;
    std::array<float, 2> tip = {};
    Entity smith;
    Grip grip;
};

struct BareGrip {
    int strength = 0;
};

/// Reordered and widened, with a field added and two removed.
struct NewSword {
    BareGrip grip;
    std::array<float, 3> tip = {0, 0, 9};
    int sharpness = 3;
    std::optional<double> length;
    std::int64_t damage = 0;
};

struct Vitality {
    float share = 0;
};

void describe(Reflect<Grip>& type) {
    type.field("strength", &Grip::strength).field("texture", &Grip::texture);
}

void describe(Reflect<BareGrip>& type) {
    type.field("strength", &BareGrip::strength);
}

void describe(Reflect<OldSword>& type) {
    type.name("Sword")
        .field("damage", &OldSword::damage)
        .field("length", &OldSword::length)
        .field("tip", &OldSword::tip)
        .field("smith", &OldSword::smith)
        .field("grip", &OldSword::grip);
}

void describe(Reflect<NewSword>& type) {
    type.name("Sword")
        .field("grip", &NewSword::grip)
        .field("tip", &NewSword::tip)
        .field("sharpness", &NewSword::sharpness)
        .field("length", &NewSword::length)
        .field("damage", &NewSword::damage);
}

void describe(Reflect<Vitality>& type) {
    type.name("Vitality").field("share", &Vitality::share);
}

constexpr LoadOptions keep_unknown{.keep_unknown_types = true};

void add_steps(World& world) {
    world.declare<Vitality>();
    migrations(world)
        .convert(2, "Vitality", [](Value& data) { data["share"] = data["share"].as_real() / 100; })
        .rename_component(1, "Health", "Vitality")
        .rename_field(1, "Vitality", "points", "share")
        .remove_component(2, "Frozen");
}

TEST(Migrations, FieldsMatchByNameAndThoseThatWentAreKept) {
    World old_game;
    const Entity smith = old_game.spawn();
    const Entity sword = old_game.spawn(OldSword{-7, 90, {1, 2}, smith, {5, 6}});

    World new_game;
    new_game.declare<NewSword>();
    EXPECT_THAT(load_save(new_game, {save_world(old_game)}).unknown,
                ElementsAre("Sword.grip.texture", "Sword.smith"));

    auto& loaded = new_game.get_mut<NewSword>(sword);
    EXPECT_EQ(loaded.damage, -7);
    EXPECT_EQ(loaded.length, 90.0);
    EXPECT_THAT(loaded.tip, ElementsAre(1, 2, 9));
    EXPECT_EQ(loaded.sharpness, 3);

    loaded.grip.strength = 50;
    EXPECT_THAT(save_world(new_game, SaveFormat::json),
                AllOf(HasSubstr(R"("grip": {"strength": 50, "texture": 6})"),
                      HasSubstr(R"("smith": "@0v1")")));
    EXPECT_THAT(failure([&] { load_save(old_game, {save_world(new_game)}); }),
                HasSubstr("Sword.tip: it has room for 2 elements"));
}

TEST(Migrations, TypesThatAWorldDoesNotKnowAreRefusedByName) {
    World original;
    original.spawn(Health{}, Position{}, Link<Likes>{original.spawn()});
    original.set_resource(Score{});
    const SaveData save{save_world(original), "slot"};

    World forgetful;
    forgetful.declare<Position>();

    EXPECT_THAT(failure([&] { load_save(forgetful, save); }),
                AllOf(HasSubstr("slot: "), HasSubstr(": Health, Likes, Score; declare")));
    EXPECT_THAT(failure([&] { merge_save(forgetful, save); }), HasSubstr(": Health, Likes;"));
    EXPECT_EQ(forgetful.size(), 0U);
}

TEST(Migrations, AGameThatKnowsNoneOfTheTypesLosesNothing) {
    Game original;
    populate(original);

    World stranger;
    EXPECT_THAT(load_save(stranger, {save_world(original)}, keep_unknown).unknown,
                ElementsAre("Burning", "Diary", "Frozen", "Health", "Likes", "OwnedBy", "Pet",
                            "Position", "Score"));
    Checkpoint(stranger).restore(stranger);

    Game again;
    load_save(again, {save_world(stranger, SaveFormat::json)});
    EXPECT_EQ(state_hash(again), state_hash(original));
}

TEST(Migrations, KeptDataBecomesComponentsWhenTheirTypesArrive) {
    Game original;
    populate(original);
    World late;
    load_save(late, {save_world(original)}, keep_unknown);

    for (const Type* type : original.types()) {
        late.declare(*type);
        load_kept_data(late);
    }

    const Entity hero = original.query<Diary>().first();
    EXPECT_EQ(late.get<Diary>(hero).text, original.get<Diary>(hero).text);
    EXPECT_EQ(late.targets<Likes>(hero).to_vector(), original.targets<Likes>(hero).to_vector());
    EXPECT_EQ(late.resource<Score>().total, 42);
    EXPECT_EQ(state_hash(late), state_hash(original));
}

TEST(Migrations, KeptDataThatDoesNotFitItsLateTypeStaysKept) {
    World original;
    const Entity entity = original.spawn(Health{300});
    World late;
    load_save(late, {save_world(original)}, keep_unknown);

    late.define({.name = "Health", .fields = {{"points", &type_of<std::uint8_t>()}}});
    EXPECT_THAT(failure([&] { load_kept_data(late); }), HasSubstr("Health.points: 300"));

    load_save(original, {save_world(late)});
    EXPECT_EQ(original.get<Health>(entity).points, 300);
}

TEST(Migrations, UnknownDataIsRemappedInAMergeAndLosesLinksToTheDead) {
    Game original;
    const Entity owner = original.spawn(Name{"owner"});
    const Entity passer = original.spawn(Name{"passer"});
    original.spawn(Pet{std::make_unique<Entity>(owner)}, Link<Likes>{passer});

    World stranger;
    stranger.spawn_batch(5);
    const Entities roots = merge_save(stranger, {save_world(original)}, keep_unknown).roots;
    stranger.destroy(roots.at(1));

    Game again;
    load_save(again, {save_world(stranger)});
    EXPECT_EQ(again.name(*again.get<Pet>(roots.at(2)).owner), "owner");
    EXPECT_FALSE(again.has<Likes>(roots.at(2)));
}

TEST(Migrations, StepsRunInOrderOfVersionAndOnlyOnce) {
    World old_game;
    const Entity entity = old_game.spawn(Health{50}, Frozen{});
    old_game.set_resource(Health{25});

    World new_game;
    add_steps(new_game);
    EXPECT_TRUE(load_save(new_game, {save_world(old_game)}).unknown.empty());
    load_save(new_game, {save_world(new_game)});

    EXPECT_EQ(new_game.get<Vitality>(entity).share, 0.5F);
    EXPECT_EQ(new_game.resource<Vitality>().share, 0.25F);
    EXPECT_EQ(new_game.types_of(entity).size(), 1U);
}

TEST(Migrations, ApplyToEveryLinkOfARelationship) {
    World old_game;
    const Entity first = old_game.spawn();
    const Entity second = old_game.spawn();
    const Entity fan = old_game.spawn(Link<Likes>{first, {1}}, Link<Likes>{second, {2}});

    Game new_game;
    migrations(new_game).convert(
        1, "Likes", [](Value& data) { data["amount"] = data["amount"].as_integer() * 10; });
    load_save(new_game, {save_world(old_game)});

    EXPECT_EQ(new_game.try_get<Likes>(fan, first)->amount, 10);
    EXPECT_EQ(new_game.try_get<Likes>(fan, second)->amount, 20);
}

TEST(Migrations, ASaveFromANewerGameIsRefused) {
    World new_game;
    add_steps(new_game);

    World old_game;
    EXPECT_THAT(failure([&] { load_save(old_game, {save_world(new_game), "slot"}); }),
                AllOf(HasSubstr("slot"), HasSubstr("newer game"), HasSubstr("version 2")));
}

TEST(Migrations, AConversionThatThrowsFailsTheLoadAndChangesNothing) {
    World old_game;
    old_game.spawn(Health{});

    Game new_game;
    migrations(new_game).convert(1, "Health", [](Value& data) { data.as_string(); });

    EXPECT_THAT(failure([&] { load_save(new_game, {save_world(old_game)}); }),
                HasSubstr("entity 0v1: the migration of Health to version 1 failed: expected"));
    EXPECT_EQ(new_game.size(), 0U);
    EXPECT_THAT(failure([&] { migrations(new_game).remove_component(0, "Health"); }),
                HasSubstr("count from 1"));
}

} // namespace migrations_test
