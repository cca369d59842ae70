// The outside of a binary save: a preamble of 32 bytes, and then one zstd frame.

#include "formats/document.hpp"
#include "values/canonical.hpp"

#include <troupe/ecs/error.hpp>
#include <troupe/snapshot/save.hpp>

#include <fmt/core.h>
#include <zstd.h>

#include <algorithm>
#include <cstring>

namespace troupe::detail {

namespace {

/// As in PNG, the first byte is not text and the line ends show up a transfer that rewrote them.
constexpr std::string_view signature = "\x89TROUPE\r\n\x1a\n";

struct Preamble {
    char signature[12];
    std::uint32_t format_version;
    std::uint64_t frame_bytes;
    std::uint64_t frame_checksum;
};

static_assert(sizeof(Preamble) == 32);

/// The fewest bytes that may stand for so many, so that a small file cannot ask for much memory.
/// A frame that compresses better than this is followed by zeros.
constexpr std::uint64_t least_size_for(std::uint64_t value_bytes) {
    constexpr std::uint64_t free_bytes = 1 << 20;
    constexpr std::uint64_t best_ratio = 256;
    return (value_bytes - std::min(value_bytes, free_bytes)) / best_ratio;
}

[[noreturn]] void refuse(const std::string& name, const std::string& reason) {
    throw SaveError(name, reason);
}

/// Grows with what the frame really holds, and not by what it claims to.
std::string decompress(std::string_view frame, const std::string& name) {
    const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(),
                                                                       ZSTD_freeDCtx);
    if (context == nullptr) {
        throw std::bad_alloc();
    }

    const unsigned long long claimed = ZSTD_getFrameContentSize(frame.data(), frame.size());
    if (claimed > max_save_bytes) {
        refuse(name, "it is damaged, or holds more than the limit of 2 GiB");
    }
    if (frame.size() < least_size_for(claimed)) {
        refuse(name, "it is damaged: it is too small for what it claims to hold");
    }

    std::string values;
    ZSTD_inBuffer input{frame.data(), frame.size(), 0};
    ZSTD_outBuffer output{};

    for (std::size_t wanted = 1; wanted != 0;) {
        values.resize(std::min<std::size_t>(claimed + 1, 2 * values.size() + 65536));
        output = {values.data(), values.size(), output.pos};
        wanted = ZSTD_decompressStream(context.get(), &output, &input);

        if (ZSTD_isError(wanted) != 0 || output.pos > claimed ||
            (wanted != 0 && output.pos < output.size)) {
            refuse(name, "it is damaged: its contents cannot be decompressed");
        }
    }

    values.resize(output.pos);
    return values;
}

} // namespace

bool looks_binary(std::string_view bytes) {
    return !bytes.empty() && bytes.front() == signature.front();
}

void expect_known_version(std::uint64_t version, const std::string& name) {
    if (version > save_format_version) {
        refuse(name, fmt::format("it has format version {}, and this Troupe reads up to {}; "
                                 "open it with a newer one",
                                 version, save_format_version));
    }
    if (version == 0) {
        refuse(name, "it is damaged: there is no format version 0");
    }
}

std::string seal(std::string_view values) {
    std::string bytes(sizeof(Preamble) + ZSTD_compressBound(values.size()), '\0');
    const std::size_t size =
        ZSTD_compress(bytes.data() + sizeof(Preamble), bytes.size() - sizeof(Preamble),
                      values.data(), values.size(), ZSTD_CLEVEL_DEFAULT);
    if (ZSTD_isError(size) != 0) {
        throw Error(fmt::format("cannot compress a save: {}", ZSTD_getErrorName(size)));
    }

    // Cut first, so that the padding is zeros and not what the compressor left there.
    bytes.resize(sizeof(Preamble) + size);
    bytes.resize(sizeof(Preamble) + std::max<std::size_t>(size, least_size_for(values.size())));
    bytes.shrink_to_fit();

    const std::string_view frame = std::string_view(bytes).substr(sizeof(Preamble));
    Preamble preamble{{}, save_format_version, frame.size(), hash_bytes(frame)};
    std::ranges::copy(signature, preamble.signature);
    std::memcpy(bytes.data(), &preamble, sizeof preamble);
    return bytes;
}

std::string unseal(std::string_view bytes, const std::string& name) {
    Preamble preamble{};
    std::ranges::copy(signature, preamble.signature);

    const std::string_view expected(preamble.signature, sizeof preamble.signature);
    if (!expected.starts_with(bytes.substr(0, expected.size()))) {
        refuse(name, "it was not saved by Troupe, or its start is damaged");
    }
    if (bytes.size() < sizeof preamble) {
        refuse(name, fmt::format("it is cut short, after {} bytes", bytes.size()));
    }

    std::memcpy(&preamble, bytes.data(), sizeof preamble);
    expect_known_version(preamble.format_version, name);

    const std::string_view frame = bytes.substr(sizeof preamble);
    if (frame.size() < preamble.frame_bytes) {
        refuse(name, fmt::format("it is cut short: {} bytes are missing",
                                 preamble.frame_bytes - frame.size()));
    }
    if (frame.size() != preamble.frame_bytes || hash_bytes(frame) != preamble.frame_checksum) {
        refuse(name, "it is damaged: its checksum does not match");
    }
    return decompress(frame, name);
}

} // namespace troupe::detail
