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

/// The peers' world matrix, with each row in a vector register as in a game's maths library. Plain
/// floats, left to the compiler, take twice as long.
struct Matrix {
    using Row = float __attribute__((vector_size(16)));

    Row x, y, z;

    [[nodiscard]] glm::vec3 position() const { return {x[3], y[3], z[3]}; }
};

[[gnu::always_inline]] inline Matrix matrix_of(const Transform3D& transform) {
    using Row = Matrix::Row;

    const glm::vec3& at = transform.position;
    const float x = transform.rotation.x;
    const float y = transform.rotation.y;
    const float z = transform.rotation.z;
    const float w = transform.rotation.w;
    const Row scale{transform.scale.x, transform.scale.y, transform.scale.z, 1};

    return {Row{1 - 2 * (y * y + z * z), 2 * (x * y - w * z), 2 * (x * z + w * y), at.x} * scale,
            Row{2 * (x * y + w * z), 1 - 2 * (x * x + z * z), 2 * (y * z - w * x), at.y} * scale,
            Row{2 * (x * z - w * y), 2 * (y * z + w * x), 1 - 2 * (x * x + y * y), at.z} * scale};
}

[[gnu::always_inline]] inline Matrix::Row operator*(Matrix::Row row, const Matrix& matrix) {
    return row[0] * matrix.x + row[1] * matrix.y + row[2] * matrix.z +
           row * Matrix::Row{0, 0, 0, 1};
}

[[gnu::always_inline]] inline Matrix operator*(const Matrix& parent, const Matrix& local) {
    return {parent.x * local, parent.y * local, parent.z * local};
}

} // namespace troupe::bench
