#pragma once

#include <string_view>

namespace troupe::remote {

struct PageFile {
    std::string_view path;
    std::string_view content_type;
    std::string_view bytes;
};

/// A file of the editor's page, by the path of its URL; null if there is none. The page is compiled
/// in, so a game needs no files beside it, and no request ever names one on disk.
[[nodiscard]] const PageFile* find_page_file(std::string_view path);

} // namespace troupe::remote
