#include "studio.hpp"

#include <troupe/scene/identity.hpp>
#include <troupe/scene/loading.hpp>
#include <troupe/scene/outbox.hpp>

#include <epoxy/gl.h>
#include <glm/ext/vector_int2.hpp>

namespace studio {
namespace {

using troupe::Image;

constexpr std::array<std::pair<char, Image::Pixel>, 7> palette{{{'R', {255, 0, 0, 255}},
                                                                {'G', {0, 255, 0, 255}},
                                                                {'B', {0, 0, 255, 255}},
                                                                {'Y', {255, 255, 0, 255}},
                                                                {'W', {255, 255, 255, 255}},
                                                                {'M', {255, 0, 255, 255}},
                                                                {'.', {0, 0, 0, 255}}}};

char letter_of(Image::Pixel pixel) {
    for (const auto& [letter, color] : palette) {
        const auto near = [&](int part) { return std::abs(pixel[part] - color[part]) <= 45; };
        if (near(0) && near(1) && near(2)) {
            return letter;
        }
    }
    return '?';
}

} // namespace

std::string png_of(const Rows& rows) {
    Image picture{static_cast<int>(rows[0].size()), static_cast<int>(rows.size()), {}};
    for (const std::string& row : rows) {
        for (const char letter : row) {
            const auto found =
                std::ranges::find(palette, letter, &std::pair<char, Image::Pixel>::first);
            picture.pixels.push_back(found != palette.end() ? found->second : Image::Pixel{});
        }
    }
    return picture.png();
}

Studio::Studio() {
    troupe::Diagnostics diagnostics;
    troupe::install_scene(world, troupe::Project(folder.path()), diagnostics);
    renderer.emplace(world);
}

void Studio::load(const std::string& entities) {
    const std::string name = "scene" + std::to_string(++scenes_) + ".scene.json";
    folder.write(name, R"({"entities": [)" + entities + "]}");

    troupe::Diagnostics diagnostics;
    for (const std::string& loaded : troupe::loaded_scenes(world)) {
        troupe::unload_scene(world, loaded);
    }
    troupe::load_scene_file(world, folder.path() / name, diagnostics);
    diagnostics.throw_if_errors();
}

void Studio::show(const std::string& entities) {
    load(R"({"id": "camera", "components": {"Transform2D": {},
             "Camera2D": {"orthographic_size": 4, "clear_color": [0, 0, 0, 1]}}},)" +
         entities);
}

Entity Studio::entity(std::string_view id) const {
    return troupe::resolve_entity(world, id);
}

void Studio::draw() {
    statistics = renderer->draw(options);
    EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
    image = screen.read();
}

Rows Studio::sample(glm::vec2 top_left, glm::vec2 size, int columns, int rows) {
    draw();

    Rows letters(rows);
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            const glm::vec2 step =
                size * (glm::vec2(column, row) + 0.5F) / glm::vec2(columns, rows);
            const glm::ivec2 pixel = (top_left * glm::vec2(1, -1) + step + 4.0F) * 10.0F;
            letters[row] += letter_of(image.at(pixel.x, pixel.y));
        }
    }
    return letters;
}

std::array<int, 4> Studio::lit_box() const {
    std::array<int, 4> box{image.width, image.height, 0, 0};
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            if (letter_of(image.at(x, y)) != '.') {
                box = {std::min(box[0], x), std::min(box[1], y), std::max(box[2], x + 1), y + 1};
            }
        }
    }
    return box;
}

int Studio::count(char color) const {
    return static_cast<int>(std::ranges::count(image.pixels, color, letter_of));
}

int Studio::brightness(int x, int y) const {
    const Image::Pixel pixel = image.at(x, y);
    return std::max({pixel[0], pixel[1], pixel[2]});
}

std::vector<std::string> Studio::warnings() {
    std::vector<std::string> lines;
    for (const troupe::Diagnostic& found :
         std::exchange(troupe::outbox(world).warnings, {}).sorted()) {
        lines.push_back(std::filesystem::path(found.location.file).filename().string() + ':' +
                        std::to_string(found.location.line) + ": " + found.message);
    }
    return lines;
}

} // namespace studio
