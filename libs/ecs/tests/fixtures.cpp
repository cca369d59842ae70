#include "fixtures.hpp"

#include "core.hpp"

namespace fixtures {

void describe(Reflect<Route>& type) {
    const auto save = [](const Route& route) {
        if (route.stops.empty()) {
            throw Error("it leads nowhere");
        }
        return Value::Array(route.stops.begin(), route.stops.end());
    };
    const auto load = [](Route& route, const Value& stops) {
        for (const Value& stop : stops.as_array()) {
            route.stops.push_back(stop.as_entity());
        }
    };
    type.name("Route").serializer(save, load);
}

testing::AssertionResult mentions(const std::string& text,
                                  std::initializer_list<std::string_view> words) {
    for (const std::string_view word : words) {
        if (text.find(word) == std::string::npos) {
            return testing::AssertionFailure() << '"' << text << "\" lacks \"" << word << '"';
        }
    }
    return testing::AssertionSuccess();
}

testing::AssertionResult fails(FunctionRef<void()> action,
                               std::initializer_list<std::string_view> words) {
    try {
        action();
    } catch (const Error& error) {
        return mentions(error.what(), words);
    }
    return testing::AssertionFailure() << "nothing was thrown";
}

Entities sorted(Entities entities) {
    std::sort(entities.begin(), entities.end());
    return entities;
}

std::size_t table_count(const World& world) {
    return detail::store_of(world).core->tables.in_use().size();
}

WorldTest::WorldTest(const WorldOptions& options) : world(options) {
    world.set_error_handler([this](const Error& error) { reports.emplace_back(error.what()); });
}

WorldTest::~WorldTest() {
    EXPECT_EQ(take_reports(), "");
}

std::string WorldTest::take_reports() {
    std::string lines;
    for (const std::string& report : reports) {
        lines += report + '\n';
    }
    reports.clear();
    return lines;
}

Entities WorldTest::spawn_many(std::size_t count) {
    Entities spawned(count);
    world.spawn_batch(spawned);
    return spawned;
}

} // namespace fixtures
