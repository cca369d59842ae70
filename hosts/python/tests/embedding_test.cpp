// What only a program that embeds Troupe can do: several worlds, threads, checkpoints, reloads at a
// chosen moment, and an interpreter of its own.

#include "scratch_folder.hpp"

#include <troupe/runtime.hpp>
#include <troupe/script/scripts.hpp>
#include <troupe/snapshot.hpp>

#include <Python.h>
#include <gmock/gmock.h>

#include <clocale>
#include <csignal>
#include <thread>

namespace embedding_test {

using testing::HasSubstr;

struct File {
    std::string path;
    std::string text;
};

using Files = std::vector<File>;

/// A project whose one entity runs scripts/main.py.
class Game {
public:
    explicit Game(const Files& files) {
        folder_.write("troupe.project.json", "{}");
        folder_.write("scenes/main.scene.json", R"({"entities": [
            {"id": "me", "components": {"Script": {"module": "script://scripts/main.py"}}}]})");
        for (const auto& [path, text] : files) {
            save(path, text);
        }

        troupe::Diagnostics diagnostics;
        runtime = troupe::Runtime::open(
            folder_.path(), diagnostics,
            {.on_output = [this](std::string_view text) { output_ += text; },
             .on_problem = [this](std::string_view text) { output_ += text; }});
        if (!runtime->load(diagnostics)) {
            throw troupe::Error(diagnostics.to_text());
        }
        runtime->start();
    }

    void save(const std::string& path, const std::string& text) {
        folder_.write(path, text);
        last_write_time(folder_.path() / path, saved_ += std::chrono::seconds(1));
    }

    /// What has been printed or reported since the last call.
    std::string step(int frames = 1) {
        runtime->reload_scripts();
        for (int frame = 0; frame < frames; ++frame) {
            runtime->step();
        }
        return std::exchange(output_, {});
    }

private:
    test_support::ScratchFolder folder_;
    std::filesystem::file_time_type saved_ = std::filesystem::file_time_type::clock::now();
    std::string output_;

public:
    std::unique_ptr<troupe::Runtime> runtime;
};

