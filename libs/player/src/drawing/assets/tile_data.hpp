#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace troupe::drawing {

/// The cells of a layer that Tiled wrote as base64, under a `compression` of "", "zlib", "gzip" or
/// "zstd". Throws unless there are exactly `count`, and never makes room for more.
std::vector<std::uint32_t> decode_cells(std::string_view base64, std::string_view compression,
                                        std::size_t count);

} // namespace troupe::drawing
