#include "harness/publish.hpp"

#include "harness/chart.hpp"
#include "harness/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <string_view>

namespace troupe::bench {
namespace {

constexpr std::string_view opening_mark = "<!-- From here on, `./dev figures` writes. -->";
constexpr std::string_view closing_mark = "<!-- Up to here, `./dev figures` writes. -->";

/// The parts of the page that people write, each with its mark.
struct Prose {
    std::string before;
    std::string after;
};

Prose prose_of(const std::filesystem::path& file) {
    std::ostringstream buffer;
    if (!(buffer << std::ifstream(file, std::ios::binary).rdbuf())) {
        throw std::runtime_error(fmt::format("cannot read {}", file.string()));
    }

    const std::string page = buffer.str();
    const std::size_t opening = page.find(opening_mark);
    const std::size_t closing = page.find(closing_mark, opening);
    if (closing == std::string::npos) {
        throw std::runtime_error(fmt::format("{} needs these lines around its figures:\n{}\n{}",
                                             file.string(), opening_mark, closing_mark));
    }
    return {page.substr(0, opening + opening_mark.size()), page.substr(closing)};
}

void replace_file(const std::filesystem::path& file, const std::string& text) {
    const std::filesystem::path draft = std::filesystem::path(file).concat(".new");
    if (!(std::ofstream(draft, std::ios::binary) << text << std::flush)) {
        throw std::runtime_error(fmt::format("cannot write {}", draft.string()));
    }
    std::filesystem::rename(draft, file);
}

std::string where_peers_lead(const Report& report) {
    // Two runs of the same code differ by about this much.
    constexpr double level = 1.05;

    std::string list;
    for (const Result& result : report.results) {
        const Score* peer = best_peer(report.setting, result);
        if (peer != nullptr && result.ours.figure > level * peer->figure) {
            list += fmt::format("- `{}` at {}: Troupe takes {}× the {} of {}.\n", result.workload,
                                count(result.size), figure(result.ours.figure / peer->figure),
                                result.unit == Unit::bytes_an_entity ? "memory" : "time",
                                peer->contestant);
        }
    }

    if (report.setting.peer_versions.empty()) {
        return "No peer was installed.\n";
    }
    return list.empty() ? "No peer is ahead by more than 5% in any row.\n"
                        : fmt::format("A peer is ahead by more than 5% in these rows:\n\n{}", list);
}

/// No peer does these jobs, so they have a page of their own, and can be measured by themselves.
bool is_about_gameplay(const Result& result) {
    return std::ranges::any_of(
        std::array{"call-", "columns-", "lua-", "sprites"},
        [&](const char* start) { return result.workload.starts_with(start); });
}

std::string figures_of(const Report& report, const std::string& remarks) {
    std::string table = table_head(report.setting);
    for (const Result& result : report.results) {
        table += fmt::format("\n{}", table_row(report.setting, result));
    }

    return fmt::format("\n\nMeasured on: {}.\n\n{} {}\n{}\n\n", describe(report.setting),
                       tally(report), remarks, table);
}

} // namespace

void check_page_in(const std::filesystem::path& folder) {
    prose_of(folder / "performance.md");
}

void publish(const Report& report, const std::filesystem::path& folder) {
    Report core{report.setting, {}};
    Report gameplay{{report.setting.machine, {}}, {}};
    for (const Result& result : report.results) {
        (is_about_gameplay(result) ? gameplay : core).results.push_back(result);
    }

    if (!core.results.empty()) {
        const Prose prose = prose_of(folder / "performance.md");
        const std::string picture = chart(core);

        replace_file(folder / "performance.md",
                     prose.before + figures_of(core, where_peers_lead(core)) + prose.after);
        replace_file(folder / "performance.svg", picture);
    }

    if (!gameplay.results.empty()) {
        const std::filesystem::path page = folder / "performance-gameplay.md";
        const Prose prose = prose_of(page);
        replace_file(page, prose.before + figures_of(gameplay, "\n") + prose.after);
    }
}

} // namespace troupe::bench
