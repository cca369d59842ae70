#include "http/page.hpp"

#include <cstdlib>
#include <fstream>
#include <iterator>

namespace troupe::remote {

namespace {

namespace fs = std::filesystem;

fs::path find_page(const fs::path& chosen) {
    if (!chosen.empty()) {
        return chosen;
    }
    if (const char* variable = std::getenv("TROUPE_EDITOR_PATH")) {
        return variable;
    }

    std::error_code ignored;
    fs::path beside =
        fs::read_symlink("/proc/self/exe", ignored).parent_path() / TROUPE_PAGE_FROM_PROGRAM;
    return exists(beside, ignored) ? beside : TROUPE_PAGE_INSTALLED;
}

/// Empty for a file that is no part of a page. With a charset after it, httplib does not compress a
/// script, which would take longer than sending it.
std::string content_type_of(const fs::path& file) {
    static const std::map<std::string, std::string> types{
        {".html", "text/html; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},
        {".js", "application/javascript; charset=utf-8"},
        {".svg", "image/svg+xml"}};

    const auto found = types.find(file.extension().string());
    return found != types.end() ? found->second : "";
}

} // namespace

Page read_page(const fs::path& folder) {
    const fs::path root = find_page(folder);
    Page page{
        {"/index.html",
         {"text/plain; charset=utf-8",
          "The editor's page is not in " + root.string() +
              ".\nInstall nodejs and npm and build Troupe again, or set TROUPE_EDITOR_PATH.\n"}}};

    std::error_code error;
    for (fs::recursive_directory_iterator entry(root, error);
         !error && entry != fs::recursive_directory_iterator(); entry.increment(error)) {
        if (std::string type = content_type_of(entry->path()); !type.empty()) {
            std::ifstream stream(entry->path(), std::ios::binary);
            page["/" + entry->path().lexically_relative(root).generic_string()] = {
                std::move(type), {std::istreambuf_iterator<char>(stream), {}}};
        }
    }

    page["/"] = page["/index.html"];
    return page;
}

} // namespace troupe::remote
