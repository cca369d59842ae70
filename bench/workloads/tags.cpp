// A search by tag should cost its matches, whatever the size of the world around them.

#if __has_include(<troupe/scene/tags.hpp>)

#include "harness/suite.hpp"

#include <troupe/scene/identity.hpp>
#include <troupe/scene/loading.hpp>
#include <troupe/scene/tags.hpp>

#include <fmt/core.h>

namespace troupe::bench::tags {

constexpr std::size_t matches = 100;
constexpr std::size_t small_world = 10'000;
constexpr const char* baseline = "among 10,000";

/// Every entity has an id and a common tag. The rare one is spread evenly through them.
class Search : public Trial {
public:
    explicit Search(std::size_t size) {
        install_scene(world_);

        for (std::size_t number = 0; number < size; ++number) {
            const bool rare = number % (size / matches) == 0;
            const std::size_t scattered = number / (size / matches) * 37 % matches;
            const Entity entity = world_.spawn(StableId{rare ? fmt::format("rare{:03}", scattered)
                                                             : fmt::format("crowd{}", number)});

            add_tag(world_, entity, "common");
            if (rare) {
                add_tag(world_, entity, "rare");
            }
        }
    }

    void run() override { found_ = find_by_tag(world_, "rare"); }

    /// Weighted by place, so that it covers the order too.
    std::optional<double> checksum() override {
        double sum = 0;
        for (std::size_t place = 0; place < found_.size(); ++place) {
            sum +=
                static_cast<double>(place) * std::stod(stable_id(world_, found_[place]).substr(4));
        }
        return sum;
    }

private:
    World world_;
    std::vector<Entity> found_;
};

class SearchSmallWorld final : public Search {
public:
    explicit SearchSmallWorld(std::size_t) : Search(small_world) {}
};

const Registration registration([](Suite& suite) {
    suite.add({.name = "tags",
               .summary = "Find 100 tagged entities, in id order",
               .target = within(2, baseline),
               .unit = Unit::microseconds_a_run});
    suite.enter<Search>("tags", troupe_itself);
    suite.enter<SearchSmallWorld>("tags", baseline);
});

} // namespace troupe::bench::tags

#endif
