#pragma once

#include "rpc/methods.hpp"

#include <troupe/ecs/fwd.hpp>

#include <memory>

namespace troupe::remote {

/// Where a server's views are drawn. Nothing of OpenGL is touched until one is.
struct Canvas;
[[nodiscard]] std::shared_ptr<Canvas> make_canvas();

/// The player's picture of one world, which must outlive it. In a build with no player, and on a
/// machine with no driver, whatever needs a picture throws, saying what to install.
class View {
public:
    View(World& world, std::shared_ptr<Canvas> canvas);
    View(const View&) = delete;
    View& operator=(const View&) = delete;
    ~View();

    /// Both take `drawing_parameters`. The first gives a line of JSON about the frame, and then its
    /// pixels as RGBA from the top left.
    [[nodiscard]] std::string raw_frame(const Arguments& arguments);
    [[nodiscard]] std::string png(const Arguments& arguments);

    // These answer the `view.` methods of their names, about the last frame.
    [[nodiscard]] Value pick(const Arguments& arguments);
    [[nodiscard]] Value point(const Arguments& arguments);

    /// Whether any had changed.
    bool reload_assets();

private:
    class Parts;
    std::unique_ptr<Parts> parts_;
};

[[nodiscard]] std::vector<Parameter> drawing_parameters();

using CurrentView = std::function<View&()>;
void add_view_methods(Methods& methods, const CurrentView& view);

} // namespace troupe::remote
