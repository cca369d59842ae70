// The libFuzzer entry point. docs/saves.md says how to build and run it.

#include "every_reader.hpp"

#include <cstdint>
#include <cstdio>
#include <cstdlib>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chooses the name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string broken =
        troupe::fuzz::try_every_save_reader({reinterpret_cast<const char*>(data), size});

    if (!broken.empty()) {
        std::fprintf(stderr, "%s\n", broken.c_str());
        std::abort();
    }
    return 0;
}
