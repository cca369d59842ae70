#pragma once

// What a file of workloads, or a peer's file, needs. Each defines one `Registration`:
//
//     const Registration registration([](Suite& suite) {
//         suite.add({.name = "spawn", .summary = "...", .target = faster_than(peers, 2.5)});
//         suite.enter<TroupeSpawn>("spawn", troupe_itself);
//     });

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace troupe::bench {

/// One contestant's go at one workload. It is constructed from the number of entities, and then
/// prepared and run exactly as often as its rivals.
class Trial {
public:
    Trial() = default;
    Trial(const Trial&) = delete;
    Trial& operator=(const Trial&) = delete;
    virtual ~Trial() = default;

    /// Called before each run, off the clock.
    virtual void prepare() {}

    virtual void run() = 0;

    /// Sums up the result of the runs. Rivals must agree to a part in a million. A baseline that
    /// does another job has none.
    virtual std::optional<double> checksum() = 0;
};

inline constexpr const char* troupe_itself = "Troupe";

/// As a target's rival: whichever of the other libraries is the fastest.
inline constexpr const char* peers = "fastest peer";

struct Target {
    std::string rival;
    double time_share; ///< The most that Troupe's time may be, as a multiple of the rival's.
};

inline Target faster_than(std::string rival, double times) {
    return {std::move(rival), 1 / times};
}

inline Target within(double times, std::string rival) {
    return {std::move(rival), times};
}

enum class Unit : std::uint8_t { nanoseconds_an_entity, microseconds_a_run };

struct Workload {
    std::string name;
    std::string summary;
    Target target;
    Unit unit = Unit::nanoseconds_an_entity;
    std::vector<std::size_t> sizes = {10'000, 1'000'000};
};

struct Contestant {
    std::string name;
    std::function<std::unique_ptr<Trial>(std::size_t)> start;
};

struct Suite {
    std::map<std::string, Workload> workloads;
    std::multimap<std::string, Contestant> contestants; ///< By workload.
    std::map<std::string, std::string> peer_versions;

    void add(const Workload& workload) { workloads.emplace(workload.name, workload); }

    /// Enters `SomeTrial(size, arguments...)`. The workload may be added later, by another file.
    template <class SomeTrial, class... Arguments>
    void enter(const std::string& workload, const std::string& contestant, Arguments... arguments) {
        const auto start = [=](std::size_t size) -> std::unique_ptr<Trial> {
            return std::make_unique<SomeTrial>(size, arguments...);
        };
        contestants.emplace(workload, Contestant{contestant, start});
    }
};

Suite& registered_suite();

struct Registration {
    explicit Registration(void (*add_to)(Suite&)) { add_to(registered_suite()); }
};

} // namespace troupe::bench
