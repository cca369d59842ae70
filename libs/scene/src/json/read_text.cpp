#include "json/text_encoding.hpp"

#include <troupe/ecs/error.hpp>
#include <troupe/scene/files.hpp>

#include <fstream>

namespace troupe {

std::string read_text(const std::filesystem::path& file, std::size_t max_bytes) {
    std::error_code fault;
    const std::uintmax_t size = std::filesystem::file_size(file, fault);
    if (fault) {
        throw Error("cannot read the file: " + fault.message());
    }
    if (size > max_bytes) {
        throw Error("the file is larger than the limit of " + std::to_string(max_bytes) + " bytes");
    }

    std::string bytes(size, '\0');
    std::ifstream stream(file, std::ios::binary);
    if (!stream.read(bytes.data(), static_cast<std::streamsize>(size))) {
        throw Error("cannot read the file");
    }

    if (const auto problem = detail::decode(bytes, detail::detect_format(bytes))) {
        throw Error(*problem);
    }
    return bytes;
}

} // namespace troupe
