#include "harness/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <fstream>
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

/// Three significant figures, without an exponent.
std::string figure(double value) {
    const int whole_digits = value > 0 ? static_cast<int>(std::floor(std::log10(value))) + 1 : 1;
    return fmt::format("{:.{}f}", value, std::max(0, 3 - whole_digits));
}

const char* unit_of(const Result& result) {
    return result.workload->unit == Unit::nanoseconds_an_entity ? "ns/entity" : "µs/run";
}

/// A target to beat reads as a speed, and a target to stay near as a time.
bool is_to_beat(const Target& target) {
    return target.time_share <= 1;
}

std::string ratio_of(const Result& result) {
    if (!result.rival) {
        return "-";
    }

    const std::string& rival = result.rival->contestant;
    return is_to_beat(result.workload->target)
               ? fmt::format("{}× as fast as {}", figure(1 / result.time_share()), rival)
               : fmt::format("{}× the time of {}", figure(result.time_share()), rival);
}

std::string target_of(const Result& result) {
    const Target& target = result.workload->target;
    return is_to_beat(target) ? fmt::format("≥ {:.4g}×", 1 / target.time_share)
                              : fmt::format("≤ {:.4g}×", target.time_share);
}

const char* verdict_of(const Result& result) {
    if (!result.checksums_agree()) {
        return "checksums differ";
    }
    if (!result.rival) {
        return "not measured";
    }
    return result.met() ? "met" : "missed";
}

constexpr const char* row_layout = "| {:22} | {:>8} | {:9} | {:>6} | {:32} | {:36} | {:7} | {:7} |";

std::string json_string(const std::string& text) {
    return fmt::format("{:?}", text);
}

std::string to_json(const Result& result) {
    std::string times = fmt::format("{}: {}", json_string(troupe_itself), result.ours.time);
    for (const Score& score : result.others) {
        times += fmt::format(", {}: {}", json_string(score.contestant), score.time);
    }

    return fmt::format(
        R"({{"workload": {}, "entities": {}, "unit": "{}", "times": {{{}}}, "rival": {}, )"
        R"("time_share": {}, "target_time_share": {}, "verdict": "{}"}})",
        json_string(result.workload->name), result.size, unit_of(result), times,
        result.rival ? json_string(result.rival->contestant) : "null",
        result.rival ? fmt::to_string(result.time_share()) : "null",
        result.workload->target.time_share, verdict_of(result));
}

} // namespace

std::string describe_setting(const Suite& suite) {
    std::string setting = fmt::format("{}, {} threads, {}", processor_name(),
                                      std::thread::hardware_concurrency(), compiler_name());
    for (const auto& [peer, version] : suite.peer_versions) {
        setting += fmt::format(", {} {}", peer, version);
    }
    return setting;
}

std::string table_head() {
    return fmt::format(row_layout, "Workload", "Entities", "Unit", troupe_itself, "Others", "Ratio",
                       "Target", "Verdict") +
           '\n' + fmt::format(row_layout, "---", "---:", "---", "---:", "---", "---", "---", "---");
}

std::string table_row(const Result& result) {
    std::vector<std::string> others;
    others.reserve(result.others.size());
    for (const Score& score : result.others) {
        others.push_back(fmt::format("{} {}", score.contestant, figure(score.time)));
    }

    return fmt::format(row_layout, result.workload->name, result.size, unit_of(result),
                       figure(result.ours.time), fmt::to_string(fmt::join(others, ", ")),
                       ratio_of(result), target_of(result), verdict_of(result));
}

std::string to_json(const Suite& suite, const std::vector<Result>& results) {
    std::vector<std::string> rows;
    rows.reserve(results.size());
    for (const Result& result : results) {
        rows.push_back(to_json(result));
    }

    return fmt::format("{{\"setting\": {}, \"results\": [\n  {}\n]}}",
                       json_string(describe_setting(suite)), fmt::join(rows, ",\n  "));
}

} // namespace troupe::bench
