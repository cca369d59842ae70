#include "drawing/assets/assets.hpp"

#include "drawing/assets/asset_files.hpp"
#include "drawing/assets/font.hpp"
#include "drawing/assets/model.hpp"
#include "drawing/assets/tile_map.hpp"

#include <troupe/scene/loading.hpp>
#include <troupe/scene/outbox.hpp>

#include <map>
#include <unordered_map>

namespace troupe::drawing {

struct Manifest {
    std::filesystem::path file;
    TextureFilter filter = TextureFilter::sharp;
};

using Manifests = std::map<std::string, Manifest, std::less<>>;

namespace {

/// By id. Their faults are for `Project::check_listings` to report.
Manifests read_manifests(const Project& project) {
    namespace fs = std::filesystem;

    Manifests manifests;
    std::error_code failure;
    for (fs::recursive_directory_iterator entry(project.root() / "assets", failure);
         !failure && entry != fs::end(entry); entry.increment(failure)) {
        const std::string path = entry->path().lexically_relative(project.root()).generic_string();
        if (!path.ends_with(".asset.json") || !project.resolve_path(path)) {
            continue;
        }

        Diagnostics ignored;
        if (const auto document = JsonDocument::read(entry->path(), ignored)) {
            const std::string_view filter = document->root()["settings"]["filter"].string();
            manifests.emplace(document->root()["id"].string(),
                              Manifest{entry->path(), filter == "nearest"  ? TextureFilter::nearest
                                                      : filter == "linear" ? TextureFilter::linear
                                                                           : TextureFilter::sharp});
        }
    }
    return manifests;
}

} // namespace

class Assets::Shelves {
public:
    explicit Shelves(World& world) : world_(world), project_(project_of(world)) {}

    /// `load(files, file, filter)` makes a `T` or throws. A file may be asked for as two kinds.
    template <typename T, typename Load>
    const T* get(const std::string& uri, Load load) {
        auto& shelf = std::get<Shelf<T>>(shelves_);
        if (const auto found = shelf.find(uri); found != shelf.end()) {
            return found->second.asset.get();
        }

        Entry<T> entry{AssetFiles(project_)};
        std::filesystem::path file;
        try {
            const TextureFilter filter = filter_of(uri, entry.files);
            file = entry.files.find(uri);
            entry.asset = load(entry.files, file, filter);
        } catch (const AssetError& error) {
            entry.files.complain(error);
        } catch (const std::exception& error) {
            entry.files.complain(AssetError::in(file, error.what()));
        }

        for (const AssetError& error : entry.files.complaints()) {
            warn(uri, error);
        }
        return shelf.emplace(uri, std::move(entry)).first->second.asset.get();
    }

    bool mark_changed() {
        // A project lists its manifests once, so only a new one sees those that have arrived.
        const Project now(project_.root());
        bool any = false;
        each_shelf([&](auto& shelf) {
            for (auto& [uri, entry] : shelf) {
                entry.changed = entry.files.changed(now);
                any = any || entry.changed;
            }
        });
        return any;
    }

    void forget_changed() {
        project_ = Project(project_.root());
        manifests_.reset();
        each_shelf([](auto& shelf) {
            std::erase_if(shelf, [](const auto& item) { return item.second.changed; });
        });
    }

private:
    template <typename T>
    struct Entry {
        AssetFiles files;
        std::unique_ptr<T> asset = {};
        bool changed = false;
    };

    template <typename T>
    using Shelf = std::unordered_map<std::string, Entry<T>>;

    void each_shelf(auto visit) {
        std::apply([&](auto&... shelf) { (visit(shelf), ...); }, shelves_);
    }

    TextureFilter filter_of(const std::string& uri, AssetFiles& files) {
        if (!manifests_) {
            manifests_ = read_manifests(project_);
        }

        const auto found = manifests_->find(uri);
        if (found == manifests_->end()) {
            return TextureFilter::sharp;
        }
        files.watch(found->second.file);
        return found->second.filter;
    }

    void warn(const std::string& uri, const AssetError& error) {
        // With no file to point at, the message is the project's own, which names the URI.
        const std::string prefix =
            error.location.file.empty() ? "" : "cannot draw " + json_quoted(uri) + ": ";
        outbox(world_).warnings.add(
            {Severity::warning, error.location, prefix + error.what(), error.hint});
    }

    World& world_;
    Project project_;
    std::optional<Manifests> manifests_;
    std::tuple<Shelf<Texture>, Shelf<TileMap>, Shelf<Model>, Shelf<Font>> shelves_;
};

Assets::Assets(World& world) : shelves_(std::make_unique<Shelves>(world)) {}

Assets::~Assets() = default;

const Texture* Assets::texture(const std::string& uri) {
    return shelves_->get<Texture>(uri, [](AssetFiles& files, auto& file, TextureFilter filter) {
        auto loaded = std::make_unique<Texture>(files.read_texture(file));
        loaded->filter = filter;
        return loaded;
    });
}

const TileMap* Assets::tile_map(const std::string& uri) {
    return shelves_->get<TileMap>(uri, [](AssetFiles& files, auto& file, TextureFilter filter) {
        return std::make_unique<TileMap>(read_tile_map(files, file, filter));
    });
}

const Model* Assets::model(const std::string& uri) {
    return shelves_->get<Model>(uri, [](AssetFiles& files, auto& file, TextureFilter) {
        return std::make_unique<Model>(read_model(files, file));
    });
}

const Font* Assets::font(const std::string& uri) {
    return shelves_->get<Font>(uri, [](AssetFiles& files, auto& file, TextureFilter) {
        return Font::from_bytes(files.read(file, max_font_bytes));
    });
}

bool Assets::look_for_changes() {
    any_changed_ = shelves_->mark_changed();
    return any_changed_;
}

void Assets::forget_changed() {
    if (std::exchange(any_changed_, false)) {
        shelves_->forget_changed();
        ++era_;
    }
}

} // namespace troupe::drawing
