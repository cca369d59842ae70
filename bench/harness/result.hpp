#pragma once

#include "harness/suite.hpp"

namespace troupe::bench {

struct Score {
    std::string contestant;
    double figure = 0; ///< In the workload's unit. Less is better.
    std::optional<double> checksum = {};
};

/// One workload at one size.
struct Result {
    std::string workload;
    std::string summary;
    std::size_t size = 0;
    Unit unit = Unit::nanoseconds_an_entity;
    std::size_t runs = 1; ///< How many of each contestant's counted.
    Target target;
    Score ours;
    std::vector<Score> others = {};
    bool checksums_agree = true;
};

struct Setting {
    std::string machine;
    std::map<std::string, std::string> peer_versions;
};

struct Report {
    Setting setting;
    std::vector<Result> results;
};

/// Null if no peer took part.
const Score* best_peer(const Setting& setting, const Result& result);

/// The one that the target names. Null if it took no part, or the target is a plain amount.
const Score* rival_of(const Setting& setting, const Result& result);

enum class Verdict : std::uint8_t { met, missed, no_target, not_measured, checksums_differ };

/// `not_measured` if the target's rival took no part.
Verdict judge(const Setting& setting, const Result& result);

} // namespace troupe::bench
