// What only a game in C++ can do with JavaScript. The rest is tested through the command.

#include "scratch_folder.hpp"

#include <troupe/runtime.hpp>
#include <troupe/script.hpp>
#include <troupe/snapshot.hpp>

#include <gmock/gmock.h>

#include <thread>

namespace javascript_embedding_test {

using testing::HasSubstr;

/// A project whose entity `me` runs a file, and a runtime whose output and problems are kept.
class Game {
public:
    explicit Game(const std::string& file = "me.js") {
        save("troupe.project.json",
             R"({"scripting": {"memory_budget_mib": 4, "time_budget_seconds": 60}})");
        save("scenes/main.scene.json",
             R"({"entities": [{"id": "me", "components": {"Script": {"module": "script://)" + file +
                 R"("}}}]})");
    }

    Game(const Game&) = delete;
    Game& operator=(const Game&) = delete;
    ~Game() { runtime = nullptr; }

    /// Each save is later than the last.
    void save(const std::string& file, const std::string& text) {
        folder_.write(file, text);
        std::filesystem::last_write_time(folder_.path() / file, saved_ += std::chrono::seconds(1));
    }

    troupe::World& open() {
        troupe::RuntimeOptions options;
        options.on_output = [this](std::string_view text) { output_ += text; };
        options.on_problem = [this](std::string_view text) { problems += text; };

        troupe::Diagnostics diagnostics;
        runtime = troupe::Runtime::open(folder_.path(), diagnostics, std::move(options));
        if (!runtime || !runtime->load(diagnostics)) {
            throw troupe::Error(diagnostics.to_text());
        }
        return runtime->world();
    }

    troupe::World& start() {
        open();
        runtime->start();
        return runtime->world();
    }

    /// Reloads, steps, and gives what was printed since the last time.
    std::string step(int frames = 1) {
        runtime->reload_scripts();
        for (int frame = 0; frame < frames; ++frame) {
            runtime->step();
        }
        return std::exchange(output_, {});
    }

    std::string problems;
    std::unique_ptr<troupe::Runtime> runtime;

private:
    test_support::ScratchFolder folder_;
    std::string output_;
    std::filesystem::file_time_type saved_ = std::filesystem::file_time_type::clock::now();
};

constexpr const char* counting_game = R"(
    import { defineComponent, defineObjectComponent } from "troupe/ecs";
    const Steps = defineComponent("Steps", { count: "i32" });
    const Log = defineObjectComponent("Log", class { rolls = []; add(n) { this.rolls.push(n) } });
    export const on_start = () => world.attach(null, Steps, Log);
    export function on_fixed_update() {
        for (const batch of world.query(Steps).batches()) batch.columnMut(Steps)[0]++;
        const log = world.getMut(null, Log);
        log.add(Math.floor(Math.random() * 100));
        print(Steps.count.me, log.rolls.join());
    })";

TEST(Embedding, ACheckpointRewindsPackedAndObjectComponents) {
    Game game;
    game.save("me.js", counting_game);
    troupe::World& world = game.start();
    game.step(2);

    const troupe::Checkpoint checkpoint(world);
    const std::string future = game.step(3);
    const std::uint64_t hash = state_hash(world);
    EXPECT_THAT(future, testing::StartsWith("3 "));

    for (int replay = 0; replay < 2; ++replay) {
        checkpoint.restore(world);
        EXPECT_EQ(game.step(3), future);
        EXPECT_EQ(state_hash(world), hash);
    }
    EXPECT_EQ(game.problems, "");

    // The checkpoint's objects now outlive their world.
    game.runtime = nullptr;
}

TEST(Embedding, WorldsRunSideBySideAndMoveBetweenThreads) {
    Game first;
    Game second;
    for (Game* game : {&first, &second}) {
        game->save("me.js", counting_game);
        game->start();
    }

    std::string elsewhere;
    std::thread other([&] { elsewhere = second.step(20); });
    const std::string here = first.step(20);
    other.join();

    EXPECT_THAT(here, HasSubstr("\n20 "));
    EXPECT_EQ(here, elsewhere);
    EXPECT_EQ(first.step(), second.step());
    EXPECT_EQ(first.problems + second.problems, "");
}

