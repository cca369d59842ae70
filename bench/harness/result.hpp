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
    std::string unit;
    Target target;
    Score ours;
    std::vector<Score> others;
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

/// Empty if the rival took no part.
std::optional<bool> meets_target(const Setting& setting, const Result& result);

} // namespace troupe::bench
