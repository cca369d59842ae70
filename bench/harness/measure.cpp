#include "harness/measure.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdlib>
#include <stdexcept>

#if defined(__GLIBC__)
#include <malloc.h>
#endif

namespace troupe::bench {
namespace {

struct Runner {
    std::string name;
    std::unique_ptr<Trial> trial;
    std::vector<double> nanoseconds;

    void run_once() {
        trial->prepare();

        const auto start = std::chrono::steady_clock::now();
        trial->run();
        const auto taken = std::chrono::steady_clock::now() - start;

        nanoseconds.push_back(std::chrono::duration<double, std::nano>(taken).count());
    }

    /// The first run of a turn only refills the caches after the last contestant.
    void take_turn(std::size_t runs) {
        run_once();
        nanoseconds.pop_back();

        for (std::size_t run = 0; run < runs; ++run) {
            run_once();
        }
    }

    double median() {
        std::ranges::sort(nanoseconds);
        return nanoseconds[nanoseconds.size() / 2];
    }
};

std::optional<Score> find_rival(const Suite& suite, const Result& result) {
    const std::string& wanted = result.workload->target.rival;
    std::optional<Score> rival;

    for (const Score& score : result.others) {
        const bool eligible = wanted == peers ? suite.peer_versions.contains(score.contestant)
                                              : score.contestant == wanted;
        if (eligible && (!rival || score.time < rival->time)) {
            rival = score;
        }
    }
    return rival;
}

} // namespace

Suite& registered_suite() {
    static Suite suite;
    return suite;
}

bool Result::checksums_agree() const {
    return std::ranges::all_of(others, [this](const Score& other) {
        return !other.checksum || (ours.checksum && std::abs(*other.checksum - *ours.checksum) <=
                                                        1e-6 * std::abs(*ours.checksum));
    });
}

void warm_the_heap([[maybe_unused]] std::size_t bytes) {
#if defined(__GLIBC__)
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, -1);

    void* const block = std::malloc(bytes);
    for (std::size_t at = 0; block != nullptr && at < bytes; at += 4096) {
        static_cast<volatile char*>(block)[at] = 0;
    }
    std::free(block);
#endif
}

Result measure(const Suite& suite, const Workload& workload, std::size_t size, int rounds) {
    std::vector<Runner> runners;
    for (auto [at, end] = suite.contestants.equal_range(workload.name); at != end; ++at) {
        runners.push_back({at->second.name, at->second.start(size), {}});
    }

    const std::size_t runs_a_turn = std::clamp<std::size_t>(100'000 / size, 1, 10);
    for (int round = 0; round < rounds; ++round) {
        for (std::size_t turn = 0; turn < runners.size(); ++turn) {
            runners[(turn + round) % runners.size()].take_turn(runs_a_turn);
        }
    }

    const double unit =
        workload.unit == Unit::nanoseconds_an_entity ? static_cast<double>(size) : 1000.0;
    Result result{&workload, size, {}, {}, {}};

    for (Runner& runner : runners) {
        Score& score = runner.name == troupe_itself ? result.ours : result.others.emplace_back();
        score = {runner.name, runner.median() / unit, runner.trial->checksum()};
    }
    if (result.ours.contestant.empty()) {
        throw std::logic_error("Troupe is not entered in the workload " + workload.name);
    }

    std::ranges::sort(result.others, {}, &Score::contestant);
    result.rival = find_rival(suite, result);
    return result;
}

} // namespace troupe::bench