TEST(Embedding, SavingAModuleOrAPagesScriptRestartsWhatUsesIt) {
    Game game("page.html");
    game.save("page.html", "<script type=module src=part.js></script>");
    game.save("part.js", "import { word } from './word.js'; const on_update = () => print(word)");
    game.save("word.js", "export const word = 'one'; world.addSystem(() => print('system', word))");
    game.start();
    EXPECT_EQ(game.step(), "one\nsystem one\n");

    game.save("word.js", "export let word = 'two'; world.addSystem(() => print('system', word))");
    EXPECT_EQ(game.step(), "two\nsystem two\n");

    game.save("part.js", "const on_update = () => print('three')");
    EXPECT_EQ(game.step(), "three\n");
    EXPECT_EQ(game.problems, "");
}

TEST(Embedding, ObjectsTakeTheMethodsOfTheNewestClassThatLoaded) {
    const auto version = [](const std::string& word, const std::string& ending) {
        return "const Pet = troupe.ecs.defineObjectComponent('Pet', class { age = 0; speak() { "
               "print('" +
               word +
               "', ++this.age) } });"
               "function on_start() { troupe.ecs.addComponent(world, Pet, null) }"
               "function on_update() { world.get(null, Pet).speak() }" +
               ending;
    };

    Game game;
    game.save("me.js", version("purr", ""));
    game.start();
    EXPECT_EQ(game.step(), "purr 1\n");

    game.save("me.js", version("hiss", "throw 'broken'"));
    EXPECT_EQ(game.step(), "purr 2\n");
    EXPECT_THAT(game.problems, HasSubstr("broken"));

    game.save("me.js", version("bark", ""));
    EXPECT_EQ(game.step(), "bark 3\n");
}

// In these two, the memory budget is what would notice a leak.

TEST(Embedding, ReloadsDoNotLeak) {
    const std::string ballast = "const ballast = () => '" + std::string(20'000, 'x');
    Game game;
    game.save("me.js", "import './module.js'");
    game.save("module.js", "");
    game.start();

    for (int round = 0; round < 300; ++round) {
        const std::string unique = ballast + std::to_string(round) + "';";
        game.save("me.js", unique + "import { n } from './module.js'; print(n)");
        game.save("module.js", unique + "export const n = " + std::to_string(round));
        ASSERT_THAT(game.step(), testing::EndsWith(std::to_string(round) + "\n"));
    }
    EXPECT_EQ(game.problems, "");
}

TEST(Embedding, InstancesDoNotLeak) {
    Game game;
    game.save("me.js", R"(
        function on_update() {
            for (let n = 0; n < 100; n++) {
                Entity.spawn({ components: { Script: { module: "script://brief.js" } } });
            }
        })");
    game.save("brief.js", R"(
        const ballast = new ArrayBuffer(2000);
        export function on_start() {
            Timer.after(1, () => ballast);
            Entity.destroy(null);
            print();
        })");
    game.start();

    EXPECT_GE(game.step(40).size(), 3900U);
    EXPECT_EQ(game.problems, "");
}

TEST(Embedding, AGamesOwnGroupNeverDisplacesABuiltInAndIsDeclaredSafely) {
    Game game;
    game.save("me.js", "print(Math.max(1, 2), troupe.Math.new(3, 4))");
    troupe::World& world = game.open();
    service_table(world).add("Math.new(class, default = 1)", "Ends a comment: */",
                             [](troupe::World&, int first, int second) { return first + second; });
    game.runtime->start();
    EXPECT_EQ(game.step(), "2 7\n");

    std::string declared;
    for (const troupe::GeneratedFile& file : language_sdk(world, "javascript")) {
        declared += file.text;
    }
    EXPECT_THAT(declared, HasSubstr(R"("new"(class_: (number | bigint), default_?:)"));
    EXPECT_THAT(declared, HasSubstr("Ends a comment: * /"));
    EXPECT_THAT(declared, testing::Not(HasSubstr("declare const Math")));
}

} // namespace javascript_embedding_test
