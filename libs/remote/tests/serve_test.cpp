// A game's own server, as a client meets it: over a real socket, while the game steps.

#include "project/undo_history.hpp"

#include <troupe/remote/mcp_server.hpp>
#include <troupe/remote/serve.hpp>
#include <troupe/scene/component_data.hpp>

#include <gmock/gmock.h>
#include <httplib.h>

#include <future>
#include <random>

namespace serve_test {

using namespace troupe;
using testing::HasSubstr;

struct Fuel {
    float litres = 10;
    Entity supplier;
};

void describe(Reflect<Fuel>& type) {
    type.name("Fuel")
        .field("litres", &Fuel::litres, {.minimum = 0})
        .field("supplier", &Fuel::supplier);
}

struct Heat {
    int degrees = 0;
};

void describe(Reflect<Heat>& type) {
    type.name("Heat").field("degrees", &Heat::degrees);
}

struct Secret {
    int code = 7;
};

Value parsed(const std::string& text) {
    Diagnostics diagnostics;
    const auto document = JsonDocument::parse(text, "reply", diagnostics);
    return document ? to_value(document->root()) : Value(text);
}

class Serving : public testing::Test {
protected:
    /// Steps the world until the reply has come.
    httplib::Response send(const std::string& body, httplib::Headers headers = {},
                           const std::string& path = "/rpc") {
        if (!headers.contains("Authorization")) {
            headers.emplace("Authorization", "Bearer " + server.address().token);
        }

        client.set_read_timeout(120); // The default of 5 s is too short for a busy machine.
        auto reply = std::async([&] { return client.Post(path, headers, body, "text/plain"); });
        while (reply.wait_for(std::chrono::milliseconds(1)) != std::future_status::ready) {
            world.step(0.01);
        }

        const httplib::Result result = reply.get();
        return result ? *result : httplib::Response();
    }

    /// The result, or else the error's message.
    Value call(const std::string& method, const std::string& params = "{}") {
        Value reply = parsed(send(R"({"jsonrpc": "2.0", "id": 1, "method": ")" + method +
                                  R"(", "params": )" + params + "}")
                                 .body);
        return reply.find("result") != nullptr ? reply["result"] : reply["error"]["message"];
    }

    std::string car_id() const { return std::to_string(car.bits()); }

    // As in a game that is built without exceptions, where a failure would abort.
    World world{{}, OnError::abort};
    Entity car = world.spawn(Name{"Car"}, Fuel{}, Heat{}, Secret{});
    WorldServer server = serve(world);
    httplib::Client client{"127.0.0.1", server.address().port};
};

TEST_F(Serving, AWorldWithNoSceneCanBeReadAndChanged) {
    Value found = call("world.inspect", "[" + car_id() + "]");
    EXPECT_EQ(found["name"], Value("Car"));
    EXPECT_EQ(found["components"]["Fuel"]["litres"], Value(10));
    EXPECT_EQ(found["components"].as_object().size(), 3U);

    Value made = call("world.spawn", R"({"definition": {"name": "Pump", "components":
        {"Fuel": {"supplier": ")" + car_id() +
                                         R"("}}}, "parent": )" + car_id() + "}");
    const Entity pump = Entity::from_bits(std::stoull(made["id"].as_string()));
    EXPECT_EQ(world.get<Fuel>(pump).supplier, car);
    EXPECT_EQ(world.parent(pump), car);
    EXPECT_EQ(call("world.query", R"({"with": ["Fuel"], "without": ["Heat"]})")["total"], Value(1));

    call("world.checkpoint");
    call("world.patch",
         "[" + car_id() + R"(, {"components": {"Fuel": {"litres": 2}, "Heat": null}}])");
    EXPECT_EQ(world.get<Fuel>(car).litres, 2);
    EXPECT_FALSE(world.has<Heat>(car));

    call("world.destroy", "[" + car_id() + "]");
    EXPECT_EQ(world.size(), 0U);
    call("world.restore");
    EXPECT_EQ(world.get<Fuel>(car).litres, 10);
}

