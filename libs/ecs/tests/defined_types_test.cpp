#include "fixtures.hpp"

#include <memory>

namespace defined_types_test {

using namespace fixtures;

class DefinedTypes : public WorldTest {
protected:
    Entity spawn_default(const Type& type) {
        const Item item{&type};
        return world.spawn_items({&item, 1});
    }

    Value value_of(Entity entity, const Type& type) {
        return to_value(type, world.try_get(entity, type));
    }
};

TEST_F(DefinedTypes, APackedStructIsLaidOutAsCWouldAndStartsWithItsDefaults) {
    struct Twin {
        bool flag;
        double weight;
        float size[3];
    };
    const Type& type = world.define({
        .name = "Packed",
        .fields = {{"flag", &type_of<bool>(), true},
                   {"weight", &type_of<double>(), 2.5},
                   {"size", &world.define_array(type_of<float>(), 3), Value::Array{1, 2, 3}}},
    });

    EXPECT_EQ(type.size, sizeof(Twin));
    EXPECT_EQ(type.alignment, alignof(Twin));
    EXPECT_TRUE(type.trivial);
    EXPECT_EQ(world.find_type("Packed"), &type);

    const auto& stored = *static_cast<const Twin*>(world.try_get(spawn_default(type), type));
    EXPECT_TRUE(stored.flag);
    EXPECT_EQ(stored.weight, 2.5);
    EXPECT_EQ(stored.size[2], 3);
}

TEST_F(DefinedTypes, MayHoldStringsEnumerationsAndFreeFormValues) {
    const Type& type = world.define({
        .name = "Quest",
        .fields = {{"title", &type_of<std::string>(), std::string(50, 'q')},
                   {"state", &world.define_enumeration({"open", "done"}), "done"},
                   {"extra", &type_of<Value>()}},
    });
    const Entity entity = spawn_default(type);
    assign(type, world.try_get_mut(entity, type), Value::Object{{"extra", Value::Array{1, "two"}}});

    world.add<Frozen>(entity);
    EXPECT_EQ(value_of(world.clone(entity), type),
              Value(Value::Object{{"title", std::string(50, 'q')},
                                  {"state", "done"},
                                  {"extra", Value::Array{1, "two"}}}));
}

TEST_F(DefinedTypes, MayHoldAScriptsOwnValuesAndReleaseThem) {
    using Reference = std::shared_ptr<int>;
    const Type& one = world.define({.name = "One", .like = &type_of<Reference>()});
    const Type& other = world.define({.name = "Other", .like = &type_of<Reference>()});

    const Reference shared = std::make_shared<int>(1);
    Reference given = shared;
    const Item item{&one, &given};
    const Entity entity = world.spawn_items({&item, 1});

    EXPECT_FALSE(world.has(entity, other));
    EXPECT_EQ(shared.use_count(), 2);
    world.destroy(entity);
    EXPECT_EQ(shared.use_count(), 1);
}

TEST_F(DefinedTypes, MayBeTagsScalarsSparseOrRelationships) {
    const Type& tag = world.define({.name = "Tag"});
    const Type& ammo = world.define(
        {.name = "Ammo", .like = &type_of<int>(), .initial = 30, .storage = Storage::sparse});
    const Type& guards =
        world.define({.name = "Guards", .storage = Storage::relationship, .cascade = true});

    const Entity gate = world.spawn();
    const Item items[] = {{&tag}, {&ammo}, {&guards, nullptr, gate}};
    const Entity guard = world.spawn_items(items);

    EXPECT_EQ(tag.size, 0U);
    EXPECT_EQ(value_of(guard, ammo), Value(30));
    EXPECT_EQ(world.query(Filter().with(tag).read(ammo)).related_to(guards, gate).first(), guard);

    world.destroy(gate);
    EXPECT_FALSE(world.alive(guard));
}

TEST_F(DefinedTypes, MayRequireCompiledOnes) {
    const Type& type = world.define({.name = "Walker", .requirements = {{&type_of<Body>()}}});
    EXPECT_EQ(world.get<Position>(spawn_default(type)), (Position{7, 7}));
}

TEST_F(DefinedTypes, AreRefusedWithAReasonWhenTheyContradictThemselves) {
    const Type* number = &type_of<float>();
    const Serializer serializer{[](const void*) { return Value(); }, [](void*, const Value&) {}};
    world.declare<Health>();

    const std::pair<TypeDefinition, std::string_view> cases[] = {
        {{.name = ""}, "needs a name"},
        {{.name = "Health"}, "two different types are named Health"},
        {{.name = "A", .fields = {{"x", number}, {"x", number}}}, "two fields named x"},
        {{.name = "A", .fields = {{"x", number, "text"}}}, "x: expected a number"},
        {{.name = "A", .fields = {{"x", number}}, .like = number}, "cannot both"},
        {{.name = "A", .serializer = serializer, .transient = true}, "cannot have a serializer"},
        {{.name = "A", .exclusive = true}, "only a relationship"},
    };
    for (const auto& one : cases) {
        EXPECT_TRUE(fails([&] { world.define(one.first); }, {one.second}));
    }

    EXPECT_EQ(world.find_type("A"), nullptr);
    EXPECT_TRUE(fails([&] { world.define_array(*number, 1'000'000'000); }, {"1 MiB"}));
}

} // namespace defined_types_test
