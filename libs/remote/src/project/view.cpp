#include "project/view.hpp"

#include "world/entities.hpp"

#if TROUPE_REMOTE_DRAWS

#include <troupe/player/offscreen.hpp>
#include <troupe/player/renderer.hpp>
#include <troupe/scene/component_data.hpp>

namespace troupe::remote {

struct Canvas {
    std::optional<Offscreen> offscreen;
};

namespace {

constexpr std::size_t max_frame_side = 4096;

glm::vec2 pixel_in(const Arguments& arguments) {
    const std::vector<float> pixel = arguments.numbers("pixel", 2, 2);
    return {pixel[0], pixel[1]};
}

Guides guides_in(const Arguments& arguments) {
    Guides guides;
    for (const Value& name : arguments["guides"].as_array()) {
        bool* chosen = name == Value("grid")        ? &guides.grid
                       : name == Value("colliders") ? &guides.colliders
                       : name == Value("markers")   ? &guides.markers
                                                    : nullptr;
        if (chosen == nullptr) {
            throw InvalidArguments("the guides are grid, colliders and markers, not " +
                                   to_json(name));
        }
        *chosen = true;
    }
    return guides;
}

DrawOptions options_in(const World& world, const Arguments& arguments) {
    DrawOptions options{.width = static_cast<int>(arguments.count("width", 1, max_frame_side)),
                        .height = static_cast<int>(arguments.count("height", 1, max_frame_side)),
                        .guides = guides_in(arguments)};
    if (const Entity selected = find_named(world, arguments["selected"])) {
        options.guides.selection = {selected};
    }

    if (!arguments["view_2d"].is_null()) {
        const std::vector<float> view = arguments.numbers("view_2d", 3, 3);
        if (view[2] <= 0) {
            throw InvalidArguments("the last number of \"view_2d\" must be above 0");
        }
        options.view_2d = View2D{.center = {view[0], view[1]}, .half_height = view[2]};
    }

    if (!arguments["view_3d"].is_null()) {
        const std::vector<float> view = arguments.numbers("view_3d", 6, 6);
        options.view_3d =
            View3D{.eye = {view[0], view[1], view[2]}, .target = {view[3], view[4], view[5]}};
    }
    return options;
}

} // namespace

class View::Parts {
public:
    Parts(World& drawn, std::shared_ptr<Canvas> canvas)
        : world(drawn), canvas_(std::move(canvas)) {}
    Parts(const Parts&) = delete;
    Parts& operator=(const Parts&) = delete;

    // Failing to make a context current that was so a moment ago has no remedy.
    // NOLINTNEXTLINE(bugprone-exception-escape)
    ~Parts() {
        if (renderer) {
            canvas_->offscreen->make_current();
        }
    }

    Image draw(const DrawOptions& options) {
        std::optional<Offscreen>& offscreen = canvas_->offscreen;
        if (!offscreen) {
            offscreen.emplace(options.width, options.height);
        } else if (offscreen->width() != options.width || offscreen->height() != options.height) {
            offscreen->resize(options.width, options.height);
        }

        offscreen->make_current();
        if (!renderer) {
            renderer.emplace(world);
        }
        renderer->draw(options);
        return offscreen->read();
    }

    [[nodiscard]] const Renderer& last_frame() const {
        if (!renderer) {
            throw Error("nothing has been drawn yet");
        }
        return *renderer;
    }

    World& world;
    std::optional<Renderer> renderer;

private:
    std::shared_ptr<Canvas> canvas_;
};

std::string View::raw_frame(const Arguments& arguments) {
    const DrawOptions options = options_in(parts_->world, arguments);
    const Image image = parts_->draw(options);
    const Renderer& renderer = parts_->last_frame();

    const View2D flat = renderer.view_2d();
    Value about =
        Value::Object{{"width", image.width},
                      {"height", image.height},
                      {"view_2d", Value::Array{flat.center.x, flat.center.y, flat.half_height}}};
    if (const std::optional<View3D> deep = renderer.view_3d()) {
        about["view_3d"] = Value::Array{deep->eye.x,    deep->eye.y,    deep->eye.z,
                                        deep->target.x, deep->target.y, deep->target.z};
    }
    for (const Entity selected : options.guides.selection) {
        if (const std::optional<glm::vec2> pixel = renderer.pixel_of(selected)) {
            about["selected_at"] = Value::Array{pixel->x, pixel->y};
        }
    }

    return (to_json(about) + '\n')
        .append(reinterpret_cast<const char*>(image.pixels.data()),
                image.pixels.size() * sizeof(Image::Pixel));
}

std::string View::png(const Arguments& arguments) {
    return parts_->draw(options_in(parts_->world, arguments)).png();
}

Value View::pick(const Arguments& arguments) {
    return id_of(parts_->world, parts_->last_frame().pick(pixel_in(arguments)));
}

Value View::point(const Arguments& arguments) {
    std::optional<glm::vec3> normal;
    if (!arguments["normal"].is_null()) {
        const std::vector<float> given = arguments.numbers("normal", 3, 3);
        normal = glm::vec3(given[0], given[1], given[2]);
    }

    const std::optional<glm::vec3> point = parts_->last_frame().point_at(
        pixel_in(arguments), entity_named(parts_->world, arguments["entity"]), normal);
    return point ? Value::Array{point->x, point->y, point->z} : Value();
}

bool View::reload_assets() {
    return parts_->renderer && parts_->renderer->reload_changed_assets();
}

#else

namespace troupe::remote {

struct Canvas {};

class View::Parts {
public:
    Parts(World&, const std::shared_ptr<Canvas>&) {}

    [[noreturn]] static void refuse() {
        throw Error("this build of Troupe cannot draw; install the player's packages, which "
                    "docs/building.md lists, and build it again");
    }
};

std::string View::raw_frame(const Arguments&) {
    Parts::refuse();
}

std::string View::png(const Arguments&) {
    Parts::refuse();
}

Value View::pick(const Arguments&) {
    Parts::refuse();
}

Value View::point(const Arguments&) {
    Parts::refuse();
}

bool View::reload_assets() {
    return false;
}

#endif

std::shared_ptr<Canvas> make_canvas() {
    return std::make_shared<Canvas>();
}

View::View(World& world, std::shared_ptr<Canvas> canvas)
    : parts_(std::make_unique<Parts>(world, std::move(canvas))) {}

View::~View() = default;

} // namespace troupe::remote
