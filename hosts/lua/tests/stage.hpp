#pragma once

#include "scratch_folder.hpp"

#include <troupe/script/scripts.hpp>

#include <gtest/gtest.h>

namespace lua_tests {

/// "lua54", or what TROUPE_TEST_DIALECT says: "luajit" or "luau".
std::string_view dialect();

/// The one for the dialect under test.
std::string by_dialect(const char* lua54, const char* luajit, const char* luau);

/// Lua 5.4 alone prints a whole number that is no integer as "1.0". This drops such endings for the
/// other dialects.
std::string as_printed(const std::string& text);

// These skip the test, for that reason, in the other dialects or in that one.
#define TROUPE_ONLY_IN(name, reason)                                                               \
    if (lua_tests::dialect() != (name))                                                            \
    GTEST_SKIP() << (reason)
#define TROUPE_NOT_IN(name, reason)                                                                \
    if (lua_tests::dialect() == (name))                                                            \
    GTEST_SKIP() << (reason)

/// A project on disk, played by the real host of the dialect under test. A script error that a test
/// does not take fails it. Tests say `.lua`, which for Luau stands for `.luau`.
class Stage : public testing::Test {
protected:
    Stage();
    void TearDown() override;

    /// Replaces a file of the project, so that a reload sees that it was saved.
    void write(const std::string& file, const std::string& text);

    /// Adds an entity to the scene, as JSON.
    void add_entity(const std::string& json);

    /// Adds an entity that runs `file`, which gets `code` unless that is empty.
    void attach(const std::string& id, const std::string& file, const std::string& code = {},
                const std::string& properties = "{}");

    /// The world, with the project and its scene loaded on first use.
    troupe::World& world();
    troupe::Entity entity(const std::string& id);
    void destroy_world() { world_.reset(); }

    // Each of these returns what scripts have printed since the last.

    std::string start();
    std::string step(int frames = 1);
    std::string stop();
    std::string take_output();

    /// Starts the scripts, with `code` as `me.lua` on the entity `me`, and steps.
    std::string play(const std::string& code, int frames = 0);

    /// Plays statements that fail by raising. They may call `same(found, wanted)`, which compares
    /// deeply, and `raises(words, call, ...)`. It is an error if their last line is never reached.
    void check(const std::string& statements, int frames = 0);

    /// As the dialect names the files that the text mentions.
    static std::string for_dialect(std::string text);

    /// The errors since the last call, one a line: `file:line: message [entity]`.
    std::string take_errors();

    /// The last of them in full.
    troupe::ScriptError last_error;
    test_support::ScratchFolder folder;

private:
    std::string entities_;
    std::string output_;
    std::string errors_;
    std::filesystem::file_time_type saved_ = std::filesystem::file_time_type::clock::now();
    std::unique_ptr<troupe::World> world_;
};

/// For `EXPECT_TRUE`, showing the text when it fails.
testing::AssertionResult mentions(const std::string& text, const std::string& words);

} // namespace lua_tests
