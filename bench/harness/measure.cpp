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

constexpr std::size_t large_size = 100'000;

std::string processor_name() {
    std::ifstream facts("/proc/cpuinfo");
    for (std::string line; std::getline(facts, line);) {
        if (line.starts_with("model name")) {
            return line.substr(line.find(':') + 2);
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

std::size_t nanoseconds_in(Unit unit, std::size_t size, const Trial& trial) {
    switch (unit) {
    case Unit::nanoseconds_an_entity:
        return size;
    case Unit::nanoseconds_an_operation:
        return trial.operations();
    case Unit::microseconds_a_run:
        return 1000;
    case Unit::milliseconds_a_run:
        return 1'000'000;
    case Unit::bytes_an_entity:
        break;
    }
    return 1;
}

struct Runner {
    std::string name;
    std::unique_ptr<Trial> trial;
    std::size_t nanoseconds_a_unit;
    bool threaded;
    std::vector<double> figures = {};

    void take_turn(std::size_t unmeasured, std::size_t measured) {
        for (std::size_t run = 0; run < unmeasured + measured; ++run) {
            trial->prepare();
            const double time =
                nanoseconds_to_run(*trial, threaded) / static_cast<double>(nanoseconds_a_unit);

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
            const std::size_t scale = nanoseconds_in(workload.unit, size, *trial);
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

/// Gives each a turn, and returns how many seconds that took. They lead off in rotation.
double play_round(std::vector<Runner>& runners, std::size_t round, std::size_t unmeasured,
                  std::size_t measured) {
    const std::int64_t start = nanoseconds_on(CLOCK_MONOTONIC);
    for (std::size_t turn = 0; turn < runners.size(); ++turn) {
        runners[(turn + round) % runners.size()].take_turn(unmeasured, measured);
    }
    return static_cast<double>(nanoseconds_on(CLOCK_MONOTONIC) - start) / 1e9;
}

/// An opening round shows how long the workload takes, and so how many rounds there is time for.
void play_as_time_allows(std::vector<Runner>& runners, std::size_t size,
                         std::optional<std::size_t> rounds) {
    constexpr double seconds_a_workload = 0.5;
    constexpr double brief_round = 0.05;
    constexpr double slow_round = 1;
    constexpr std::size_t fewest_rounds = 3;
    constexpr std::size_t most_rounds = 50;

    const double opening = play_round(runners, 0, 0, 1);
    if (!rounds && size >= great_size && opening > slow_round) {
        return;
    }

    for (Runner& runner : runners) {
        runner.figures.clear();
    }

    // A brief turn starts with a run that only refills the caches after the last contestant.
    const bool brief = opening < brief_round || size < large_size;
    const std::size_t measured = std::clamp<std::size_t>(large_size / size, 1, 10);

    double spent = 0;
    for (std::size_t round = 0; round < rounds.value_or(most_rounds); ++round) {
        if (!rounds && round >= fewest_rounds && spent > seconds_a_workload) {
            break;
        }
        spent += play_round(runners, round, brief ? 1 : 0, measured);
    }
}

void play(std::vector<Runner>& runners, Sampling sampling, std::size_t size,
          std::optional<std::size_t> rounds) {
    switch (sampling) {
    case Sampling::turns:
        play_as_time_allows(runners, size, rounds);
        break;
    case Sampling::few:
        for (std::size_t round = 0; round < rounds.value_or(size < great_size ? 3 : 1); ++round) {
            play_round(runners, round, 0, 1);
        }
        break;
    case Sampling::frames:
        play_round(runners, 0, 0, 100 * rounds.value_or(5));
        break;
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
    return {fmt::format("{}, {} hardware threads, {}", processor_name(),
                        std::thread::hardware_concurrency(), compiler_name()),
            suite.peer_versions};
}

Result measure(const Suite& suite, const Workload& workload, std::size_t size, Schedule schedule) {
    std::vector<Runner> runners = line_up(suite, workload, size, schedule.alone);
    play(runners, workload.sampling, size, schedule.rounds);

    Runner& ours = runners.front();
    Result result{.workload = workload.name,
                  .summary = workload.summary,
                  .size = size,
                  .unit = workload.unit,
                  .runs = ours.figures.size(),
                  .target = size >= large_size ? workload.large_target.value_or(workload.target)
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
