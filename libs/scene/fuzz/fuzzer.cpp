// The libFuzzer entry point. docs/formats.md says how to build and run it.
#include "every_reader.hpp"
#include "scratch_folder.hpp"

#include <cstdint>
#include <cstdio>
#include <cstdlib>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chooses the name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const test_support::ScratchFolder folder;

    const std::string broken =
        troupe::fuzz::try_every_reader({reinterpret_cast<const char*>(data), size}, folder.path());
    if (!broken.empty()) {
        std::fprintf(stderr, "%s\n", broken.c_str());
        std::abort();
    }
    return 0;
}
