#include "harness/result.hpp"

#include <algorithm>

namespace troupe::bench {

const Score* best_peer(const Setting& setting, const Result& result) {
    const Score* best = nullptr;
    for (const Score& score : result.others) {
        if (setting.peer_versions.contains(score.contestant) &&
            (best == nullptr || score.figure < best->figure)) {
            best = &score;
        }
    }
    return best;
}

const Score* rival_of(const Setting& setting, const Result& result) {
    if (result.target.rival == peers) {
        return best_peer(setting, result);
    }

    const auto named = std::ranges::find(result.others, result.target.rival, &Score::contestant);
    return named != result.others.end() ? &*named : nullptr;
}

std::optional<bool> meets_target(const Setting& setting, const Result& result) {
    if (result.target.rival.empty()) {
        return result.ours.figure <= result.target.limit;
    }
    if (const Score* rival = rival_of(setting, result)) {
        return result.ours.figure <= result.target.limit * rival->figure;
    }
    return std::nullopt;
}

} // namespace troupe::bench
