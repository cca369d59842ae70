// How a world meets the outside: controls go into its `Input` before a step, and after the step
// its components are read to draw and to play sounds. Nothing else passes between the two.

#include "framebuffer.hpp"
#include "window/devices.hpp"
#include "window/frame_timing.hpp"
#include "window/window.hpp"

#include <troupe/player/interpolation.hpp>
#include <troupe/player/mixer.hpp>
#include <troupe/player/player.hpp>
#include <troupe/player/renderer.hpp>
#include <troupe/scene/drawing.hpp>
#include <troupe/scene/loading.hpp>

#include <fmt/core.h>

#include <chrono>
#include <cmath>
#include <thread>

namespace troupe {
namespace {

using RealSeconds = std::chrono::duration<double>;

double real_time() {
    return RealSeconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

std::string window_title(const World& world, const PlayerOptions& options) {
    const Project& project = project_of(world);
    for (const std::string& title :
         {options.title, project.settings().name, project.opened_file().filename().string()}) {
        if (!title.empty()) {
            return title;
        }
    }
    return project.root().filename().string();
}

/// On an isometric grid, the tile. In 3D, the x and z at which the ground is seen; empty in the
/// sky.
std::optional<glm::vec2> world_point_under(glm::vec2 pointer, glm::vec2 window_size, World& world,
                                           const Renderer& renderer) {
    const std::optional<View3D> view = renderer.view_3d();
    if (!view) {
        const glm::vec2 point = renderer.view_2d().to_world(pointer, window_size);
        return world.query<const IsoGrid>().empty()
                   ? point
                   : glm::vec2(IsoProjection::of_world(world).to_tiles(point, 0));
    }

    const ViewRay ray = view->ray(pointer, window_size);
    if (ray.origin.y * ray.direction.y >= 0) {
        return std::nullopt;
    }
    const glm::vec3 point = ray.origin - ray.direction * (ray.origin.y / ray.direction.y);
    return glm::vec2(point.x, point.z);
}

} // namespace

struct Player::State {
    State(World& played, const PlayerOptions& options)
        : world(played),
          window(window_title(played, options), {options.width, options.height}),
          mixer(played),
          renderer(played),
          report_input(options.report_input),
          shows_overlay(options.overlay) {}

    State(const State&) = delete;
    State& operator=(const State&) = delete;

    /// The renderer frees what it has in whichever context is current.
    ~State() { window.make_current(); }

    void handle(const SDL_Event& event) {
        devices.handle(event);
        closed |= event.type == SDL_QUIT;

        if (event.type == SDL_KEYDOWN && event.key.repeat == 0) {
            shows_overlay ^= event.key.keysym.scancode == SDL_SCANCODE_F3;
            if (event.key.keysym.scancode == SDL_SCANCODE_F11) {
                window.toggle_fullscreen();
            }
        }
    }

    /// What the pointer is over goes in as a control like any other, so that a replay needs
    /// neither the window's size nor the frame that was on the screen.
    void report_places() {
        const glm::vec2 size = window.size();
        devices.report(controls::screen_size, {size.x, size.y});

        if (const std::optional<InputVector> pointer = devices.pointer(); pointer && drawn) {
            const auto point =
                world_point_under({(*pointer)[0], (*pointer)[1]}, size, world, renderer);
            if (point && std::isfinite(point->x) && std::isfinite(point->y)) {
                devices.report(controls::mouse_world_position, {point->x, point->y});
            }
        }
    }

    [[nodiscard]] std::vector<std::string> overlay() const {
        if (!shows_overlay || !drawn || meter.length() == 0) {
            return {};
        }
        return {fmt::format("frame: {:.1f} ms, {:.0f} a second", meter.length() * 1000,
                            1 / meter.length()),
                fmt::format("busy: {:.2f} ms", meter.busy() * 1000),
                fmt::format("entities: {}", world.size()),
                fmt::format("draw calls: {}", drawn->draw_calls)};
    }

    World& world;
    detail::Window window;
    Mixer mixer;
    detail::Devices devices;
    Renderer renderer;
    Subscription on_restore;

    bool report_input;
    bool shows_overlay;
    bool closed = false;
    std::vector<ControlChange> changes;
    std::optional<DrawStatistics> drawn;

    detail::FrameLengths lengths;
    detail::FrameLimiter limiter;
    detail::FrameMeter meter;
    double frame_start = real_time();
    double frame_seconds = 0;
};

Player::Player(World& world, const PlayerOptions& options)
    : state_(std::make_unique<State>(world, options)) {
    install_interpolation(world);
    if (options.fullscreen) {
        state_->window.toggle_fullscreen();
    }

    // A checkpoint brings back the keys that were held when it was taken.
    state_->on_restore = world.on_restore([this] { state_->devices.repeat(); });
}

Player::~Player() = default;

bool Player::poll() {
    State& state = *state_;
    state.frame_start = real_time();
    state.frame_seconds =
        state.lengths.begin_frame(state.frame_start, state.window.refresh_seconds());

    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        state.handle(event);
    }
    state.report_places();

    state.changes = state.devices.end_frame();
    if (!state.report_input) {
        state.changes.clear();
    }
    for (const auto& [control, value] : state.changes) {
        state.world.resource<Input>().set_control(control, value);
    }
    return !state.closed;
}

std::span<const ControlChange> Player::changes() const {
    return state_->changes;
}

double Player::frame_seconds() const {
    return state_->frame_seconds;
}

void Player::present() {
    State& state = *state_;
    state.mixer.update(state.frame_seconds);

    const bool visible = state.window.visible();
    if (visible) {
        const glm::ivec2 size = state.window.pixels();
        state.window.make_current();
        state.drawn =
            state.renderer.draw({.width = size.x, .height = size.y, .overlay = state.overlay()});
    }
    const double busy = real_time() - state.frame_start;

    if (visible) {
        state.window.swap();
    }
    std::this_thread::sleep_for(
        RealSeconds(state.limiter.end_frame(real_time(), state.window.refresh_seconds())));
    state.meter.add(real_time() - state.frame_start, busy);
}

Image Player::screenshot() {
    const glm::ivec2 size = state_->window.pixels();
    return screenshot(size.x, size.y);
}

Image Player::screenshot(int width, int height) {
    state_->window.make_current();
    reset_interpolation(state_->world);

    // Not the window's own framebuffer, which is undefined wherever something covers it.
    const detail::Framebuffer picture(width, height, true);
    state_->renderer.draw({.width = width, .height = height});
    return picture.read();
}

bool Player::reload_changed_assets() {
    state_->window.make_current();
    return state_->renderer.reload_changed_assets();
}

} // namespace troupe
