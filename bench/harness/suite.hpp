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

    /// What a run's time is divided by, if the unit is `nanoseconds_an_operation`.
    virtual std::size_t operations() const { return 1; }

    /// What the last run measured, in the workload's unit, if that is not the time that it took.
    virtual std::optional<double> reading() const { return std::nullopt; }
};

inline constexpr const char* troupe_itself = "Troupe";
inline constexpr const char* plain_arrays = "arrays";

/// As a target's rival: whichever of the other libraries is the fastest.
inline constexpr const char* peers = "fastest peer";

struct Target {
    std::string rival; ///< Empty if the limit is a plain amount.
    /// The most that Troupe's figure may be, as a multiple of the rival's.
    std::optional<double> limit;
};

inline Target faster_than(std::string rival, double times) {
    return {std::move(rival), 1 / times};
}

inline Target within(double times, std::string rival) {
    return {std::move(rival), times};
}

inline Target at_most(double amount) {
    return {"", amount};
}

/// For a figure that is shown, and has no limit to meet.
inline Target beside(std::string rival) {
    return {std::move(rival), std::nullopt};
}

enum class Unit : std::uint8_t {
    nanoseconds_an_entity,
    nanoseconds_an_operation,
    microseconds_a_run,
    milliseconds_a_run,
    bytes_an_entity,
};

enum class Sampling : std::uint8_t {
    /// The median of as many turns as there is time for.
    turns,
    /// The median of at most three runs, for what is slow and steady.
    few,
    /// The worst of hundreds of Troupe's runs, beside their median and their 99th percentile.
    frames,
};

/// As a target's rival, under `Sampling::frames`.
inline constexpr const char* median_frame = "median frame";

struct Workload {
    std::string name;
    std::string summary; ///< A few words that stand alone, as in the chart.
    Target target;
    Unit unit = Unit::nanoseconds_an_entity;
    std::vector<std::size_t> sizes = {10'000, 1'000'000};
    /// Replaces `target` from 100,000 entities up.
    std::optional<Target> large_target = {};
    Sampling sampling = Sampling::turns;
    /// Whether a run uses several threads, so that only the wall clock can time it.
    bool threaded = false;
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
    void enter(const std::string& workload, const std::string& contestant,
               const Arguments&... arguments) {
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
