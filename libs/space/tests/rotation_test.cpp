#include "dice.hpp"

#include <troupe/space/rotation.hpp>

#include <glm/gtc/quaternion.hpp>
#include <gtest/gtest.h>

#include <cmath>
#include <limits>
#include <numbers>

namespace rotation_test {

using namespace troupe;
using troupe::testing::Dice;

constexpr float half_turn = std::numbers::pi_v<float>;

void expect_same_rotation(glm::quat actual, glm::quat expected) {
    const glm::quat aligned = glm::dot(actual, expected) < 0 ? -actual : actual;
    EXPECT_LT(glm::length(aligned - expected), 1e-6F);
}

TEST(Rotation, SineAndCosineAreAccurateAtEverySizeOfAngle) {
    Dice dice(1);

    for (const float reach : {0.001F, 1.0F, 10.0F, 6400.0F, 1e6F}) {
        for (int sample = 0; sample < 5000; ++sample) {
            const float angle = dice.between(-reach, reach);
            ASSERT_NEAR(sine_cosine(angle).sine, std::sin(double{angle}), 2e-7) << angle;
            ASSERT_NEAR(sine_cosine(angle).cosine, std::cos(double{angle}), 2e-7) << angle;
        }
    }
}

TEST(Rotation, NoTurnIsExact) {
    EXPECT_EQ(sine_cosine(0).sine, 0);
    EXPECT_EQ(sine_cosine(0).cosine, 1);
    EXPECT_EQ(from_euler({0, 0, 0}), glm::quat(1, 0, 0, 0));
    EXPECT_EQ(to_euler({1, 0, 0, 0}), glm::vec3(0));
}

TEST(Rotation, AHugeAngleStillGivesAPointOnTheCircle) {
    for (const float angle : {1e9F, -3e20F, std::numeric_limits<float>::max()}) {
        const auto [sine, cosine] = sine_cosine(angle);
        EXPECT_NEAR(sine * sine + cosine * cosine, 1, 1e-6) << angle;
    }
}

TEST(Rotation, ArcTangentAgreesWithTheCLibraryAllRoundTheCircle) {
    Dice dice(2);
    for (int sample = 0; sample < 5000; ++sample) {
        const glm::vec3 point = dice.in_cube(100);
        ASSERT_FLOAT_EQ(arc_tangent(point.y, point.x), std::atan2(point.y, point.x));
    }

    EXPECT_EQ(arc_tangent(0, 0), 0);
    EXPECT_EQ(arc_tangent(0, -1), half_turn);
    EXPECT_EQ(arc_tangent(-1, 0), -half_turn / 2);
}

TEST(Rotation, EulerAnglesTurnAboutFixedXThenYThenZ) {
    const glm::quat about_x = glm::angleAxis(0.3F, glm::vec3(1, 0, 0));
    const glm::quat about_y = glm::angleAxis(-1.1F, glm::vec3(0, 1, 0));
    const glm::quat about_z = glm::angleAxis(2.5F, glm::vec3(0, 0, 1));

    expect_same_rotation(from_euler({0.3F, -1.1F, 2.5F}), about_z * about_y * about_x);
}

TEST(Rotation, EulerAnglesComeBackAsTheyWentInIfOnlyOneIsLarge) {
    Dice dice(3);
    for (int sample = 0; sample < 2000; ++sample) {
        glm::vec3 angles = dice.in_cube(1.4F);
        angles[sample % 3] += std::copysign(sample % 2 == 0 ? 1.74F : 0.0F, angles[sample % 3]);
        ASSERT_LT(glm::distance(to_euler(from_euler(angles)), angles), 3e-6F);
    }
}

TEST(Rotation, AnyEulerAnglesComeBackAsTheSameRotation) {
    Dice dice(4);
    for (int sample = 0; sample < 2000; ++sample) {
        const glm::quat rotation = from_euler(dice.in_cube(7));
        expect_same_rotation(from_euler(to_euler(rotation)), rotation);
    }
}

TEST(Rotation, AddingToAnAngleThatWasReadBackGoesAllTheWayRound) {
    for (int axis = 0; axis < 3; ++axis) {
        glm::vec3 angles(0.2F);
        for (int step = 0; step < 50; ++step) {
            angles[axis] += half_turn / 25;
            angles = to_euler(from_euler(angles));
        }
        EXPECT_LT(glm::distance(angles, glm::vec3(0.2F)), 1e-3F) << axis;
    }
}

TEST(Rotation, ATurnAboutOneAxisComesBackWithExactZerosOnTheOthers) {
    for (const float angle : {0.7F, 2.5F, -2.5F}) {
        for (int axis = 0; axis < 3; ++axis) {
            glm::vec3 angles(0);
            angles[axis] = angle;

            glm::vec3 back = to_euler(from_euler(angles));
            EXPECT_FLOAT_EQ(back[axis], angle);
            back[axis] = 0;
            EXPECT_EQ(back, glm::vec3(0));
        }
    }
}

TEST(Rotation, EulerAnglesKeepTheRotationAtAndNearAQuarterTurnAboutY) {
    for (const float side : {-1.0F, 1.0F}) {
        for (const float short_by : {0.0F, 1e-6F, 1e-4F, 1e-2F}) {
            const glm::quat rotation = from_euler({0.4F, side * (half_turn / 2 - short_by), -1.3F});
            expect_same_rotation(from_euler(to_euler(rotation)), rotation);
        }
        EXPECT_EQ(to_euler(from_euler({0.4F, side * half_turn / 2, -1.3F})).z, 0);
    }
}

} // namespace rotation_test
