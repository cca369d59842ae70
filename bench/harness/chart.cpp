#include "harness/chart.hpp"

#include "harness/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace troupe::bench {
namespace {

constexpr int margin = 24;
constexpr int heading_height = 84;
constexpr int column_width = 400;
constexpr int column_gap = 40;
constexpr int longest_bar = 290;
constexpr int bar_pitch = 13;
constexpr int title_height = 8;
constexpr int group_gap = 24;

constexpr const char* style = R"(<style>
svg { font: 11px system-ui, -apple-system, 'Segoe UI', Helvetica, Arial, sans-serif; }
.paper { fill: #ffffff; }
text { fill: #59636e; }
.heading { font-size: 17px; }
.title { font-size: 13px; }
.heading, .title { fill: #1f2328; font-weight: 600; }
@media (prefers-color-scheme: dark) {
  .paper { fill: #0d1117; }
  text { fill: #9198a1; }
  .heading, .title { fill: #f0f6fc; }
}
</style>
)";

/// Troupe's, and then the peers' in turn.
constexpr std::array colours{"#e8590c", "#4c8fd6", "#9aa5b1", "#5fae8b"};

std::string escaped(const std::string& text) {
    std::string markup;
    for (const char letter : text) {
        markup += letter == '&' ? "&amp;" : letter == '<' ? "&lt;" : std::string(1, letter);
    }
    return markup;
}

std::string label(int x, int y, const std::string& text, const char* attributes = "") {
    return fmt::format("<text x=\"{}\" y=\"{}\"{}>{}</text>\n", x, y, attributes, escaped(text));
}

std::string bar(int x, int y, double length, std::size_t contestant) {
    return fmt::format(
        "<rect x=\"{}\" y=\"{}\" width=\"{:.1f}\" height=\"10\" rx=\"2\" fill=\"{}\"/>\n", x, y,
        length, colours[contestant % colours.size()]);
}

std::vector<std::string> libraries_of(const Setting& setting) {
    std::vector<std::string> names{troupe_itself};
    for (const auto& [peer, version] : setting.peer_versions) {
        names.push_back(peer);
    }
    return names;
}

std::vector<const Result*> shown_in(const Report& report, std::size_t size) {
    std::vector<const Result*> shown;
    for (const Result& result : report.results) {
        if (result.size == size && best_peer(report.setting, result) != nullptr) {
            shown.push_back(&result);
        }
    }
    return shown;
}

/// Null if that library took no part.
const Score* score_of(const Result& result, const std::string& library) {
    const auto other = std::ranges::find(result.others, library, &Score::contestant);
    if (other != result.others.end()) {
        return &*other;
    }
    return library == troupe_itself ? &result.ours : nullptr;
}

/// Each group has its own scale, on which its slowest library fills the width.
std::string group(const Setting& setting, const Result& result, int x, int y) {
    const std::vector<std::string> libraries = libraries_of(setting);

    double slowest = 0;
    for (const std::string& library : libraries) {
        if (const Score* score = score_of(result, library)) {
            slowest = std::max(slowest, score->figure);
        }
    }

    const double lead = best_peer(setting, result)->figure / result.ours.figure;
    std::string markup = label(x, y, result.summary, R"( class="title")");
    markup += label(x + column_width, y, fmt::format("{:.1f}×", lead),
                    R"( class="title" text-anchor="end")");

    y += title_height;
    for (std::size_t at = 0; at < libraries.size(); ++at, y += bar_pitch) {
        const Score* score = score_of(result, libraries[at]);
        if (score == nullptr) {
            markup += label(x, y + 9, fmt::format("{} has no equivalent", libraries[at]));
            continue;
        }

        const double length = std::max(1.0, longest_bar * score->figure / slowest);
        markup += bar(x, y, length, at);
        markup +=
            label(x + static_cast<int>(length) + 6, y + 9,
                  fmt::format("{} {}", figure(score->figure), at == 0 ? name_of(result.unit) : ""));
    }
    return markup;
}

std::string heading(const Setting& setting, std::size_t size, int width) {
    std::string markup =
        label(margin, 32, fmt::format("{} entities: shorter is better", count(size)),
              R"( class="heading")");
    markup += label(
        margin, 51,
        fmt::format("At the right, the best peer's figure over Troupe's. {}.", describe(setting)));

    constexpr int key_width = 70;
    const std::vector<std::string> libraries = libraries_of(setting);
    int x = width - margin - key_width * static_cast<int>(libraries.size());

    for (std::size_t at = 0; at < libraries.size(); ++at, x += key_width) {
        markup += bar(x, 22, 14, at) + label(x + 19, 31, libraries[at]);
    }
    return markup;
}

} // namespace

std::string chart(const Report& report) {
    const auto million = std::ranges::find(report.results, 1'000'000U, &Result::size);
    const std::size_t size =
        million != report.results.end() ? million->size : report.results.at(0).size;
    const std::vector<const Result*> shown = shown_in(report, size);

    const int rows = static_cast<int>(shown.size() + 1) / 2;
    const int bars = static_cast<int>(report.setting.peer_versions.size()) + 1;
    const int row_height = title_height + bars * bar_pitch + group_gap;
    const int width = 2 * (margin + column_width) + column_gap;
    const int height = heading_height + rows * row_height;

    std::string markup =
        fmt::format("<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0}\" height=\"{1}\" "
                    "viewBox=\"0 0 {0} {1}\" role=\"img\">\n"
                    "<title>Troupe's times beside those of other entity systems</title>\n{2}"
                    "<rect class=\"paper\" width=\"{0}\" height=\"{1}\" rx=\"6\"/>\n",
                    width, height, style);
    markup += heading(report.setting, size, width);

    int place = 0;
    for (const Result* result : shown) {
        markup +=
            group(report.setting, *result, margin + place / rows * (column_width + column_gap),
                  heading_height + place % rows * row_height);
        ++place;
    }
    return markup + "</svg>\n";
}

} // namespace troupe::bench
