#include "http/page.hpp"

#include <algorithm>

namespace troupe::remote {

namespace {

using std::string_view_literals::operator""sv;

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Woverlength-strings"

constexpr PageFile page_files[] = {
#ifdef TROUPE_EDITOR_PAGE
#include "editor_page.inc"
#else
    {"/index.html", "text/plain; charset=utf-8",
     "This build of Troupe has no page for the editor. To add it, install nodejs and npm, run "
     "`npm ci` in apps/editor, and build again.\n"sv},
#endif
};

#pragma GCC diagnostic pop

} // namespace

const PageFile* find_page_file(std::string_view path) {
    const PageFile* found =
        std::ranges::find(page_files, path == "/" ? "/index.html" : path, &PageFile::path);
    return found != std::end(page_files) ? found : nullptr;
}

} // namespace troupe::remote
