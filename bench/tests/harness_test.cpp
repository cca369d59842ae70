#include "harness/chart.hpp"
#include "harness/measure.hpp"
#include "harness/publish.hpp"
#include "harness/report.hpp"
#include "scratch_folder.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

namespace troupe::bench::harness_test {

using testing::HasSubstr;
using testing::Not;

/// Reads 1, 2, 3 and so on, and signs the log at each run.
class Counter final : public Trial {
public:
    Counter(std::size_t, char sign, std::string* log, double sum)
        : sign_(sign), log_(log), sum_(sum) {}

    void run() override {
        *log_ += sign_;
        ++runs_;
    }

    std::optional<double> reading() const override { return runs_; }
    std::optional<double> checksum() override { return sum_; }

private:
    char sign_;
    std::string* log_;
    double sum_;
    double runs_ = 0;
};

Result race(std::string& log, Sampling sampling, std::size_t rounds, double rival_sum = 1000) {
    Suite suite;
    suite.enter<Counter>("race", "Hare", 'h', &log, rival_sum);
    suite.enter<Counter>("race", troupe_itself, 't', &log, 1000.0);

    const Workload workload{.name = "race", .target = at_most(1), .sampling = sampling};
    return measure(suite, workload, 1'000'000, {.rounds = rounds});
}

Setting two_peers() {
    return {"An abacus", {{"Hare", "1.0"}, {"Snail", "2.0"}}};
}

Result result_of(double ours, std::vector<Score> others, Target target = faster_than(peers, 2)) {
    return {.workload = "race",
            .summary = "Run <fast> & far",
            .size = 1'000'000,
            .target = std::move(target),
            .ours = {troupe_itself, ours},
            .others = std::move(others)};
}

TEST(Measuring, ContestantsLeadOffInRotationAndScoreTheirMedian) {
    std::string log;
    const Result result = race(log, Sampling::few, 3);

    EXPECT_EQ(log, "thhtth");
    EXPECT_EQ(result.ours.figure, 2);
    EXPECT_EQ(result.runs, 3U);
}

TEST(Measuring, RivalsRunEquallyOftenAndTheOpeningRoundDoesNotCount) {
    std::string log;
    const Result result = race(log, Sampling::turns, 1);

    EXPECT_EQ(std::ranges::count(log, 't'), std::ranges::count(log, 'h'));
    EXPECT_EQ(result.runs, 1U);
    EXPECT_GT(result.ours.figure, 1);
}

TEST(Measuring, FramesGiveTheWorstBesideTheMedianAndThe99thPercentile) {
    std::string log;
    const Result result = race(log, Sampling::frames, 5);

    EXPECT_EQ(result.ours.figure, 500);
    EXPECT_EQ(result.others.at(0).figure, 251);
    EXPECT_EQ(result.others.at(1).figure, 496);
}

TEST(Measuring, ChecksumsMustAgreeToAPartInAMillion) {
    std::string log;

    EXPECT_TRUE(race(log, Sampling::few, 1, 1000.0005).checksums_agree);
    EXPECT_EQ(judge({}, race(log, Sampling::few, 1, 1000.002)), Verdict::checksums_differ);
    EXPECT_FALSE(race(log, Sampling::few, 1, std::nan("")).checksums_agree);
}

TEST(Judging, ATargetIsHeldAgainstTheFastestPeerAndNotTheBaseline) {
    const std::vector<Score> others{{plain_arrays, 1}, {"Hare", 10}, {"Snail", 90}};

    EXPECT_EQ(judge(two_peers(), result_of(5, others)), Verdict::met);
    EXPECT_EQ(judge(two_peers(), result_of(5.1, others)), Verdict::missed);
    EXPECT_EQ(judge(two_peers(), result_of(5, others, within(4, plain_arrays))), Verdict::missed);
    EXPECT_EQ(judge(two_peers(), result_of(5, others, at_most(5))), Verdict::met);
    EXPECT_EQ(judge(two_peers(), result_of(5, others, beside(peers))), Verdict::no_target);
}

TEST(Judging, ARowWhosePeerIsAbsentReadsNotMeasured) {
    EXPECT_THAT(table_row(two_peers(), result_of(5, {{plain_arrays, 1}})),
                HasSubstr("not measured"));
}

TEST(Reporting, AFigureHasThreeSignificantDigitsOrAllItsWholeOnes) {
    EXPECT_EQ(figure(0.012345), "0.0123");
    EXPECT_EQ(figure(9.996), "10.0");
    EXPECT_EQ(figure(1234567.8), "1,234,568");
    EXPECT_EQ(count(1), "1");
}

TEST(Reporting, JsonGivesEveryFigureWithItsTargetAndVerdict) {
    EXPECT_EQ(to_json({two_peers(), {result_of(5, {{"Hare", 10.5}})}}),
              R"({"machine": "An abacus", "peers": {"Hare": "1.0", "Snail": "2.0"}, "results": [
  {"workload": "race", "summary": "Run <fast> & far", "entities": 1000000, "unit": "ns/entity", )"
              R"("runs": 1, "figures": {"Troupe": 5, "Hare": 10.5}, )"
              R"("target": {"rival": "fastest peer", "limit": 0.5}, "verdict": "met"}
]})");
}

TEST(Charting, BarsAreInProportionAndTextStaysText) {
    const std::string picture = chart({two_peers(), {result_of(5, {{"Hare", 10}})}});

    EXPECT_THAT(picture, HasSubstr(R"(width="145.0")"));
    EXPECT_THAT(picture, HasSubstr(R"(width="290.0")"));
    EXPECT_THAT(picture, HasSubstr(">2.0×<"));
    EXPECT_THAT(picture, HasSubstr("Run &lt;fast> &amp; far"));
}

TEST(Publishing, ReplacesOnlyTheFiguresAndSaysWhereAPeerIsAhead) {
    const test_support::ScratchFolder docs;
    docs.write("performance.md", "Before.\n<!-- From here on, `./dev figures` writes. -->\nStale.\n"
                                 "<!-- Up to here, `./dev figures` writes. -->\nAfter.\n");

    const Report report{two_peers(), {result_of(15, {{"Hare", 10}})}};
    publish(report, docs.path());
    const std::string page = docs.read("performance.md");

    EXPECT_TRUE(page.starts_with("Before.\n") && page.ends_with("\nAfter.\n"));
    EXPECT_THAT(page, Not(HasSubstr("Stale.")));
    EXPECT_THAT(page, HasSubstr("0 met, 1 missed"));
    EXPECT_THAT(page, HasSubstr("`race` at 1,000,000: Troupe takes 1.50× the time of Hare."));
    EXPECT_EQ(docs.read("performance.svg"), chart(report));

    publish(report, docs.path());
    EXPECT_EQ(docs.read("performance.md"), page);
}

TEST(Publishing, RefusesAPageWithNoPlaceForFiguresAndLeavesItAlone) {
    const test_support::ScratchFolder docs;
    EXPECT_THROW(check_page_in(docs.path()), std::runtime_error);

    docs.write("performance.md", "Only prose.\n");
    EXPECT_THROW(publish({two_peers(), {result_of(5, {})}}, docs.path()), std::runtime_error);
    EXPECT_EQ(docs.read("performance.md"), "Only prose.\n");
    EXPECT_FALSE(docs.has("performance.svg"));
}

} // namespace troupe::bench::harness_test