Files counter_from(int start) {
    return {{"scripts/shared.py", "total = " + std::to_string(start)}, {"scripts/main.py", R"(
import shared, time, troupe
def on_update(dt):
    time.sleep(0)  # Lets another thread take the GIL.
    shared.total += troupe.Entity.exists(None)
    print(shared.total)
)"}};
}

TEST(Worlds, KeepTheirModulesAndOutputApart) {
    Game first(counter_from(10));
    Game second(counter_from(20));

    EXPECT_EQ(first.step(), "11\n");
    EXPECT_EQ(second.step(2), "21\n22\n");
    second.runtime.reset();
    EXPECT_EQ(first.step(), "12\n");
}

TEST(Worlds, PlayAtOnceOnSeveralThreads) {
    std::vector<std::jthread> threads;
    for (const int start : {1000, 2000, 3000}) {
        threads.emplace_back([start] {
            Game game(counter_from(start));
            for (int frame = 1; frame <= 300; ++frame) {
                ASSERT_EQ(game.step(), std::to_string(start + frame) + "\n");
            }
        });
    }
}

TEST(Worlds, MoveFromThreadToThread) {
    std::optional<Game> game;
    std::jthread([&] { game.emplace(counter_from(0)); }).join();
    std::jthread([&] { EXPECT_EQ(game->step(), "1\n"); }).join();
    EXPECT_EQ(game->step(), "2\n");
    std::jthread([&] { game.reset(); }).join();
}

TEST(Worlds, AreFreedWhenTheyEnd) {
    const Files files{{"scripts/main.py", R"(
import gc, random, sys
from troupe.ecs import Component, world
class Bag(Component):
    items: list[int]
world.spawn(Bag([random.getrandbits(8)]))
bags = list(world.query(Bag))
gc.collect()
print(sum(type(each) is type and each.__name__ == 'Bag' for each in gc.get_objects()),
      sum(type(each) is type(gc) for each in gc.get_objects()))
)"}};
    Game{files}.step();

    const std::string early = Game(files).step();
    for (int world = 0; world < 5; ++world) {
        Game{files}.step();
    }
    EXPECT_EQ(Game(files).step(), early);
    EXPECT_THAT(early, testing::StartsWith("1 "));
}

TEST(Worlds, LeaveBehindNothingThatIsUnsafeToUse) {
    Game first(Files{{"scripts/main.py", R"(
import sys, troupe
from troupe.ecs import Component, world
class Mass(Component):
    value: float = 3
view = world.get(world.spawn(Mass), Mass)
for batch in world.query(Mass).batches():
    column = batch.get_mut(Mass).value
    sys.left_behind = column.data, [troupe.quit, lambda: view.value, lambda: column.data]
    break
)"}});
    const Files user{{"scripts/main.py", R"(
import sys
memory, calls = sys.left_behind
memory[0] += 1
print(memory[0])
for call in calls:
    try:
        call()
    except Exception as error:
        print(error)
)"}};

    ASSERT_EQ(first.step(), "");
    EXPECT_THAT(Game(user).step(), HasSubstr("4.0\nTroupe can be called only from a callback"));

    first.runtime.reset();
    EXPECT_EQ(Game(user).step(), "5.0\n"
                                 "the world that this belongs to has gone\n"
                                 "the world that this belongs to has gone\n"
                                 "this batch has ended: its columns are good only for its turn of "
                                 "the loop\n");
}

TEST(Columns, KeptPastTheirCallbackReachNoOtherEntity) {
    Game game(Files{{"scripts/main.py", R"(
from troupe.ecs import Component, world
class Mass(Component):
    value: float
first, second = world.spawn(Mass(1)), world.spawn(Mass(2))
def on_start():
    global loop, kept
    loop = world.query(Mass).batches()
    kept = next(loop).get_mut(Mass).value.data
    world.destroy(first)
def on_update():
    kept[0] = 9.0
    print(world.get(second, Mass))
    next(loop)
)"}});
    EXPECT_THAT(game.step(),
                testing::AllOf(HasSubstr("Mass(value=2.0)\n"),
                               HasSubstr("main.py:14: error: a query loop can go on")));
}

TEST(Checkpoints, RewindComponentsAndRandomNumbers) {
    Game game(Files{{"scripts/main.py", R"(
import random
from troupe.ecs import Component, world
class Total(Component):
    value: float = 0
class Rolls(Component):
    each: list[int]
world.set(None, Total, Rolls([]))
def on_update():
    world.get(None, Total).value += random.gauss()
    world.get_mut(None, Rolls).each.append(random.randrange(1000))
    print(world.get(None, Total), world.get(None, Rolls))
)"}});
    troupe::World& world = game.runtime->world();
    game.step();

    const troupe::Checkpoint before(world);
    const std::string played = game.step(3);
    const auto hash = troupe::state_hash(world);
    ASSERT_THAT(played, testing::Not(HasSubstr("error")));

    for (int replay = 0; replay < 2; ++replay) {
        before.restore(world);
        EXPECT_EQ(game.step(3), played);
        EXPECT_EQ(troupe::state_hash(world), hash);
    }
}

TEST(Reloading, AModuleRestartsItsUsersUnlessTheyWouldFail) {
    Game game(Files{{"scripts/tools/words.py", "word = 'one'"}, {"scripts/main.py", R"(
import tools.words
assert tools.words.word != 'bad'
def on_update():
    print(tools.words.word)
)"}});
    EXPECT_EQ(game.step(), "one\n");

    game.save("scripts/tools/words.py", "word = 'two'");
    EXPECT_EQ(game.step(), "two\n");

    for (const char* refused : {"word = 'bad'", "word = (", "1 / 0"}) {
        game.save("scripts/tools/words.py", refused);
        EXPECT_THAT(game.step(), testing::AllOf(HasSubstr("goes on"), testing::EndsWith("two\n")));
    }

    game.save("scripts/tools/words.py", "word = 'three'");
    EXPECT_EQ(game.step(), "three\n");
}

TEST(Reloading, ObjectsKeepTheirValuesAndTakeTheNewClass) {
    const auto script = [](const std::string& members) {
        return "from troupe.ecs import Component, world\n"
               "class Bag(Component):\n"
               "    items: list[str]\n" +
               members +
               "def on_start():\n"
               "    if not world.has(None, Bag):\n"
               "        world.set(None, Bag(['rope']))\n"
               "    print(world.get(None, Bag))\n";
    };
    Game game(Files{{"scripts/main.py", script("")}});
    EXPECT_EQ(game.step(), "Bag(items=['rope'])\n");

    game.save("scripts/main.py", script("    limit: int = 3\n"));
    EXPECT_EQ(game.step(), "Bag(items=['rope'], limit=3)\n");
}

TEST(Reloading, LeavesNothingBehind) {
    Game game(Files{{"scripts/part.py", ""}, {"scripts/main.py", R"(
import gc, part, sys, troupe
from troupe.ecs import Component, world
class Bag(Component, objects=True):
    pass
world.set(None, Bag())
troupe.Events.on('never', lambda: part)
world.system(lambda dt: world.query(changed=[Bag]).entities())
def on_update():
    gc.collect()
    print(len(gc.get_objects()) + len(sys.modules))
)"}});
    int version = 0;
    const auto objects_after = [&](int reloads) {
        for (int reload = 0; reload < reloads; ++reload) {
            game.save("scripts/part.py", "version = " + std::to_string(++version));
            game.step(0);
        }
        game.step();
        return std::stoi(game.step());
    };

    const int early = objects_after(5);
    EXPECT_LT(objects_after(200) - early, 50);
}

// These need a process in which Python has yet to start.

void expect_in_fresh_process(bool (*works)()) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    EXPECT_EXIT(std::exit(works() ? 0 : 1), testing::ExitedWithCode(0), "");
}

TEST(TheProcess, KeepsItsSignalsLocaleAndFolder) {
    expect_in_fresh_process([] {
        std::signal(SIGINT, SIG_DFL);
        std::signal(SIGPIPE, SIG_DFL);
        setenv("LC_ALL", "C.UTF-8", 1);
        const auto folder = std::filesystem::current_path();

        Game game(Files{{"scripts/main.py", "import asyncio, signal\n"
                                            "asyncio.run(asyncio.sleep(0))\n"
                                            "print('é')"}});
        return game.step() == "é\n" && std::signal(SIGINT, SIG_DFL) == SIG_DFL &&
               std::signal(SIGPIPE, SIG_DFL) == SIG_DFL &&
               std::string(std::setlocale(LC_CTYPE, nullptr)) == "C" &&
               std::filesystem::current_path() == folder;
    });
}

TEST(TheProcess, MayRunPythonAlreadyAndFinalizeItFirst) {
    expect_in_fresh_process([] {
        PyConfig config;
        PyConfig_InitIsolatedConfig(&config);
        PyConfig_SetBytesString(&config, &config.home, TROUPE_PYTHON_PREFIX);
        Py_InitializeFromConfig(&config);
        PyConfig_Clear(&config);
        PyRun_SimpleString("import io, sys; sys.stdout = own = io.StringIO()");

        Game game(counter_from(0));
        bool works = game.step() == "1\n";

        PyThreadState* released = PyEval_SaveThread();
        std::jthread([&] { works = works && game.step() == "2\n"; }).join();
        PyEval_RestoreThread(released);

        return works &&
               PyRun_SimpleString("print('mine')\n"
                                  "assert own.getvalue() == 'mine\\n'\n"
                                  "assert 'shared' not in sys.modules\n") == 0 &&
               Py_FinalizeEx() == 0 &&
               game.step().find("has finalized Python") != std::string::npos;
    });
}

} // namespace embedding_test
