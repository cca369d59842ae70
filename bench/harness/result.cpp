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

Verdict judge(const Setting& setting, const Result& result) {
    if (!result.checksums_agree) {
        return Verdict::checksums_differ;
    }
    if (!result.target.limit) {
        return Verdict::no_target;
    }

    const Score* rival = rival_of(setting, result);
    if (rival == nullptr && !result.target.rival.empty()) {
        return Verdict::not_measured;
    }

    const double most = *result.target.limit * (rival != nullptr ? rival->figure : 1);
    return result.ours.figure <= most ? Verdict::met : Verdict::missed;
}

} // namespace troupe::bench