TEST_F(Serving, RequestsApplyBetweenStepsOnTheGamesThread) {
    bool stepping = false;
    world.add_system({.phase = Phase::pre_update}, [&](World&, float) { stepping = true; });
    world.add_system({.name = "Last", .phase = Phase::cleanup},
                     [&](World&, float) { stepping = false; });

    std::optional<std::pair<bool, std::thread::id>> seen;
    const Subscription watch =
        world.on_remove<Fuel>([&](Entity) { seen = {stepping, std::this_thread::get_id()}; });

    call("world.destroy", "[" + car_id() + "]");
    EXPECT_EQ(seen, std::pair(false, std::this_thread::get_id()));

    call("world.statistics");
    Value last = call("world.statistics")["systems"].as_array().back();
    EXPECT_EQ(last["name"], Value("Last"));
    EXPECT_GT(last["seconds"].as_real(), 0);
}

TEST_F(Serving, ARefusedChangeChangesNothing) {
    const auto refusal = [&](const std::string& method, const std::string& more) {
        return call(method, "[" + car_id() + ", " + more + "]").as_string();
    };

    EXPECT_THAT(refusal("world.patch", R"({"name": "Van", "components":
                    {"Heat": {"degrees": 5}, "Fuel": {"litres": -1}}})"),
                HasSubstr("litres"));
    EXPECT_THAT(refusal("world.patch", R"({"components": {"Feul": {}}})"), HasSubstr("\"Fuel\""));
    EXPECT_THAT(refusal("world.patch", R"({"enabled": 0})"), HasSubstr("true or false"));
    EXPECT_THAT(refusal("world.reparent", car_id()), HasSubstr("Car"));
    EXPECT_THAT(call("world.inspect", "[12345]").as_string(), HasSubstr("no entity 12345"));

    EXPECT_EQ(world.name(car), "Car");
    EXPECT_EQ(world.get<Heat>(car).degrees, 0);
}

