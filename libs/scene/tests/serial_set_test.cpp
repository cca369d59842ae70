#include "live/serial_set.hpp"

#include <troupe/ecs/error.hpp>
#include <troupe/ecs/random.hpp>
#include <troupe/scene/json.hpp>

#include <gtest/gtest.h>

#include <set>

namespace troupe::detail {
namespace {

TEST(SerialSet, ConsecutiveNumbersBecomeOneRangeInAnyOrder) {
    SerialSet set;
    for (int step = 0; step < 1000; ++step) {
        set.insert("wave3/cart_" + std::to_string(10 + step * 7 % 1000) + "/wheel2");
    }
    set.insert("boss");

    EXPECT_EQ(Value(set.save()),
              Value(Value::Array{"boss", Value::Array{"wave3/cart_", 10, 1009, "/wheel2"}}));
}

TEST(SerialSet, HoldsExactlyWhatWasInsertedAndSoDoesItsSave) {
    constexpr std::array<std::string_view, 8> parts{
        "a", "/", "0", "1", "2", "9", "9007199254740991", "99999999999999999999"};
    Random random;
    const auto any_text = [&] {
        std::string text;
        for (std::int64_t count = random.between(0, 4); count > 0; --count) {
            text += parts[random() % parts.size()];
        }
        return text;
    };

    SerialSet set;
    std::set<std::string> model;
    for (int round = 0; round < 1500; ++round) {
        set.insert(*model.insert(any_text()).first);
    }

    SerialSet loaded;
    loaded.load(set.save());
    for (int round = 0; round < 10'000; ++round) {
        const std::string text = any_text();
        ASSERT_EQ(set.contains(text), model.contains(text)) << text;
        ASSERT_EQ(loaded.contains(text), model.contains(text)) << text;
    }
}

TEST(SerialSet, ADamagedRangeIsRefused) {
    for (const Value::Array& range : {Value::Array{"a", 2, 1, ""},
                                      {"a", 0, 1, ""},
                                      {"a", 1, INT64_MAX, ""},
                                      {"a", 1, 2},
                                      {1, 1, 2, ""}}) {
        Value::Array saved;
        saved.emplace_back(range);
        EXPECT_THROW(SerialSet().load(saved), Error) << to_json(range);
    }
}

} // namespace
} // namespace troupe::detail
