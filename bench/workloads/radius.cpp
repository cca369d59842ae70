// Searches of radius 30 among points in a cube of side 1,000. When the points move, both
// contestants propagate on the clock, because that is where Troupe keeps up its index.

#include "harness/suite.hpp"
#include "workloads/material.hpp"

#include <troupe/space.hpp>

#include <glm/common.hpp>

namespace troupe::bench::radius {

constexpr const char* baseline = "scalar scan";
constexpr float reach = 30;

struct Frame {
    std::size_t queries;
    bool moving;
};

/// In whole units, so that a distance near the radius is exact however it is summed.
glm::vec3 random_point(Dice& dice) {
    return glm::floor(dice.in_cube(0, 1000));
}

class Points : public Trial {
public:
    Points(std::size_t size, Frame frame)
        : world({.max_entities = static_cast<std::uint32_t>(size)}), frame_(frame) {
        install_space(world);
        world.spawn_each<Transform3D>(size, [&](std::size_t, Transform3D& transform) {
            transform.position = random_point(dice_);
        });
    }

    void prepare() override {
        if (frame_.moving) {
            world.query<Transform3D>().each(nudge);
        }
    }

    void run() final {
        propagate(world);

        for (std::size_t query = 0; query < frame_.queries; ++query) {
            search(random_point(dice_));
            for (const Entity entity : found) {
                sum_ = sum_ * 3 + entity.index();
            }
        }
    }

    std::optional<double> checksum() final { return sum_; }

protected:
    virtual void search(glm::vec3 center) = 0;

    World world;
    std::vector<Entity> found;

private:
    Frame frame_;
    Dice dice_;
    std::uint32_t sum_ = 0;
};

class Indexed final : public Points {
public:
    /// The index is built once searches have been seen to need it.
    Indexed(std::size_t size, Frame frame) : Points(size, frame) {
        Dice dice;
        for (int query = 0; query < 100; ++query) {
            search(random_point(dice));
        }
    }

private:
    void search(glm::vec3 center) override { find_in_radius(world, center, reach, found); }
};

/// It is given its array of positions for nothing.
class Scan final : public Points {
public:
    using Points::Points;

    void prepare() override {
        Points::prepare();

        positions_.clear();
        world.query<const Transform3D>().each(
            [&](const Transform3D& transform) { positions_.push_back(transform.position); });
    }

private:
    void search(glm::vec3 center) override {
        found.clear();

        std::uint32_t index = 0;
        for (const glm::vec3& position : positions_) {
            const glm::vec3 offset = position - center;
            if (offset.x * offset.x + offset.y * offset.y + offset.z * offset.z <= reach * reach) {
                found.push_back(world.entity_at(index));
            }
            ++index;
        }
    }

    std::vector<glm::vec3> positions_;
};

const Registration registration([](Suite& suite) {
    const auto add = [&](const char* name, const char* summary, Frame frame, double times) {
        suite.add({.name = name,
                   .summary = summary,
                   .target = faster_than(baseline, times),
                   .unit = Unit::microseconds_a_run,
                   .sizes = {1'000'000}});
        suite.enter<Indexed>(name, troupe_itself, frame);
        suite.enter<Scan>(name, baseline, frame);
    };

    add("radius-still", "10 searches by radius, among points at rest", {10, false}, 100);
    add("radius-moving-once", "Every point moves, then 1 search", {1, true}, 1);
    add("radius-moving-often", "Every point moves, then 1,000 searches", {1000, true}, 10);
});

} // namespace troupe::bench::radius
