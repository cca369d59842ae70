#include "worlds_at_once.hpp"

#include <gtest/gtest.h>

namespace native_worlds_test {

TEST(NativeWorlds, ShareNoVariablesAndEachTakesItsOwnOutput) {
    const char* code = R"(
        #include <cstdio>
        #include <iostream>

        static int frames;
        void on_update() { ++frames; }

        void on_destroy() {
            std::printf("%d", frames);
            std::putchar(' ');
            std::fputs("C ", stdout);
            std::cout << frames << std::hex << ' ' << 255;
            std::puts("");
        })";

    const std::vector<std::string> expected(3, "2000 C 2000 ff\n2000 C 2000 ff\n");
    EXPECT_EQ(test_support::play_at_once("main.cpp", code, 3, 2000), expected);
}

} // namespace native_worlds_test
