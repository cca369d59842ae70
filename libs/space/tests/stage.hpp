#pragma once

#include "dice.hpp"

#include <troupe/space.hpp>

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <gmock/gmock.h>

#include <algorithm>
#include <ostream>
#include <vector>

namespace troupe {

inline void PrintTo(const WorldPose& pose, std::ostream* out) { // NOLINT(*-identifier-naming)
    for (const glm::vec3 column : {pose.x_axis, pose.y_axis, pose.z_axis, pose.position}) {
        *out << '(' << column.x << ", " << column.y << ", " << column.z << ')';
    }
}

} // namespace troupe

namespace troupe::testing {

inline Transform3D at(float x, float y = 0, float z = 0) {
    return {.position = {x, y, z}};
}

inline auto fails_with(const char* words) {
    return ::testing::ThrowsMessage<Error>(::testing::HasSubstr(words));
}

inline glm::dmat4 plain_local_matrix(const World& world, Entity entity) {
    const glm::dmat4 one(1);

    if (const auto* solid = world.try_get<Transform3D>(entity)) {
        return glm::translate(one, glm::dvec3(solid->position)) *
               glm::mat4_cast(glm::normalize(glm::dquat(solid->rotation))) *
               glm::scale(one, glm::dvec3(solid->scale));
    }
    if (const auto* flat = world.try_get<Transform2D>(entity)) {
        return glm::translate(one, glm::dvec3(flat->position, 0)) *
               glm::rotate(one, double{flat->rotation}, glm::dvec3(0, 0, 1)) *
               glm::scale(one, glm::dvec3(flat->scale, 1));
    }
    const auto& tiled = world.get<IsoTransform>(entity);
    return glm::translate(one, glm::dvec3(tiled.tile, tiled.height));
}

/// The product of the chain by GLM, in double precision.
inline glm::dmat4 plain_matrix(const World& world, Entity entity) {
    const TransformDomain domain = domain_of(world, entity);
    glm::dmat4 product(1);

    for (; domain != TransformDomain::none && domain_of(world, entity) == domain;
         entity = world.parent(entity)) {
        product = plain_local_matrix(world, entity) * product;
    }
    return product;
}

/// The largest difference of a column, beside the largest column.
inline double difference(const WorldPose& pose, const glm::dmat4& wanted) {
    const glm::dmat4 matrix(pose.matrix());
    double error = 0;
    double size = 0;

    for (int column = 0; column < 4; ++column) {
        const double apart = glm::distance(matrix[column], wanted[column]);
        error = std::isnan(apart) ? 1e9 : std::max(error, apart);
        size = std::max(size, glm::length(wanted[column]));
    }
    return error / size;
}

inline double difference(const WorldPose& pose, const WorldPose& wanted) {
    return difference(pose, glm::dmat4(wanted.matrix()));
}

/// A world with the layer installed.
class Stage : public ::testing::Test {
protected:
    Stage() { install_space(world); }

    [[nodiscard]] std::vector<Entity> everyone() {
        std::vector<Entity> all = world.query(Filter().include_disabled()).entities();
        std::ranges::sort(all, {}, &Entity::index);
        return all;
    }

    [[nodiscard]] std::vector<WorldPose> poses_of(const std::vector<Entity>& entities) const {
        std::vector<WorldPose> poses;
        poses.reserve(entities.size());
        for (const Entity entity : entities) {
            poses.push_back(world_pose(world, entity));
        }
        return poses;
    }

    ThreadPool threads{3};
    World world;
    Dice dice{2024};
};

} // namespace troupe::testing
