#include "harness/heap.hpp"
#include "harness/measure.hpp"
#include "harness/report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cstdio>
#include <span>
#include <stdexcept>
#include <string_view>

namespace troupe::bench {
namespace {

constexpr const char* usage = R"(Usage: ./dev bench [OPTION...] [NAME...]

Runs the named workloads, or all of them. A NAME that is no workload's stands for all that start
with it. It fails if the contestants' checksums differ, and never for a missed target.

  --list      name and describe the workloads
  --json      print JSON in place of the table
  --quick     one round at 10,000 entities at most: enough for checksums, not for times
  --size N    N entities, in place of each workload's own sizes
  --rounds N  how many turns each contestant takes (7)
  --alone     run only Troupe, as for a profile
)";

struct UsageError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct Options {
    std::vector<std::string_view> names;
    bool help = false;
    bool list = false;
    bool json = false;
    bool quick = false;
    int size = 0;
    Schedule schedule;
};

int count_after(std::span<char*> arguments, std::size_t option, int least) {
    const std::string_view text = option + 1 < arguments.size() ? arguments[option + 1] : "";
    int count = 0;

    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), count);
    if (error != std::errc{} || end != text.data() + text.size() || count < least) {
        throw UsageError(
            fmt::format("{} needs a whole number of at least {}", arguments[option], least));
    }
    return count;
}

Options parse(std::span<char*> arguments) {
    Options options;

    for (std::size_t at = 0; at < arguments.size(); ++at) {
        const std::string_view word = arguments[at];

        if (word == "--help" || word == "-h") {
            options.help = true;
        } else if (word == "--list") {
            options.list = true;
        } else if (word == "--json") {
            options.json = true;
        } else if (word == "--quick") {
            options.quick = true;
            options.schedule.rounds = 1;
        } else if (word == "--alone") {
            options.schedule.alone = true;
        } else if (word == "--size") {
            options.size = count_after(arguments, at++, 10'000);
        } else if (word == "--rounds") {
            options.schedule.rounds = count_after(arguments, at++, 1);
        } else if (word.starts_with('-')) {
            throw UsageError(fmt::format("there is no option {}", word));
        } else {
            options.names.push_back(word);
        }
    }
    return options;
}

std::vector<const Workload*> choose(const Suite& suite, const Options& options) {
    std::vector<const Workload*> chosen;
    const std::vector<std::string_view> everything{""};

    for (const std::string_view start : options.names.empty() ? everything : options.names) {
        const std::size_t before = chosen.size();
        const bool whole = suite.workloads.contains(std::string(start));
        for (const auto& [name, workload] : suite.workloads) {
            if (whole ? name == start : name.starts_with(start)) {
                chosen.push_back(&workload);
            }
        }

        if (chosen.size() == before) {
            throw UsageError(fmt::format("no workload's name starts with \"{}\"", start));
        }
    }
    return chosen;
}

std::vector<std::size_t> sizes_of(const Workload& workload, const Options& options) {
    if (options.size != 0) {
        return {static_cast<std::size_t>(options.size)};
    }
    if (options.quick) {
        return {std::min<std::size_t>(workload.sizes.front(), 10'000)};
    }
    return workload.sizes;
}

bool report_disagreement(const Result& result) {
    if (result.checksums_agree) {
        return false;
    }

    for (const Score& other : result.others) {
        if (other.checksum) {
            fmt::print(stderr, "{}: Troupe's checksum is {}, and that of {} is {}\n",
                       result.workload, result.ours.checksum.value_or(0), other.contestant,
                       *other.checksum);
        }
    }
    return true;
}

int run(const Suite& suite, const Options& options) {
    const std::vector<const Workload*> chosen = choose(suite, options);
    if (options.list) {
        for (const Workload* workload : chosen) {
            fmt::print("{:24}{}\n", workload->name, workload->summary);
        }
        return 0;
    }

    warm_the_heap(options.quick ? 0 : std::size_t{1} << 30);
    Report report{setting_of(suite), {}};
    if (!options.json) {
        fmt::print("{}\n\n{}\n", describe(report.setting), table_head(report.setting));
    }

    bool disagreed = false;
    for (const Workload* workload : chosen) {
        for (const std::size_t size : sizes_of(*workload, options)) {
            const Result& result =
                report.results.emplace_back(measure(suite, *workload, size, options.schedule));
            disagreed |= report_disagreement(result);

            if (!options.json) {
                fmt::print("{}\n", table_row(report.setting, result));
                std::fflush(stdout);
            }
        }
    }

    if (options.json) {
        fmt::print("{}\n", to_json(report));
    }
    return disagreed ? 1 : 0;
}

} // namespace
} // namespace troupe::bench

int main(int count, char** arguments) {
    namespace bench = troupe::bench;

    try {
        const bench::Options options = bench::parse({arguments + 1, arguments + count});
        if (options.help) {
            std::fputs(bench::usage, stdout);
            return 0;
        }
        return bench::run(bench::registered_suite(), options);
    } catch (const bench::UsageError& error) {
        std::fprintf(stderr, "error: %s\n\n%s", error.what(), bench::usage);
        return 2;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "error: %s\n", error.what());
        return 1;
    }
}
