#pragma once

// The data and the arithmetic that contestants share, so that they differ only in their storage.

#include <troupe/space/transform.hpp>

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace troupe::bench {

/// The same numbers with every standard library.
class Dice {
public:
    std::uint32_t below(std::size_t limit) {
        state_ = state_ * 6364136223846793005U + 1442695040888963407U;
        return static_cast<std::uint32_t>((state_ >> 32) * limit >> 32);
    }

    float between(float low, float high) {
        return low + (high - low) * static_cast<float>(below(1 << 24)) / (1 << 24);
    }

    glm::vec3 in_cube(float low, float high) {
        return {between(low, high), between(low, high), between(low, high)};
    }

private:
    std::uint64_t state_ = 1;
};

template <class Item>
std::vector<Item> shuffled(std::vector<Item> items) {
    Dice dice;
    for (std::size_t left = items.size(); left > 1; --left) {
        std::swap(items[left - 1], items[dice.below(left)]);
    }
    return items;
}

struct Position {
    float x, y, z;
};

struct Velocity {
    float x, y, z;
};

inline Position position_of(std::size_t entity) {
    return {static_cast<float>(entity % 1024), 2, 3};
}

inline constexpr Velocity cruising{1, 2, 4};
inline constexpr float time_step = 1.0F / 64;

inline void advance(Position& position, const Velocity& velocity) {
    position.x += velocity.x * time_step;
    position.y += velocity.y * time_step;
    position.z += velocity.z * time_step;
}

inline double weigh(const Position& position, const Velocity& velocity) {
    return double{position.x} + position.y + position.z + velocity.x + velocity.y + velocity.z;
}

/// Depends on the order, so that a look-up which finds another entity's value shows.
inline std::uint32_t fold(std::uint32_t sum, const Position& position) {
    return sum * 3 + static_cast<std::uint32_t>(position.x);
}

inline constexpr std::size_t large_tree = 1365;
inline constexpr std::size_t small_tree = 4;

/// Trees in which a node has four children, numbered a tree at a time and a level at a time.
inline std::optional<std::size_t> parent_of(std::size_t node, std::size_t tree_size) {
    const std::size_t within_tree = node % tree_size;
    if (within_tree == 0) {
        return std::nullopt;
    }
    return node - within_tree + (within_tree - 1) / 4;
}

inline Transform3D random_transform(Dice& dice) {
    const glm::quat rotation = glm::normalize(glm::quat(0.5F, dice.in_cube(-1, 1)));
    return {dice.in_cube(-2, 2), rotation, dice.in_cube(0.9F, 1.1F)};
}

inline void nudge(Transform3D& transform) {
    transform.position.x += 1.0F / 64;
}

inline double weigh(glm::vec3 position) {
    return double{std::abs(position.x)} + std::abs(position.y) + std::abs(position.z);
}

/// A world matrix as a game would write it by hand, in rows that the compiler can vectorise.
struct alignas(16) Matrix {
    std::array<std::array<float, 4>, 3> rows;

    [[nodiscard]] glm::vec3 position() const { return {rows[0][3], rows[1][3], rows[2][3]}; }
};

inline Matrix matrix_of(const Transform3D& transform) {
    const auto& [position, rotation, scale] = transform;
    const float x = rotation.x;
    const float y = rotation.y;
    const float z = rotation.z;
    const float w = rotation.w;

    return {{{{(1 - 2 * (y * y + z * z)) * scale.x, 2 * (x * y - w * z) * scale.y,
               2 * (x * z + w * y) * scale.z, position.x},
              {2 * (x * y + w * z) * scale.x, (1 - 2 * (x * x + z * z)) * scale.y,
               2 * (y * z - w * x) * scale.z, position.y},
              {2 * (x * z - w * y) * scale.x, 2 * (y * z + w * x) * scale.y,
               (1 - 2 * (x * x + y * y)) * scale.z, position.z}}}};
}

inline Matrix operator*(const Matrix& parent, const Matrix& local) {
    constexpr std::array<float, 4> last_row{0, 0, 0, 1};
    Matrix product;

    for (std::size_t row = 0; row < 3; ++row) {
        const std::array<float, 4>& from = parent.rows[row];
        for (std::size_t column = 0; column < 4; ++column) {
            product.rows[row][column] =
                from[0] * local.rows[0][column] + from[1] * local.rows[1][column] +
                from[2] * local.rows[2][column] + from[3] * last_row[column];
        }
    }
    return product;
}

} // namespace troupe::bench
