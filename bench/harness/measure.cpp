#include "harness/measure.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <ctime>
#include <fstream>
#include <stdexcept>
#include <thread>

namespace troupe::bench {
namespace {

std::string processor_name() {
    std::ifstream facts("/proc/cpuinfo");
    for (std::string line; std::getline(facts, line);) {
        if (line.starts_with("model name")) {
            return line.substr(line.find(": ") + 2);
        }
    }
    return "unknown processor";
}

std::string compiler_name() {
#if defined(__clang__)
    return fmt::format("clang {}.{}", __clang_major__, __clang_minor__);
#elif defined(__GNUC__)
    return fmt::format("g++ {}.{}", __GNUC__, __GNUC_MINOR__);
#else
    return "unknown compiler";
#endif
}

std::int64_t nanoseconds_on(clockid_t clock) {
    timespec now{};
    clock_gettime(clock, &now);
    return std::int64_t{now.tv_sec} * 1'000'000'000 + now.tv_nsec;
}

/// The wall clock is cheap enough to read around a short run. The processor's clock, read around
/// that, is the lesser only if the run had to wait for another program.
double nanoseconds_to_run(Trial& trial, bool threaded) {
    const std::int64_t busy_before = nanoseconds_on(CLOCK_PROCESS_CPUTIME_ID);
    const std::int64_t wall_before = nanoseconds_on(CLOCK_MONOTONIC);
    trial.run();
    const std::int64_t wall = nanoseconds_on(CLOCK_MONOTONIC) - wall_before;
    const std::int64_t busy = nanoseconds_on(CLOCK_PROCESS_CPUTIME_ID) - busy_before;

    return static_cast<double>(threaded ? wall : std::min(wall, busy));
}

struct Scale {
    const char* name;
    std::size_t nanoseconds;
};

Scale scale_of(Unit unit, std::size_t size, const Trial& trial) {
    switch (unit) {
    case Unit::nanoseconds_an_entity:
        return {"ns/entity", size};
    case Unit::nanoseconds_an_operation:
        return {"ns/operation", trial.operations()};
    case Unit::microseconds_a_run:
        return {"µs", 1000};
    case Unit::milliseconds_a_run:
        return {"ms", 1'000'000};
    case Unit::bytes_an_entity:
        break;
    }
    return {"bytes/entity", 1};
}

struct Runner {
    std::string name;
    std::unique_ptr<Trial> trial;
    Scale scale;
    bool threaded;
    std::vector<double> figures = {};

    void take_turn(std::size_t unmeasured, std::size_t measured) {
        for (std::size_t run = 0; run < unmeasured + measured; ++run) {
            trial->prepare();
            const double time =
                nanoseconds_to_run(*trial, threaded) / static_cast<double>(scale.nanoseconds);

            if (run >= unmeasured) {
                figures.push_back(trial->reading().value_or(time));
            }
        }
    }

    double percentile(std::size_t percent) {
        std::ranges::sort(figures);
        return figures[std::min(figures.size() * percent / 100, figures.size() - 1)];
    }
};

/// Troupe comes first.
std::vector<Runner> line_up(const Suite& suite, const Workload& workload, std::size_t size,
                            bool alone) {
    std::vector<Runner> runners;
    for (auto [at, end] = suite.contestants.equal_range(workload.name); at != end; ++at) {
        if (!alone || at->second.name == troupe_itself) {
            std::unique_ptr<Trial> trial = at->second.start(size);
            const Scale scale = scale_of(workload.unit, size, *trial);
            runners.push_back({at->second.name, std::move(trial), scale, workload.threaded});
        }
    }

    std::ranges::sort(runners, {}, [](const Runner& runner) {
        return std::pair(runner.name != troupe_itself, runner.name);
    });
    if (runners.empty() || runners.front().name != troupe_itself) {
        throw std::logic_error("Troupe is not entered in the workload " + workload.name);
    }
    return runners;
}

void take_turns(std::vector<Runner>& runners, Sampling sampling, std::size_t size, int rounds) {
    // A turn's first run only refills the caches after the last contestant.
    std::size_t unmeasured = 1;
    std::size_t measured = std::clamp<std::size_t>(100'000 / size, 1, 10);

    if (sampling != Sampling::turns) {
        unmeasured = 0;
        measured = sampling == Sampling::frames ? 100 : 1;
        rounds = sampling == Sampling::frames ? rounds : std::min(rounds, 3);
    }

    for (int round = 0; round < rounds; ++round) {
        for (std::size_t turn = 0; turn < runners.size(); ++turn) {
            runners[(turn + round) % runners.size()].take_turn(unmeasured, measured);
        }
    }
}

bool agrees(const Score& ours, const Score& other) {
    return !other.checksum || (ours.checksum && std::abs(*other.checksum - *ours.checksum) <=
                                                    1e-6 * std::abs(*ours.checksum));
}

} // namespace

Suite& registered_suite() {
    static Suite suite;
    return suite;
}

Setting setting_of(const Suite& suite) {
    return {fmt::format("{}, {} threads, {}", processor_name(), std::thread::hardware_concurrency(),
                        compiler_name()),
            suite.peer_versions};
}

Result measure(const Suite& suite, const Workload& workload, std::size_t size, Schedule schedule) {
    std::vector<Runner> runners = line_up(suite, workload, size, schedule.alone);
    take_turns(runners, workload.sampling, size, schedule.rounds);

    Runner& ours = runners.front();
    Result result{.workload = workload.name,
                  .summary = workload.summary,
                  .size = size,
                  .unit = ours.scale.name,
                  .target = size >= 100'000 ? workload.large_target.value_or(workload.target)
                                            : workload.target,
                  .ours = {ours.name, ours.percentile(50), ours.trial->checksum()}};

    if (workload.sampling == Sampling::frames) {
        result.ours.figure = ours.percentile(100);
        result.others = {{median_frame, ours.percentile(50)},
                         {"99th percentile", ours.percentile(99)}};
    }

    for (auto other = runners.begin() + 1; other != runners.end(); ++other) {
        result.others.push_back({other->name, other->percentile(50), other->trial->checksum()});
        result.checksums_agree &= agrees(result.ours, result.others.back());
    }
    return result;
}

} // namespace troupe::bench
