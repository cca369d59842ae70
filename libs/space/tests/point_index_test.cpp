#include "dice.hpp"
#include "point_index.hpp"

#include <gtest/gtest.h>

namespace point_index_test {

using namespace troupe::detail;
using troupe::testing::Dice;

/// An index beside a plain list of the same points.
class Points : public ::testing::Test {
protected:
    void place(std::size_t point, glm::vec3 position) {
        plain.resize(std::max(plain.size(), point + 1), PointIndex::nowhere);
        plain[point] = position;
        index.grow(plain.size());
        index.move(static_cast<std::uint32_t>(point), position);
    }

    void scatter(std::size_t count) {
        for (std::size_t point = 0; point < count; ++point) {
            place(point, dice.in_cube(100));
        }
    }

    void search(const Ball& ball) {
        index.adapt();
        index.find(ball, found);
    }

    void expect_right_answer(glm::vec3 center, float reach) {
        const Ball ball{center, reach};
        std::vector<std::uint32_t> expected;
        for (std::uint32_t point = 0; point < plain.size(); ++point) {
            if (ball.contains(plain[point])) {
                expected.push_back(point);
            }
        }

        search(ball);
        EXPECT_EQ(found, expected);
    }

    void query_until_there_is_a_grid(float reach) {
        for (int query = 0; query < 500 && !index.has_grid(); ++query) {
            search({dice.in_cube(100), reach});
        }
        ASSERT_TRUE(index.has_grid());
    }

    Dice dice{11};
    PointIndex index;
    std::vector<glm::vec3> plain;
    std::vector<std::uint32_t> found;
};

TEST_F(Points, AFewQueriesAreNotWorthAGrid) {
    scatter(5000);
    for (int query = 0; query < 10; ++query) {
        expect_right_answer(dice.in_cube(100), 10);
    }
    EXPECT_FALSE(index.has_grid());
}

TEST_F(Points, NorAreAFewInEachFrameAmongPointsThatAllMove) {
    scatter(5000);
    for (int frame = 0; frame < 200; ++frame) {
        index.expect_moves(5000);
        search({dice.in_cube(100), 1});
        ASSERT_FALSE(index.has_grid());
    }
}

TEST_F(Points, TheGridAnswersBallsOfEverySize) {
    scatter(5000);
    query_until_there_is_a_grid(10);

    for (const float reach : {0.0F, 1.0F, 10.0F, 25.0F, 500.0F, 3e38F}) {
        for (int query = 0; query < 20; ++query) {
            expect_right_answer(plain[dice.below(plain.size())], reach);
        }
    }
}

TEST_F(Points, PointsThatMoveOrArriveAfterTheGridAreFoundWhereTheyAreNow) {
    scatter(5000);
    query_until_there_is_a_grid(10);

    for (int round = 0; round < 100; ++round) {
        const std::size_t point = dice.below(plain.size());
        const glm::vec3 was = plain[point];
        place(point, dice.in_cube(100));
        place(plain.size(), was + 1.0F);

        expect_right_answer(was, 10);
        expect_right_answer(plain[point], 10);
        ASSERT_TRUE(index.has_grid());
    }
}

TEST_F(Points, TheGridIsDroppedWhenManyPointsMoveAndKeptWhenTheyOnlySeemTo) {
    scatter(5000);
    query_until_there_is_a_grid(10);

    for (std::size_t point = 0; point < plain.size(); ++point) {
        place(point, plain[point]);
    }
    EXPECT_TRUE(index.has_grid());

    scatter(5000);
    EXPECT_FALSE(index.has_grid());
    expect_right_answer({0, 0, 0}, 20);
}

TEST_F(Points, OnlyAGridThatRepaidItsPriceIsReplacedAtOnce) {
    scatter(5000);
    query_until_there_is_a_grid(10);
    for (int query = 0; query < 100; ++query) {
        search({dice.in_cube(100), 10});
    }

    for (const bool repaid : {true, false}) {
        scatter(5000);
        expect_right_answer({0, 0, 0}, 10);
        EXPECT_EQ(index.has_grid(), repaid);
    }
}

TEST_F(Points, OutliersPilesAndGapsDoNotUpsetTheGrid) {
    scatter(5000);
    place(0, glm::vec3(3e38F));
    place(1, glm::vec3(-std::numeric_limits<float>::infinity()));
    place(2, {0, std::numeric_limits<float>::quiet_NaN(), 0});
    for (std::size_t point = 6000; point < 6100; ++point) {
        place(point, {7, 7, 7});
    }
    query_until_there_is_a_grid(0);

    expect_right_answer(glm::vec3(3e38F), 0);
    EXPECT_EQ(found.size(), 1U);
    expect_right_answer({7, 7, 7}, 0);
    EXPECT_EQ(found.size(), 100U);
    expect_right_answer({0, 0, 0}, 30);
}

} // namespace point_index_test
