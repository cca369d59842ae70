#include "worlds_at_once.hpp"

#include <gtest/gtest.h>

#include <clocale>
#include <csignal>

namespace php_worlds_test {

std::vector<void (*)(int)> signal_handlers() {
    std::vector<void (*)(int)> handlers;
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGPIPE, SIGPROF, SIGUSR1}) {
        struct sigaction action{};
        sigaction(signal, nullptr, &action);
        handlers.push_back(action.sa_handler);
    }
    return handlers;
}

TEST(PhpWorlds, ShareNoVariablesAndLeaveTheProcessAsItWas) {
    const char* code = R"(<?php
        set_time_limit(1);
        class Counter { public static $frames = 0; }
        function on_update() { Counter::$frames += (int) Entity::exists(null); }
        function on_destroy() { echo Counter::$frames, ' '; })";

    const auto handlers = signal_handlers();
    const std::string locale = std::setlocale(LC_ALL, nullptr);
    const std::filesystem::path folder = std::filesystem::current_path();

    // The second round comes after every world of the first has gone.
    for (int round = 0; round < 2; ++round) {
        EXPECT_EQ(test_support::play_at_once("main.php", code, 3, 2000),
                  std::vector<std::string>(3, "2000 2000 "));
    }

    EXPECT_EQ(signal_handlers(), handlers);
    EXPECT_EQ(std::setlocale(LC_ALL, nullptr), locale);
    EXPECT_EQ(std::filesystem::current_path(), folder);
}

} // namespace php_worlds_test
