#include "project_files.hpp"

#include "encoding.hpp"

#include <host/build_cache.hpp>

#include <algorithm>
#include <unordered_map>

namespace troupe::managed {

namespace {

constexpr std::uintmax_t max_file_bytes = std::uintmax_t{16} << 20U;

/// A scene with no project may lie in a folder of any size.
constexpr std::size_t max_entries_searched = 500'000;

bool is_written_by_tools(const std::string& name, int depth) {
    return name == "node_modules" || name == "obj" || name == "bin" ||
           (depth == 0 && (name == "sdk" || name == "build"));
}

struct Offer {
    const std::string* path;
    const Declaration* declaration;
};

using Offers = std::vector<Offer>;

/// Higher for a file that shares more of its folders with `path`, and highest for that file.
std::ptrdiff_t nearness(const std::string& path, const std::string& other) {
    const auto end = std::ranges::mismatch(path, other).in1;
    const auto folders = std::count(path.begin(), end, '/');
    const bool same_folder = std::ranges::count(other, '/') == folders;
    return 4 * folders + (path == other ? 2 : 0) + (same_folder ? 1 : 0);
}

/// Of the files that declare the very same type, only the nearest is meant.
bool is_meant(const Offer& offer, const Offers& rivals, const std::string& user) {
    const auto is_whole_type = [](const Offer& each) {
        return each.declaration->kind == Declaration::Kind::type;
    };
    return !is_whole_type(offer) || std::ranges::none_of(rivals, [&](const Offer& rival) {
        return is_whole_type(rival) && rival.declaration->space == offer.declaration->space &&
               nearness(user, *rival.path) > nearness(user, *offer.path);
    });
}

PathSet reachable(const std::map<std::string, PathSet>& links, const std::string& start) {
    PathSet reached{start};
    for (std::vector<std::string> waiting{start}; !waiting.empty();) {
        const PathSet& linked = links.at(waiting.back());
        waiting.pop_back();
        for (const std::string& next : linked) {
            if (reached.insert(next).second) {
                waiting.push_back(next);
            }
        }
    }
    return reached;
}

} // namespace

void ProjectFiles::add_saved(const std::filesystem::path& root, std::string_view extension) {
    namespace fs = std::filesystem;

    std::error_code error;
    const std::string inside = (canonical(root, error) / "").string();
    fs::recursive_directory_iterator entry(root, fs::directory_options::skip_permission_denied,
                                           error);

    for (std::size_t searched = 0; !error && entry != end(entry) && searched < max_entries_searched;
         entry.increment(error), ++searched) {
        const std::string name = entry->path().filename().string();
        if (name.starts_with('.') || is_written_by_tools(name, entry.depth())) {
            entry.disable_recursion_pending();
            continue;
        }

        try {
            if (name.ends_with(extension) && entry->is_regular_file() &&
                entry->file_size() <= max_file_bytes &&
                canonical(entry->path()).string().starts_with(inside)) {
                add(entry->path().lexically_relative(root).generic_string(),
                    decoded_text(host::read_file(entry->path())));
            }
        } catch (const std::runtime_error&) {
            // Whatever needs it will fail to compile, and say what is missing.
            continue;
        }
    }
}

void ProjectFiles::add(const std::string& path, std::string text) {
    Outline outline = outline_of(text, syntax_);
    const std::uint32_t garbled_line = first_garbled_line(text);
    files_[path] = {std::move(text), std::move(outline), garbled_line};
    ties_.clear();
}

const ProjectFiles::File* ProjectFiles::find(const std::string& path) const {
    const auto found = files_.find(path);
    return found != files_.end() ? &found->second : nullptr;
}

PathSet ProjectFiles::needed_by(const std::string& path) {
    link();
    return reachable(needs_, path);
}

PathSet ProjectFiles::tied_to(const std::string& path) {
    link();
    return reachable(ties_, path);
}

void ProjectFiles::link() {
    if (!ties_.empty()) {
        return;
    }

    std::unordered_map<std::string_view, Offers> offers;
    std::map<std::string, PathSet> spaces;
    PathSet needed_by_all;
    for (const auto& [path, file] : files_) {
        for (const Declaration& declaration : file.outline.declarations) {
            offers[declaration.name].push_back({&path, &declaration});
            spaces[declaration.space + "."].insert(path);
        }
        if (file.outline.affects_all) {
            needed_by_all.insert(path);
        }
    }

    for (const auto& [path, file] : files_) {
        PathSet& needs = needs_[path] = needed_by_all;
        needs.insert(path);

        for (const std::string& word : file.outline.mentions) {
            const auto found = offers.find(word);
            for (const Offer& offer : found != offers.end() ? found->second : Offers()) {
                if (is_meant(offer, found->second, path)) {
                    needs.insert(*offer.path);
                }
            }
        }

        // An import that is not used must still find something there.
        for (const std::string& name : file.outline.imports) {
            const auto space = spaces.lower_bound(name + ".");
            if (space != spaces.end() && space->first.starts_with(name + ".") &&
                std::ranges::none_of(space->second,
                                     [&](const auto& each) { return needs.contains(each); })) {
                needs.insert(*space->second.begin());
            }
        }

        for (const std::string& other : needs) {
            ties_[path].insert(other);
            ties_[other].insert(path);
        }
    }
}

} // namespace troupe::managed
