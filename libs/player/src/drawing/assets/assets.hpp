#pragma once

#include "drawing/assets/texture.hpp"

#include <troupe/ecs/fwd.hpp>

#include <cstdint>
#include <memory>
#include <string>

namespace troupe::drawing {

class Font;
struct Model;
struct TileMap;

/// Every asset that has been asked for, by URI. Each is loaded on first use. One that cannot be
/// loaded is null, and leaves one warning in the world's outbox.
class Assets {
public:
    explicit Assets(World& world);
    ~Assets();

    const Texture* texture(const std::string& uri);
    const TileMap* tile_map(const std::string& uri);
    const Model* model(const std::string& uri);
    const Font* font(const std::string& uri);

    const Texture& placeholder() const { return placeholder_; }

    /// Marks those whose files have changed, and returns whether there are any.
    bool look_for_changes();

    /// Forgets the marked ones. If there were any, `era` goes up, and whoever holds on to an asset
    /// must ask for it again.
    void forget_changed();
    std::uint64_t era() const { return era_; }

private:
    class Shelves;

    std::unique_ptr<Shelves> shelves_;
    Texture placeholder_ = placeholder_texture();
    bool any_changed_ = false;
    std::uint64_t era_ = 0;
};

} // namespace troupe::drawing
