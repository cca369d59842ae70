#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace troupe::remote {

struct PageFile {
    std::string content_type;
    std::string bytes;
};

/// By the path of their URLs.
using Page = std::map<std::string, PageFile>;

/// Reads the editor's page whole, so that no request ever names a file. If `folder` is empty it
/// looks in the usual places, and if there is no page it gives one that says so.
[[nodiscard]] Page read_page(const std::filesystem::path& folder);

} // namespace troupe::remote
