#include "drawing/assets/model.hpp"

#include <troupe/scene/drawing_components.hpp>

#include <algorithm>
#include <numbers>

namespace troupe::drawing {
namespace {

constexpr std::uint32_t steps_around = 32;

/// Adds a sheet of `columns` by `rows` squares. `vertex_at(uv)` gives their corners, with U leading
/// right and V down as seen from the front.
void add_sheet(ModelPart& part, std::uint32_t columns, std::uint32_t rows, auto vertex_at) {
    const auto first = static_cast<std::uint32_t>(part.vertices.size());
    for (std::uint32_t row = 0; row <= rows; ++row) {
        for (std::uint32_t column = 0; column <= columns; ++column) {
            part.vertices.push_back(vertex_at(glm::vec2(column, row) / glm::vec2(columns, rows)));

            if (row < rows && column < columns) {
                const std::uint32_t here = first + row * (columns + 1) + column;
                const std::uint32_t below = here + columns + 1;
                part.indices.insert(part.indices.end(),
                                    {here, below, here + 1, here + 1, below, below + 1});
            }
        }
    }
}

void add_face(ModelPart& part, glm::vec3 normal, float distance) {
    const glm::vec3 down = normal.y == 0 ? glm::vec3(0, -1, 0) : glm::vec3(0, 0, normal.y);
    const glm::vec3 right = glm::cross(normal, down);
    add_sheet(part, 1, 1, [&](glm::vec2 uv) {
        return Vertex{normal * distance + right * (uv.x - 0.5F) + down * (uv.y - 0.5F), normal, uv};
    });
}

/// Level, and a fraction of a turn round from the back. Half a turn faces +Z.
glm::vec3 outwards(float turns) {
    const float angle = turns * 2 * std::numbers::pi_v<float>;
    return {-std::sin(angle), 0, -std::cos(angle)};
}

void add_sphere(ModelPart& part) {
    add_sheet(part, steps_around, steps_around / 2, [](glm::vec2 uv) {
        const float angle = uv.y * std::numbers::pi_v<float>;
        const glm::vec3 normal =
            outwards(uv.x) * std::sin(angle) + glm::vec3(0, std::cos(angle), 0);
        return Vertex{normal / 2.0F, normal, uv};
    });
}

void add_cylinder(ModelPart& part) {
    add_sheet(part, steps_around, 1, [](glm::vec2 uv) {
        return Vertex{outwards(uv.x) / 2.0F + glm::vec3(0, 0.5F - uv.y, 0), outwards(uv.x), uv};
    });

    for (const float end : {1.0F, -1.0F}) {
        add_sheet(part, steps_around, 1, [&](glm::vec2 uv) {
            const glm::vec3 across = outwards(uv.x) * (end > 0 ? uv.y : 1 - uv.y) / 2.0F;
            const glm::vec3 normal(0, end, 0);
            return Vertex{across + normal / 2.0F, normal, glm::vec2(across.x, across.z) + 0.5F};
        });
    }
}

} // namespace

Model shape_model(MeshShape shape) {
    Model model;
    ModelPart& part = model.parts.emplace_back();

    if (shape == MeshShape::sphere) {
        add_sphere(part);
    } else if (shape == MeshShape::cylinder) {
        add_cylinder(part);
    } else if (shape == MeshShape::plane) {
        add_face(part, {0, 1, 0}, 0);
        part.two_sided = true;
    } else {
        for (const glm::vec3 axis : {glm::vec3(1, 0, 0), glm::vec3(0, 1, 0), glm::vec3(0, 0, 1)}) {
            add_face(part, axis, 0.5F);
            add_face(part, -axis, 0.5F);
        }
    }

    for (const Vertex& vertex : part.vertices) {
        model.bounds.add(vertex.position);
    }
    return model;
}

Model ground_grid_model() {
    constexpr int reach = 60;
    constexpr int segment = 10;

    Model model;
    ModelPart& part = model.parts.emplace_back();
    part.lines = true;

    for (int line = -reach; line <= reach; ++line) {
        const auto add = [&](int x, int z) {
            const glm::vec3 position(x, 0, z);
            const float near = std::max(1 - glm::length(position) / reach, 0.0F);
            const float alpha = near * (line % 10 == 0 ? 0.5F : 0.2F * near);
            part.indices.push_back(static_cast<std::uint32_t>(part.vertices.size()));
            part.vertices.push_back({position, {}, {}, to_rgba({0.6F, 0.6F, 0.6F, alpha})});
        };

        for (int along = -reach; along < reach; along += segment) {
            add(line, along);
            add(line, along + segment);
            add(along, line);
            add(along + segment, line);
        }
    }
    return model;
}

} // namespace troupe::drawing
