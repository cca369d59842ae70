#include "drawing/assets/tile_data.hpp"

#include <troupe/ecs/error.hpp>

#include <fmt/core.h>
#include <zlib.h>
#include <zstd.h>

namespace troupe::drawing {
namespace {

using Bytes = std::vector<std::uint8_t>;

Bytes from_base64(std::string_view text) {
    constexpr std::string_view digits =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    constexpr std::string_view skipped = "= \t\r\n";

    Bytes bytes;
    std::uint32_t waiting = 0;
    unsigned bits = 0;
    for (const char letter : text) {
        if (const std::size_t digit = digits.find(letter); digit != digits.npos) {
            waiting = waiting << 6U | static_cast<std::uint32_t>(digit);
            bits += 6;
        } else if (skipped.find(letter) == skipped.npos) {
            throw Error("the layer's data is not base64");
        }

        if (bits >= 8) {
            bits -= 8;
            bytes.push_back(static_cast<std::uint8_t>(waiting >> bits));
        }
    }
    return bytes;
}

/// Empty if the data is damaged or holds more than `size` bytes.
Bytes inflated(Bytes packed, std::size_t size) {
    constexpr int zlib_or_gzip = MAX_WBITS + 32;

    Bytes bytes(size);
    z_stream stream{};
    stream.next_in = packed.data();
    stream.avail_in = static_cast<uInt>(packed.size());
    stream.next_out = bytes.data();
    stream.avail_out = static_cast<uInt>(size);

    const bool whole =
        inflateInit2(&stream, zlib_or_gzip) == Z_OK && inflate(&stream, Z_FINISH) == Z_STREAM_END;
    bytes.resize(whole ? stream.total_out : 0);
    inflateEnd(&stream);
    return bytes;
}

Bytes from_zstandard(const Bytes& packed, std::size_t size) {
    Bytes bytes(size);
    const std::size_t written = ZSTD_decompress(bytes.data(), size, packed.data(), packed.size());
    bytes.resize(ZSTD_isError(written) != 0 ? 0 : written);
    return bytes;
}

} // namespace

std::vector<std::uint32_t> decode_cells(std::string_view base64, std::string_view compression,
                                        std::size_t count) {
    Bytes bytes = from_base64(base64);
    if (compression == "zlib" || compression == "gzip") {
        bytes = inflated(std::move(bytes), count * 4);
    } else if (compression == "zstd") {
        bytes = from_zstandard(bytes, count * 4);
    } else if (!compression.empty()) {
        throw Error("the layer's compression must be zlib, gzip, zstd or none");
    }

    if (bytes.size() != count * 4) {
        throw Error(fmt::format("the layer's data is damaged, or is not {} cells", count));
    }

    std::vector<std::uint32_t> cells(count);
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        cells[i / 4] |= std::uint32_t{bytes[i]} << (i % 4 * 8);
    }
    return cells;
}

} // namespace troupe::drawing
