#include <troupe/ecs/error.hpp>
#include <troupe/scene/diagnostics.hpp>
#include <troupe/scene/files.hpp>

#include <fmt/core.h>
#include <platform/files.hpp>

namespace troupe {

void write_file_atomically(const std::filesystem::path& file, std::string_view bytes) {
    if (const std::error_code error = platform::replace_file(file, bytes)) {
        throw Error(fmt::format("cannot write {}: {}", display_name(file), error.message()));
    }
}

} // namespace troupe