TEST_F(Serving, TheEnvelopeIsThatOfJsonRpc) {
    const auto code_of = [&](const std::string& body) {
        return parsed(send(body).body)["error"]["code"];
    };

    EXPECT_EQ(code_of("{"), Value(-32700));
    EXPECT_EQ(code_of(std::string(100'000, '[')), Value(-32700));
    EXPECT_EQ(code_of("[]"), Value(-32600));
    EXPECT_EQ(code_of(R"({"id": 1, "method": "status"})"), Value(-32600));
    EXPECT_EQ(code_of(R"({"jsonrpc": "2.0", "id": 1, "method": "statue"})"), Value(-32601));
    EXPECT_EQ(code_of(R"({"jsonrpc": "2.0", "id": 1, "method": "status", "params": [1]})"),
              Value(-32602));

    const std::string notification = R"({"jsonrpc": "2.0", "method": "world.spawn"})";
    EXPECT_EQ(send(notification).status, 204);

    Value batch = parsed(send("[" + notification + R"(, 5,
        {"jsonrpc": "2.0", "id": 9007199254740993, "method": "status"}])")
                             .body);
    ASSERT_EQ(batch.as_array().size(), 2U);
    EXPECT_EQ(batch.as_array()[1]["id"].as_integer(), 9007199254740993);
    EXPECT_EQ(batch.as_array()[1]["result"]["entities"], Value(3));
}

TEST_F(Serving, OnlyItsOwnPageOrAClientWithTheTokenIsAnswered) {
    const std::string spawn = R"({"jsonrpc": "2.0", "id": 1, "method": "world.spawn"})";
    const std::string port = ":" + std::to_string(server.address().port);

    EXPECT_EQ(send(spawn, {{"Authorization", "Bearer "}}).status, 401);
    EXPECT_EQ(send(spawn, {{"Authorization", "Bearer " + serve(world).address().token}}).status,
              401);
    EXPECT_EQ(send(spawn, {{"Host", "game.example" + port}}).status, 403);
    EXPECT_EQ(send(spawn, {{"Origin", "http://game.example"}}).status, 403);
    EXPECT_EQ(send(spawn, {{"Origin", "null"}}).status, 403);
    EXPECT_EQ(send(spawn, {{"Content-Encoding", "gzip"}}).status, 411);
    EXPECT_EQ(send(spawn, {{"Content-Length", std::to_string(max_request_bytes + 1)}}).status, 413);
    EXPECT_EQ(send(spawn, {}, "/other").status, 404);
    EXPECT_EQ(client.Get("/../CMakeCache.txt")->status, 404);
    EXPECT_EQ(world.size(), 1U);

    EXPECT_EQ(
        send(spawn, {{"Host", "localhost" + port}, {"Origin", "http://localhost" + port}}).status,
        200);
    EXPECT_EQ(world.size(), 2U);
}

TEST_F(Serving, ASmallRequestCannotAskForEndlessWork) {
    world.set_name(car, std::string(std::size_t{1} << 20U, 'x'));
    std::string batch;
    std::string names;
    for (int count = 0; count < 100; ++count) {
        batch += R"({"jsonrpc": "2.0", "id": 1, "method": "world.query"},)";
        names += R"("Fuel",)";
    }

    const std::string replies = send("[" + batch + "]").body;
    EXPECT_LT(replies.size(), std::size_t{18} << 20U);
    EXPECT_THAT(replies.substr(replies.size() - 100), HasSubstr("past 16 MiB"));
    EXPECT_THAT(call("world.query", "[[" + names + "]]").as_string(), HasSubstr("at most 64"));
}

TEST_F(Serving, APortThatIsTakenIsAnError) {
    EXPECT_THAT([&] { static_cast<void>(serve(world, {.port = server.address().port})); },
                testing::ThrowsMessage<Error>(HasSubstr("in use")));
}

TEST_F(Serving, NoArgumentsHarmTheGame) {
    const std::vector<std::string> values{
        "null",
        "true",
        "-1",
        "0",
        "1e30",
        "1e999",
        "0.5",
        car_id(),
        "\"" + car_id() + "\"",
        R"("")",
        R"("Fuel")",
        "[]",
        "[1, 2]",
        R"(["Fuel"])",
        "[null]",
        "{}",
        R"({"components": 1})",
        R"({"components": {"Fuel": []}})",
        R"({"components": {"Fuel": {"supplier": 99}}})",
        R"({"components": {"Heat": {"degrees": 1e18}}, "name": null})"};
    const Value::Array methods = call("rpc.discover")["methods"].as_array();
    call("world.checkpoint");

    std::mt19937 random(1);
    std::string batch;
    for (int request = 0; request < 1000; ++request) {
        std::string arguments;
        for (auto count = random() % 4; count > 0; --count) {
            arguments += values[random() % values.size()] + ",";
        }
        batch += R"({"jsonrpc": "2.0", "id": 1, "params": [)" + arguments + R"(], "method": )" +
                 to_json(*methods[random() % methods.size()].find("name")) + "},";
    }

    EXPECT_EQ(parsed(send("[" + batch + "]").body).as_array().size(), 1000U);
    call("world.restore");
    EXPECT_EQ(world.get<Fuel>(car).litres, 10);
}

TEST(UndoHistory, AnyWalkThroughItMeetsTheTextsThatWere) {
    std::mt19937 random(2);
    remote::UndoHistory history;
    std::vector<std::string> texts{"abab"};
    std::size_t at = 0;

    for (int move = 0; move < 2000; ++move) {
        const auto choice = random() % 3;
        if (choice == 0) {
            EXPECT_EQ(history.undo(texts[at]),
                      at > 0 ? std::optional(texts[at - 1]) : std::nullopt);
            at -= at > 0 ? 1 : 0;
        } else if (choice == 1) {
            const bool can = at + 1 < texts.size();
            EXPECT_EQ(history.redo(texts[at]), can ? std::optional(texts[at + 1]) : std::nullopt);
            at += can ? 1 : 0;
        } else {
            std::string next = texts[at];
            next.replace(random() % (next.size() + 1), random() % 3, random() % 3,
                         "ab"[random() % 2]);
            history.record("", texts[at], next);
            if (next != texts[at]) {
                texts.resize(++at);
                texts.push_back(next);
            }
        }
    }
}

} // namespace serve_test
