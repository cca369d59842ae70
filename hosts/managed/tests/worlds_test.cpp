// The hosts as a game sees them: with services of every shape, and in several worlds at once.

#include "scratch_folder.hpp"

#include <troupe/scene/loading.hpp>
#include <troupe/script/scripts.hpp>

#include <gtest/gtest.h>

#include <clocale>
#include <thread>

namespace worlds_test {

using namespace troupe;
using Point = std::array<float, 2>;

struct Script {
    const char* host;
    const char* file;
    const char* text;
};

constexpr Script csharp{"csharp", "Odd.cs", R"(
using static Troupe;
class Odd {
    static int starts;
    void on_start() {
        long self = Entity.get_handle();
        var (flags, maybe, corner) = Shapes.mixed(2);
        Console.Write(string.Join(' ', ++starts, Shapes.sum([1, 2.5]), Shapes.count([self, "me"]),
            Shapes.swap([(1, 2)])[0][0], Shapes.maybe() ?? -1, Shapes.maybe([3, 4]),
            Shapes.both(() => {}, () => {}), Shapes.rest(1, 2, 3, 4), Shapes.defaults(),
            flags[1], maybe == null, corner[1], Shapes.Shapes_(), Value_.lock_(), level()));
    }
})"};

constexpr Script java{"java", "Odd.java", R"(
import java.util.List;
class Odd extends Troupe {
    static int starts;
    void on_start() {
        long self = Entity.get_handle();
        var mixed = Shapes.mixed(2);
        Object[] all = {++starts, Shapes.sum(new double[] {1, 2.5}),
            Shapes.count(List.of(self, "me")),
            (int) Shapes.swap(new double[][] {{1, 2}})[0][0], Shapes.maybe() == null ? -1 : 0,
            Shapes.maybe(new double[] {3, 4}).intValue(), Shapes.both(() -> {}, x -> {}),
            Shapes.rest(1, 2, 3, 4), Shapes.defaults(), mixed.first()[1] ? "True" : "",
            mixed.second() == null ? "True" : "", (int) mixed.third()[1], Shapes.Shapes(),
            Value.lock(), level()};
        System.out.print(String.join(" ", java.util.Arrays.stream(all).map(x -> "" + x).toList()));
    }
})"};

constexpr const char* expected = R"(1 3.5 2 2 -1 4 2 4 a"\é3 True True 2 5 6 7)";

void add_odd_services(ServiceTable& table) {
    const char* help = "A <tag>, an & and {@code a brace\u2028";
    table.add("Shapes.sum(values)", help, [](World&, const std::vector<double>& values) {
        return values.at(0) + values.at(1);
    });
    table.add("Shapes.count(slots)", help,
              [](World&, const std::vector<Entity>& entities) { return entities.size(); });
    table.add("Shapes.swap(call)", help, [](World&, const std::vector<Point>& points) {
        return std::vector{Point{points.at(0)[1], points.at(0)[0]}};
    });
    table.add("Shapes.maybe(point = nil)", help, [](World&, std::optional<Point> point) {
        return point ? std::optional((*point)[1]) : std::nullopt;
    });
    table.add("Shapes.both(first, second)", help,
              [](World&, detail::ScriptFunction, detail::ScriptFunction) { return 2; });
    table.add("Shapes.rest(first, others)", help, [](World&, int first, RestArguments others) {
        return first + static_cast<int>(others.values.size());
    });
    table.add(R"(Shapes.defaults(text = 'a"\é', whole = 3, data = 1))", help,
              [](World&, const std::string& text, int whole, const Value&) {
                  return text + std::to_string(whole);
              });
    table.add("Shapes.mixed(y)", help, [](World&, float y) {
        return std::tuple(std::vector{false, true}, std::optional<int>(), Point{0, y});
    });
    table.add("Shapes.Shapes()", help, [](World&) { return 5; });
    table.add("Value.lock()", help, [](World&) { return 6; });
    table.add("level()", help, [](World&) { return 7; });
}

std::string play(const Script& script) {
    const test_support::ScratchFolder folder;
    folder.write(script.file, script.text);
    folder.write("troupe.project.json", "{}");
    folder.write("scenes/main.scene.json",
                 R"({"entities": [{"id": "me", "components": {"Script": {"module": "script://)" +
                     std::string(script.file) + R"("}}}]})");

    std::string output;
    Diagnostics diagnostics;
    World world;
    install_scene(world, Project::open(folder.path(), diagnostics).value(), diagnostics);
    install_script(world,
                   {.on_output = [&](std::string_view text) { output += text; },
                    .on_error = [&](const ScriptError& error) { output += to_text(error); }});
    add_odd_services(service_table(world));
    load_start_scene(world, diagnostics);
    start_scripts(world);
    stop_scripts(world);
    return output;
}

class Worlds : public testing::TestWithParam<Script> {};

TEST_P(Worlds, EachHasAGamesServicesAndStaticFieldsOfItsOwnOnAnyThread) {
    if (!std::filesystem::exists(std::string(TROUPE_HOST_FOLDER "/") + GetParam().host + ".so")) {
        GTEST_SKIP() << "that host is not built";
    }
    ::setenv("TROUPE_CACHE", TROUPE_TEST_CACHE, 1);
    ::setenv("LC_ALL", "C.UTF-8", 1);

    // The machine starts on a thread that then ends.
    std::array<std::string, 3> outputs;
    std::jthread([&] { outputs[0] = play(GetParam()); }).join();
    {
        const std::jthread other([&] { outputs[1] = play(GetParam()); });
        outputs[2] = play(GetParam());
    }

    for (const std::string& output : outputs) {
        EXPECT_EQ(output, expected);
    }
    EXPECT_STREQ(std::setlocale(LC_ALL, nullptr), "C");
}

void PrintTo(const Script& script, std::ostream* out) { // NOLINT(readability-identifier-naming)
    *out << script.host;
}

INSTANTIATE_TEST_SUITE_P(Each, Worlds, testing::Values(csharp, java));

} // namespace worlds_test
