#include "harness/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace troupe::bench {
namespace {

struct Cells {
    std::string workload, size, unit, ours;
    std::vector<std::string> peers;
    std::string baselines, ratio, target, verdict;
};

std::string line_of(const Cells& cells) {
    std::string line = fmt::format("| {:19} | {:>10} | {:12} | {:>6} |", cells.workload, cells.size,
                                   cells.unit, cells.ours);
    for (const std::string& peer : cells.peers) {
        line += fmt::format(" {:>6} |", peer);
    }
    return line + fmt::format(" {:20} | {:29} | {:7} | {:7} |", cells.baselines, cells.ratio,
                              cells.target, cells.verdict);
}

/// A target to beat reads as a speed, and a target to stay near as a cost.
bool is_to_beat(const Target& target) {
    return !target.rival.empty() && target.limit && *target.limit <= 1;
}

std::string ratio_of(const Setting& setting, const Result& result) {
    const Score* rival = rival_of(setting, result);
    if (rival == nullptr) {
        return "-";
    }

    const double share = result.ours.figure / rival->figure;
    if (is_to_beat(result.target)) {
        return fmt::format("{}× as fast as {}", figure(1 / share), rival->contestant);
    }
    return fmt::format("{}× the {} of {}", figure(share),
                       result.unit == Unit::bytes_an_entity ? "memory" : "time", rival->contestant);
}

std::string target_of(const Target& target) {
    if (!target.limit) {
        return "-";
    }
    return is_to_beat(target)
               ? fmt::format("≥ {:.4g}×", 1 / *target.limit)
               : fmt::format("≤ {:.4g}{}", *target.limit, target.rival.empty() ? "" : "×");
}

const char* name_of(Verdict verdict) {
    switch (verdict) {
    case Verdict::met:
        return "met";
    case Verdict::missed:
        return "missed";
    case Verdict::no_target:
        return "no target";
    case Verdict::not_measured:
        return "not measured";
    case Verdict::checksums_differ:
        break;
    }
    return "checksums differ";
}

/// Our names and summaries hold no control characters, so fmt's escapes are JSON's.
std::string in_quotes(const std::string& text) {
    return fmt::format("{:?}", text);
}

std::string to_json(const Setting& setting, const Result& result) {
    std::string figures = fmt::format("{}: {}", in_quotes(troupe_itself), result.ours.figure);
    for (const Score& score : result.others) {
        figures += fmt::format(", {}: {}", in_quotes(score.contestant), score.figure);
    }

    const std::optional<double>& limit = result.target.limit;
    return fmt::format(R"({{"workload": {}, "summary": {}, "entities": {}, "unit": "{}", )"
                       R"("runs": {}, "figures": {{{}}}, "target": {{"rival": {}, "limit": {}}}, )"
                       R"("verdict": "{}"}})",
                       in_quotes(result.workload), in_quotes(result.summary), result.size,
                       name_of(result.unit), result.runs, figures, in_quotes(result.target.rival),
                       limit ? fmt::to_string(*limit) : "null", name_of(judge(setting, result)));
}

} // namespace

std::string figure(double value) {
    int decimals = 0;
    while (value > 0 && std::round(value * std::pow(10, decimals)) < 100) {
        ++decimals;
    }

    std::string text = fmt::format("{:.{}f}", value, decimals);
    for (std::size_t left = std::min(text.find('.'), text.size()); left > 3; left -= 3) {
        text.insert(left - 3, 1, ',');
    }
    return text;
}

std::string count(std::size_t value) {
    return value < 1000 ? fmt::to_string(value) : figure(static_cast<double>(value));
}

const char* name_of(Unit unit) {
    switch (unit) {
    case Unit::nanoseconds_an_entity:
        return "ns/entity";
    case Unit::nanoseconds_an_operation:
        return "ns/operation";
    case Unit::microseconds_a_run:
        return "µs";
    case Unit::milliseconds_a_run:
        return "ms";
    case Unit::bytes_an_entity:
        break;
    }
    return "bytes/entity";
}

std::string describe(const Setting& setting) {
    std::string text = setting.machine;
    for (const auto& [peer, version] : setting.peer_versions) {
        text += fmt::format(", {} {}", peer, version);
    }
    return text;
}

std::string table_head(const Setting& setting) {
    Cells titles{"Workload", "Entities", "Unit",   troupe_itself, {},
                 "Baseline", "Ratio",    "Target", "Verdict"};
    Cells rules{"---", "---:", "---", "---:", {}, "---", "---", "---", "---"};

    for (const auto& [peer, version] : setting.peer_versions) {
        titles.peers.push_back(peer);
        rules.peers.emplace_back("---:");
    }
    return line_of(titles) + '\n' + line_of(rules);
}

std::string table_row(const Setting& setting, const Result& result) {
    std::vector<std::string> peer_figures;
    for (const auto& [peer, version] : setting.peer_versions) {
        const auto score = std::ranges::find(result.others, peer, &Score::contestant);
        peer_figures.push_back(score != result.others.end() ? figure(score->figure) : "-");
    }

    std::vector<std::string> baselines;
    for (const Score& score : result.others) {
        if (!setting.peer_versions.contains(score.contestant)) {
            baselines.push_back(fmt::format("{} ({})", figure(score.figure), score.contestant));
        }
    }

    return line_of(
        {result.workload, count(result.size), name_of(result.unit), figure(result.ours.figure),
         peer_figures, baselines.empty() ? "-" : fmt::to_string(fmt::join(baselines, ", ")),
         ratio_of(setting, result), target_of(result.target), name_of(judge(setting, result))});
}

std::string tally(const Report& report) {
    const auto judged = [&](Verdict verdict) {
        return std::ranges::count(report.results, verdict, [&](const Result& result) {
            return judge(report.setting, result);
        });
    };

    std::string text =
        fmt::format("Targets: {} met, {} missed", judged(Verdict::met), judged(Verdict::missed));
    if (const auto unmeasured = judged(Verdict::not_measured)) {
        text += fmt::format(", {} not measured", unmeasured);
    }
    if (const auto differing = judged(Verdict::checksums_differ)) {
        text += fmt::format(", {} with checksums that differ", differing);
    }
    return text + '.';
}

std::string to_json(const Report& report) {
    std::vector<std::string> versions;
    versions.reserve(report.setting.peer_versions.size());
    for (const auto& [peer, version] : report.setting.peer_versions) {
        versions.push_back(fmt::format("{}: {}", in_quotes(peer), in_quotes(version)));
    }

    std::vector<std::string> rows;
    rows.reserve(report.results.size());
    for (const Result& result : report.results) {
        rows.push_back(to_json(report.setting, result));
    }

    return fmt::format("{{\"machine\": {}, \"peers\": {{{}}}, \"results\": [\n  {}\n]}}",
                       in_quotes(report.setting.machine), fmt::join(versions, ", "),
                       fmt::join(rows, ",\n  "));
}

} // namespace troupe::bench
