// The libFuzzer entry point. docs/formats.md says how to build and run it.
#include "every_reader.hpp"
#include "mutation.hpp"
#include "scratch_folder.hpp"

#include <cstdint>
#include <cstdio>
#include <cstdlib>

// NOLINTBEGIN(readability-identifier-naming): libFuzzer chooses the names.

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max_size);

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t max_size, unsigned seed) {
    troupe::Random random(seed);
    if (random() % 4 == 0) {
        return LLVMFuzzerMutate(data, size, max_size);
    }

    char* const text = reinterpret_cast<char*>(data);
    return troupe::fuzz::mutated({text, size}, random).copy(text, max_size);
}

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

// NOLINTEND(readability-identifier-naming)
