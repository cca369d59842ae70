#include <gmock/gmock.h>
#include <platform/libraries.hpp>
#include <platform/process.hpp>
#include <platform/programs.hpp>
#include <platform/signals.hpp>
#include <platform/streams.hpp>
#include <platform/text.hpp>
#include <sys/mman.h>

#include <csignal>
#include <thread>

namespace platform_test {

using namespace troupe::platform;

TEST(Programs, ArgumentsAreNotForAShell) {
    const ProgramResult result = run_program({find_program("echo"), "$HOME; *"}, "/");
    EXPECT_TRUE(result.succeeded);
    EXPECT_EQ(result.output, "$HOME; *\n");

    EXPECT_EQ(run_program({find_program("printenv"), "HOME"}, "/", {"HOME=x"}).output, "x\n");
    EXPECT_FALSE(run_program({find_program("false")}, "/").succeeded);
    EXPECT_EQ(find_program("no-program-has-this-name"), "");
    EXPECT_THROW((void)run_program({"/no/such/program"}, "/"), std::system_error);
}

TEST(Libraries, AFailureIsInTheLoadersWords) {
    EXPECT_THAT([] { (void)Library::load("/no/such/library.so"); },
                testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr("library.so")));

    const Library c = Library::load("libc.so.6");
    EXPECT_EQ(c.function<int (*)(const char*)>("atoi")("12"), 12);
    EXPECT_THAT([&] { (void)c.function<void (*)()>("absent"); },
                testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr("absent")));
}

TEST(Libraries, OneInOpenSpaceKeepsRoomOnBothSidesAmongLargeReservations) {
    constexpr std::size_t mib = 1U << 20U;
    const auto reserve = [](void* wish, std::size_t size) {
        return static_cast<std::byte*>(
            ::mmap(wish, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0));
    };

    // As a virtual machine leaves things: a hole that would hold a library, and nothing free near.
    std::byte* before = reserve(nullptr, 4096 * mib);
    ASSERT_EQ(::munmap(before + 2048 * mib, 4 * mib), 0);

    const Library library = Library::load_in_open_space("libresolv.so.2");
    std::byte* base = module_of(library.function<void (*)()>("inet_net_pton")).base;
    std::byte* after = reserve(nullptr, 65536 * mib);

    for (std::byte* wish : {base - 512 * mib, base + 512 * mib}) {
        std::byte* given = reserve(wish, mib);
        EXPECT_EQ(given, wish);
        ::munmap(given, mib);
    }

    ::munmap(after, 65536 * mib);
    ::munmap(before, 2048 * mib);
    ::munmap(before + 2052 * mib, 2044 * mib);
}

TEST(Signals, AScopePutsBackOnlyItsOwn) {
    const auto interrupt = std::signal(SIGINT, SIG_DFL);
    const auto profile = std::signal(SIGPROF, SIG_DFL);
    {
        const SignalScope scope(Signals::ending);
        std::signal(SIGINT, SIG_IGN);
        std::signal(SIGPROF, SIG_IGN);
    }
    EXPECT_EQ(std::signal(SIGINT, interrupt), SIG_DFL);
    EXPECT_EQ(std::signal(SIGPROF, profile), SIG_IGN);
}

TEST(Process, EachThreadMakesItsLastCallAsItEnds) {
    int calls = 0;
    const auto work = [&] {
        at_thread_end([](void* count) { ++*static_cast<int*>(count); }, &calls);
    };
    std::thread(work).join();
    std::thread(work).join();
    EXPECT_EQ(calls, 2);
}

TEST(Streams, WhatIsWrittenArrivesAtOnce) {
    static std::string written;
    std::FILE* stream = open_stream_to([](std::string_view text) { written += text; });
    std::fprintf(stream, "%d coins", 3);
    EXPECT_EQ(written, "3 coins");
    std::fclose(stream);
}

TEST(Text, ItIsDecodedAsFarAsItIsValid) {
    EXPECT_EQ(as_utf8({"\xFF\xFE\xE9\x00", 4}, "UTF-16"), "é");
    EXPECT_EQ(as_utf8("good\xFF rest", "UTF-8"), "good");
}

TEST(Text, VersionsAreOrderedByTheirNumbers) {
    EXPECT_TRUE(is_earlier_version("jdk-9", "jdk-17"));
    EXPECT_FALSE(is_earlier_version("10.0.1", "10.0.1"));
}

} // namespace platform_test
