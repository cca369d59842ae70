#include "harness/heap.hpp"
#include "harness/measure.hpp"
#include "harness/publish.hpp"
#include "harness/report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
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

  --list            name and describe the workloads
  --json            print JSON in place of the table
  --quick           one round at 10,000 entities at most: enough for checksums, not for times
  --full            add 10,000,000 entities where the peers run a million; needs 13 GB of memory
  --size N          N entities, in place of each workload's own sizes
  --rounds N        how many turns each contestant takes, in place of as many as time allows
  --alone           run only Troupe, as for a profile
  --publish FOLDER  put the results in FOLDER/performance.md and FOLDER/performance.svg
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
    bool full = false;
    std::optional<std::size_t> size;
    std::optional<std::filesystem::path> publish_in;
    Schedule schedule;
};

std::string_view word_after(std::span<char*> arguments, std::size_t option) {
    if (option + 1 == arguments.size()) {
        throw UsageError(fmt::format("{} needs a value", arguments[option]));
    }
    return arguments[option + 1];
}

std::size_t count_after(std::span<char*> arguments, std::size_t option, std::size_t least,
                        std::size_t most) {
    const std::string_view text = word_after(arguments, option);
    std::size_t value = 0;

    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc{} || end != text.data() + text.size() || value < least || value > most) {
        throw UsageError(
            fmt::format("{} needs a whole number from {} to {}", arguments[option], least, most));
    }
    return value;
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
        } else if (word == "--full") {
            options.full = true;
        } else if (word == "--publish") {
            options.publish_in = word_after(arguments, at++);
        } else if (word == "--alone") {
            options.schedule.alone = true;
        } else if (word == "--size") {
            options.size = count_after(arguments, at++, 10'000, 16'000'000);
        } else if (word == "--rounds") {
            options.schedule.rounds = count_after(arguments, at++, 1, 10'000);
        } else if (word.starts_with('-')) {
            throw UsageError(fmt::format("there is no option {}", word));
        } else {
            options.names.push_back(word);
        }
    }
    return options;
}

/// The table starts with what every game does. Families that are not named here follow.
std::ptrdiff_t place_in_table(const Workload* workload) {
    constexpr std::array families{"spawn", "destroy",   "iterate",  "frame",  "get",    "add",
                                  "trees", "propagate", "reparent", "memory", "compile"};
    const std::string family = workload->name.substr(0, workload->name.find('-'));
    return std::ranges::find(families, family) - families.begin();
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

    std::ranges::stable_sort(chosen, {}, place_in_table);
    return chosen;
}

/// Whether the peers run it, where they are installed.
bool is_contested(const Suite& suite, const Workload& workload) {
    const auto [first, last] = suite.contestants.equal_range(workload.name);
    return workload.target.rival == peers || std::any_of(first, last, [](const auto& entry) {
               return entry.second.name == plain_arrays;
           });
}

std::vector<std::size_t> sizes_of(const Suite& suite, const Workload& workload,
                                  const Options& options) {
    std::vector<std::size_t> sizes = workload.sizes;
    const bool has_entities = sizes.back() > 1;

    if (options.size && has_entities) {
        return {*options.size};
    }
    if (options.quick) {
        return {std::min<std::size_t>(sizes.front(), 10'000)};
    }
    if (options.full && has_entities && is_contested(suite, workload)) {
        sizes.push_back(great_size);
    }
    return sizes;
}

struct Heat {
    const Workload* workload;
    std::size_t size;
};

std::vector<Heat> heats_of(const Suite& suite, const Options& options) {
    std::vector<Heat> heats;
    for (const Workload* workload : choose(suite, options)) {
        for (const std::size_t size : sizes_of(suite, *workload, options)) {
            heats.push_back({workload, size});
        }
    }
    return heats;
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
    // Enough for all the contestants of the hungriest workload at once.
    constexpr std::size_t heap_an_entity = 1300;

    const std::vector<Heat> heats = heats_of(suite, options);
    if (options.publish_in) {
        check_page_in(*options.publish_in);
    }
    warm_the_heap(heap_an_entity * std::ranges::max(heats, {}, &Heat::size).size);

    Report report{setting_of(suite), {}};
    if (!options.json) {
        fmt::print("{}\n\n{}\n", describe(report.setting), table_head(report.setting));
    }

    bool disagreed = false;
    for (const auto& [workload, size] : heats) {
        report.results.push_back(measure(suite, *workload, size, options.schedule));
        disagreed |= report_disagreement(report.results.back());

        if (!options.json) {
            fmt::print("{}\n", table_row(report.setting, report.results.back()));
            std::fflush(stdout);
        }
    }

    if (options.json) {
        fmt::print("{}\n", to_json(report));
    } else {
        fmt::print("\n{}\n", options.quick && !disagreed ? "The checksums agree." : tally(report));
    }

    if (options.publish_in && !disagreed) {
        publish(report, *options.publish_in);
    }
    return disagreed ? 1 : 0;
}

void list(const Suite& suite, const Options& options) {
    for (const Workload* workload : choose(suite, options)) {
        fmt::print("{:24}{}\n", workload->name, workload->summary);
    }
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
        if (options.list) {
            bench::list(bench::registered_suite(), options);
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
