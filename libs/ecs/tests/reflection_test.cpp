#include "fixtures.hpp"

#include <array>
#include <cmath>
#include <map>
#include <optional>

namespace reflection_test {

using namespace fixtures;
using Array = Value::Array;
using Object = Value::Object;

enum class Mood : std::uint8_t { calm, angry = 200 };

struct Level {
    std::int16_t number = 1;
};

/// Saved as "r/g".
struct Colour {
    int red = 0;
    int green = 0;
};

struct Creature {
    bool awake = false;
    std::uint8_t age = 0;
    double weight = 0;
    std::string name;
    Mood mood = Mood::calm;
    Level level;
    Position home;
    float size[2] = {1, 1};
    std::vector<Position> route;
    std::map<std::string, Entity> friends;
    std::optional<int> collar;
    Colour colour;
    float turns = 0;
};

void describe(Reflect<Mood>& type) {
    type.value("calm", Mood::calm).value("angry", Mood::angry);
}

void describe(Reflect<Level>& type) {
    type.name("Level").scalar(&Level::number);
}

void describe(Reflect<Colour>& type) {
    type.serializer(
        [](const Colour& colour) {
            return std::to_string(colour.red) + "/" + std::to_string(colour.green);
        },
        [](Colour& colour, const Value& data) {
            const std::string& text = data.as_string();
            colour = {std::stoi(text), std::stoi(text.substr(text.find('/') + 1))};
        });
}

void describe(Reflect<Creature>& type) {
    type.name("Creature")
        .field("awake", &Creature::awake)
        .field("age", &Creature::age)
        .field("weight", &Creature::weight, {.minimum = 0})
        .field("name", &Creature::name)
        .field("mood", &Creature::mood)
        .field("level", &Creature::level)
        .field("home", &Creature::home)
        .field("size", &Creature::size)
        .field("route", &Creature::route)
        .field("friends", &Creature::friends)
        .field("collar", &Creature::collar)
        .field("colour", &Creature::colour)
        .field_as<float>(
            "degrees", &Creature::turns, [](float turns) { return turns * 360; },
            [](float degrees) { return degrees / 360; });
}

Value full_creature() {
    const Object place = {{"x", 1}, {"y", 2}};
    return Object{{"awake", true},
                  {"age", 255},
                  {"weight", 0.1},
                  {"name", "Moth"},
                  {"mood", "angry"},
                  {"level", -3},
                  {"home", place},
                  {"size", Array{2, 3}},
                  {"route", Array{place, place}},
                  {"friends", Object{{"best", Entity(4, 1)}}},
                  {"collar", 9},
                  {"colour", "10/20"},
                  {"degrees", 90}};
}

TEST(Reflection, CarriesEveryKindOfFieldToDataAndBack) {
    Creature creature;
    assign(creature, full_creature());

    EXPECT_EQ(creature.mood, Mood::angry);
    EXPECT_EQ(creature.level.number, -3);
    EXPECT_EQ(creature.route.at(1).y, 2);
    EXPECT_EQ(creature.colour.green, 20);
    EXPECT_EQ(creature.turns, 0.25F);
    EXPECT_TRUE(to_value(creature) == full_creature());

    const Value stored = to_value(type_of<Creature>(), &creature, ValueForm::stored);
    EXPECT_EQ(stored.find("degrees")->as_real(), 0.25);
}

TEST(Reflection, MergesStructuresAndReplacesContainers) {
    Creature creature;
    assign(creature, full_creature());
    assign(creature, Object{{"home", Object{{"y", 5}}}, {"route", Array{}}, {"collar", Value()}});

    EXPECT_EQ(creature.home, (Position{1, 5}));
    EXPECT_TRUE(creature.route.empty());
    EXPECT_FALSE(creature.collar.has_value());
    EXPECT_EQ(creature.name, "Moth");
}

TEST(Reflection, RefusesBadDataByItsPathBeforeWritingAnything) {
    const std::pair<Value::Member, std::string_view> cases[] = {
        {{"awake", 1}, "Creature.awake: expected true or false"},
        {{"age", 256}, "256 is above the maximum, 255"},
        {{"age", 1.5}, "whole number"},
        {{"weight", -1}, "below the minimum, 0"},
        {{"weight", std::nan("")}, "finite"},
        {{"mood", "sad"}, "one of calm, angry"},
        {{"size", Array{1}}, "expected 2 elements, not 1"},
        {{"route", Array{Object{}, Object{{"x", 1e39}}}}, "Creature.route[1].x"},
        {{"friends", Object{{"best", true}}}, "friends.best: expected an entity"},
        {{"colour", 5}, "string"},
        {{"wieght", 1}, "no field \"wieght\""},
    };

    for (const auto& one : cases) {
        Creature creature;
        EXPECT_TRUE(
            fails([&] { assign(creature, Object{{"name", "Moth"}, one.first}); }, {one.second}));
        EXPECT_EQ(creature.name, "");
    }
}

TEST(Reflection, ReachesHandlesAtAnyDepth) {
    std::vector<Creature> creatures(2);
    creatures[1].friends = {{"a", Entity(1, 1)}, {"b", Entity(2, 1)}};

    visit_entities(type_of<decltype(creatures)>(), &creatures,
                   [](Entity& entity) { entity = Entity(entity.index() + 10, 1); });
    EXPECT_EQ(creatures[1].friends["b"], Entity(12, 1));
}

TEST(Reflection, CannotWriteWhatIsNotDescribed) {
    Velocity velocity;
    EXPECT_TRUE(to_value(velocity).is_null());
    EXPECT_TRUE(fails([&] { assign(velocity, Object{}); }, {"Velocity is not described"}));
}

TEST(Values, CompareByContentAndRefuseTheWrongKind) {
    EXPECT_TRUE(Value(Object{{"a", 1}, {"b", 2}}) == Value(Object{{"b", 2.0}, {"a", 1}}));
    EXPECT_FALSE(Value(Array{1, 2}) == Value(Array{2, 1}));
    EXPECT_FALSE(Value(true) == Value(1));
    EXPECT_EQ(Value(2.0).as_integer(), 2);
    EXPECT_TRUE(fails([] { Value(2.5).as_integer(); }));
    EXPECT_TRUE(fails([] { Value("text").as_real(); }, {"a string"}));
}

TEST(Values, MayBeAssignedAPartOfThemselves) {
    Value value = Object{{"inner", Array{std::string(50, 'x')}}};
    value = *value.find("inner");
    value = std::move(value.as_array()[0]);
    EXPECT_EQ(value.as_string(), std::string(50, 'x'));
}

TEST(Values, MayBeAssignedASiblingThatAddingThemMoves) {
    const std::string text(50, 'x');
    Value data = Object{{"old", text}};
    data["new"] = data["old"];
    data["newer"] = std::move(data["new"]);

    EXPECT_EQ(data["old"].as_string(), text);
    EXPECT_EQ(data["newer"].as_string(), text);
}

TEST(Values, AreIndexedByKeyOrPositionAndSayWhatIsMissing) {
    Value data = Object{{"at", Array{1, 2}}};
    data["at"][0] = 7;
    const Value& view = data;

    EXPECT_EQ(view["at"][0].as_integer(), 7);
    EXPECT_TRUE(fails([&] { view["to"]; }, {"no member \"to\""}));
    EXPECT_TRUE(fails([&] { view["at"][2]; }, {"no element 2", "array of 2"}));
    EXPECT_TRUE(fails([&] { view["at"][-1]; }, {"no element -1"}));
    EXPECT_TRUE(fails([&] { data[0]; }, {"expected an array"}));
}

TEST(Descriptions, MayBeStaticMembers) {
    struct Lamp {
        static void describe(Reflect<Lamp>& type) { type.name("Lamp").field("lit", &Lamp::lit); }

        bool lit = true;
    };

    World world;
    world.declare<Lamp, Level>();

    EXPECT_EQ(world.find_type("Lamp"), &type_of<Lamp>());
    EXPECT_EQ(world.find_type("Level"), &type_of<Level>());
    EXPECT_TRUE(to_value(Lamp{}) == Value(Object{{"lit", true}}));
}

} // namespace reflection_test
