// The shapes and names that a game's own services may have, and that no built-in one has.

#include "scratch_folder.hpp"

#include <troupe/runtime.hpp>
#include <troupe/script/scripts.hpp>

#include <gtest/gtest.h>

namespace native_shapes_test {

using troupe::Entity;
using troupe::World;

template <class T>
void add_echo(troupe::ServiceTable& table, const char* signature) {
    table.add(signature, "Its argument.", [](World&, const T& value) { return value; });
}

void add_services(troupe::ServiceTable& table) {
    add_echo<std::optional<bool>>(table, "Echo.flag(value = nil)");
    add_echo<std::optional<int>>(table, "Echo.whole(value = 7)");
    add_echo<std::optional<double>>(table, "Echo.real(value)");
    add_echo<std::optional<std::array<float, 2>>>(table, "Echo.point(value)");
    add_echo<std::array<float, 4>>(table, "Echo.color(value)");
    add_echo<std::vector<double>>(table, "Echo.numbers(values)");
    add_echo<std::vector<Entity>>(table, "Echo.entities(values)");
    add_echo<std::optional<std::vector<std::string>>>(table, "Echo.words(values)");

    add_echo<int>(table, "list(int)");
    add_echo<std::string>(table, "Value.delete(errno = 'a\"\\')");
    table.add("Echo.maybe(callback)", "Whether there is one.",
              [](World&, std::optional<troupe::detail::ScriptFunction> callback) {
                  return callback.has_value();
              });

    // <stdlib.h> declares a function of this name.
    table.add_hook("on_exit()", "Never.");
}

/// What the script prints, and its problems.
std::string play(const std::string& file, std::string_view code) {
    const test_support::ScratchFolder folder;
    folder.write(file, code);
    folder.write("main.scene.json", R"({"entities": [{"id": "me", "components":
        {"Script": {"module": "script://)" +
                                        file + R"("}}}]})");

    std::string output;
    const auto keep = [&](std::string_view text) { output += text; };
    troupe::Diagnostics diagnostics;
    const auto runtime = troupe::Runtime::open(folder.path() / "main.scene.json", diagnostics,
                                               {.on_output = keep, .on_problem = keep});
    add_services(troupe::service_table(runtime->world()));
    if (runtime->load(diagnostics)) {
        runtime->start();
    }
    return output + diagnostics.to_text();
}

TEST(NativeShapes, EachCrossesBothWaysInC) {
    EXPECT_EQ(play("main.c", R"(
        #include <assert.h>
        #include <rustic.h>
        #include <stdio.h>
        #include <stdlib.h>
        #include <string.h>

        static void nothing(TroupeValue arguments, void* data) {}

        void on_start(void) {
            assert(troupe_echo_flag(troupe_nil()).kind == TROUPE_NIL);
            assert(troupe_as_boolean(troupe_echo_flag(troupe_boolean(true))));
            assert(troupe_echo_whole(TROUPE_NO_INTEGER) == 7 && troupe_echo_whole(0) == 0);
            assert(!troupe_has_number(troupe_echo_real(TROUPE_NO_NUMBER)));
            assert(troupe_echo_real(0.5) == 0.5);

            const TroupeValue pair = troupe_list(troupe_integer(1), troupe_number(2.5));
            assert(troupe_as_vector2(troupe_echo_point(pair)).y == 2.5);
            assert(troupe_echo_color((TroupeVector4){1, 2, 3, 4}).w == 4);
            assert(troupe_echo_numbers(pair).size == 2);
            assert(troupe_echo_words(troupe_nil()).kind == TROUPE_NIL);

            const TroupeList ids = troupe_echo_entities(
                (TroupeList){2, (const char*[]){NULL, troupe_handle(Entity.get_handle("me"))}});
            assert(ids.count == 2 && strcmp(ids.items[1], "me") == 0);

            assert(troupe_echo_maybe(nothing, NULL) && !troupe_echo_maybe(NULL, NULL));
            assert(troupe_list_(3) == 3);
            puts(Value.delete_("done"));
        })"),
              "done\n");
}

TEST(NativeShapes, EachCrossesBothWaysInCpp) {
    EXPECT_EQ(play("main.cpp", R"(
        #include <cassert>
        #include <cstdio>
        #include <troupe.hpp>

        void on_start() {
            assert(!Echo::flag() && Echo::flag(false) == false);
            assert(Echo::whole() == 7 && Echo::whole(0) == 0);
            assert(!Echo::real(std::nullopt) && Echo::real(0.5) == 0.5);
            assert(!Echo::point({}) && Echo::point(troupe::Vector2{1, 2})->y == 2);
            assert(Echo::color({1, 2, 3, 4}).w == 4);
            assert(Echo::numbers({1, 2.5}).back() == 2.5);
            assert(Echo::entities({"me"}).front() == "me");
            assert(!Echo::words({}) && Echo::words(std::vector<std::string>{"a"})->size() == 1);
            assert(Echo::maybe([] {}) && !Echo::maybe(nullptr));
            assert(troupe::list_(3) == 3);
            std::puts(Value_::delete_().c_str());
        })"),
              "a\"\\\n");
}

} // namespace native_shapes_test
