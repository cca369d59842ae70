#include "display.hpp"

#ifdef TROUPE_HAS_PLAYER

#include <troupe/player/offscreen.hpp>
#include <troupe/player/player.hpp>
#include <troupe/player/renderer.hpp>

namespace troupe::cli {
namespace {

static_assert(FrameSize::most == Image::max_size);

class PlayerDisplay final : public Display {
public:
    PlayerDisplay(World& world, const PlayerOptions& options) : player_(world, options) {}

    bool poll() override { return player_.poll(); }
    std::span<const ControlChange> changes() const override { return player_.changes(); }
    double frame_seconds() const override { return player_.frame_seconds(); }
    void present() override { player_.present(); }
    bool reload_changed_assets() override { return player_.reload_changed_assets(); }

    std::string screenshot(std::optional<FrameSize> size) override {
        return (size ? player_.screenshot(size->width, size->height) : player_.screenshot()).png();
    }

private:
    Player player_;
};

} // namespace

std::unique_ptr<Display> open_display(World& world, FrameSize size, bool report_input,
                                      std::string& obstacle) {
    try {
        return std::make_unique<PlayerDisplay>(world, PlayerOptions{.width = size.width,
                                                                    .height = size.height,
                                                                    .report_input = report_input});
    } catch (const NoDisplayError& error) {
        obstacle = error.what();
        return nullptr;
    }
}

void require_screenshots() {
    const Offscreen trial(1, 1);
}

std::string screenshot_without_display(World& world, FrameSize size) {
    Offscreen offscreen(size.width, size.height, true);
    Renderer(world).draw({.width = size.width, .height = size.height});
    return offscreen.read().png();
}

} // namespace troupe::cli

#else

namespace troupe::cli {

constexpr const char* player_is_missing =
    "this troupe was built without its player (Debian: install libsdl2-dev, libsdl2-mixer-dev, "
    "libepoxy-dev, libstb-dev, libtinygltf-dev and zlib1g-dev, and build it again)";

std::unique_ptr<Display> open_display(World&, FrameSize, bool, std::string& obstacle) {
    obstacle = player_is_missing;
    return nullptr;
}

void require_screenshots() {
    throw Error(std::string("cannot take a screenshot: ") + player_is_missing);
}

std::string screenshot_without_display(World&, FrameSize) {
    require_screenshots();
    return {};
}

} // namespace troupe::cli

#endif
