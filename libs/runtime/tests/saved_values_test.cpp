#include "playing.hpp"

namespace saved_values_test {

using testing::HasSubstr;
using SavedValues = playing::Playing;

TEST_F(SavedValues, AValueIsThereAtOnceAndInTheNextRunUntilItIsErased) {
    EXPECT_EQ(on_start(R"(say(Save.get_value("best"))
        Save.set_value("best", 120)
        Save.set_value("options", { volume = 0.25, keys = { "w", "ü" } })
        say(Save.get_value("best")))"),
              "nil\n120\n");
    runtime->stop();

    EXPECT_EQ(on_start(R"(local options = Save.get_value("options")
        say(math.type(Save.get_value("best")), options.volume, options.keys, Save.get_slots())
        Save.set_value("options", nil))"),
              "integer 0.25 [w ü] []\n");
    runtime->step();
    EXPECT_EQ(folder.read("saves/values.json"), "{\"best\": 120}\n");
}

TEST_F(SavedValues, LoadingASlotDoesNotTakeThemBack) {
    EXPECT_EQ(play(R"(
function on_start() say(Save.get_value("deaths")) end
function on_update()
    if Save.was_loaded() then return end
    if Save.exists("start") then
        Save.set_value("deaths", 1)
        Save.load("start")
    else
        Save.write("start")
    end
end)",
                   3),
              "nil\n1\n");
}

TEST_F(SavedValues, WhatAFileCouldNotHoldIsRefusedAndNothingIsWritten) {
    EXPECT_EQ(on_start(R"(say(fails("not finite", Save.set_value, "a", { 0 / 0 }),
        fails("UTF-8", Save.set_value, "a", "\xff"), fails("UTF-8", Save.set_value, "\xff", 1),
        fails("1 MiB", Save.set_value, "a", ("x"):rep(1 << 20)),
        fails("plain data", Save.set_value, "a", print), Save.get_value("a")))"),
              "true true true true true nil\n");
    runtime->stop();
    EXPECT_FALSE(folder.has("saves"));
}

TEST_F(SavedValues, ADamagedFileIsNamedAndLeftAsItIs) {
    for (const char* damaged : {"{\"best\": 1", "[1]"}) {
        folder.write("saves/values.json", damaged);
        EXPECT_EQ(on_start(R"(say(fails("values.json", Save.get_value, "best"),
            fails("values.json", Save.set_value, "best", 2)))"),
                  "true true\n");
        runtime->stop();
        EXPECT_EQ(folder.read("saves/values.json"), damaged);
    }
}

TEST_F(SavedValues, AFolderThatCannotBeMadeIsOneFailureAndTheGamePlaysOn) {
    folder.write("saves", "a file");
    EXPECT_EQ(
        play(R"(function on_update() Save.set_value("a", 1) say(Save.get_value("a")) end)", 2),
        "1\n1\n");
    EXPECT_THAT(take_problems(), HasSubstr("cannot write"));
    EXPECT_EQ(runtime->failures(), 1U);
}

} // namespace saved_values_test
