#include "project_folder.hpp"

namespace diagnostics_test {

using namespace troupe;
using namespace project_folder;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;

TEST(Diagnostics, TheTextHasThePlaceTheLineACaretAndTheHint) {
    const SourceText source("a.json", "{\r\n\t\"é\": oops\r\n}");
    Diagnostics diagnostics;
    diagnostics.error({&source, 10}, "what is wrong", "what to do");

    EXPECT_EQ(diagnostics.to_text(), "a.json:2:7: error: what is wrong\n"
                                     "     \"é\": oops\n"
                                     "          ^\n"
                                     "    hint: what to do\n");
}

TEST(Diagnostics, TheJsonHasTheSameFactsForEditors) {
    const SourceText source("a\"b.json", "[1]");
    Diagnostics diagnostics;
    diagnostics.warning({&source, 1}, "odd", "even");

    EXPECT_EQ(parse_value(diagnostics.to_json()),
              parse_value(R"({"errors": 0, "warnings": 1, "diagnostics": [
                  {"severity": "warning", "file": "a\"b.json", "line": 1, "column": 2,
                   "message": "odd", "hint": "even", "source_line": "[1]"}]})"));
}

TEST(Diagnostics, ALongLineIsCutDownToThePartAroundTheFault) {
    const SourceText source("a.json", std::string(5000, 'a') + '!' + std::string(5000, 'z'));
    const SourceLocation at = source.locate(5000);

    EXPECT_EQ(at.column, 5001U);
    EXPECT_LT(at.source_line.size(), 200U);
    EXPECT_EQ(at.source_line[at.source_column - 1], '!');
}

TEST(Diagnostics, AFilesControlCharactersNeverReachTheTerminal) {
    const SourceText source("a\x1B.json", "\x1B[2J\xC2\x9B");
    Diagnostics diagnostics;
    diagnostics.error({&source, 0}, "bad \x1B", "\x1B");

    EXPECT_EQ(diagnostics.to_text().find_first_of("\x1B\x9B"), std::string::npos);
}

TEST(Diagnostics, FaultsAreListedOnceEachFromTopToBottom) {
    const SourceText source("a.json", "1\n2\n");
    Diagnostics diagnostics;
    diagnostics.error({&source, 2}, "second");
    diagnostics.warning({&source, 0}, "first");
    diagnostics.error({&source, 2}, "second");

    EXPECT_THAT(lines_of(diagnostics),
                ElementsAre("a.json:1:1: warning: first", "a.json:2:1: error: second"));
}

TEST(Diagnostics, AFloodOfWarningsIsCountedAndHidesNoError) {
    Diagnostics diagnostics;
    for (std::size_t number = 0; number < Diagnostics::max_kept + 5; ++number) {
        diagnostics.warning({}, std::to_string(number));
    }
    diagnostics.error({}, "the one that matters");

    EXPECT_EQ(diagnostics.warning_count(), Diagnostics::max_kept + 5);
    EXPECT_THAT(diagnostics.to_text(), EndsWith("error: the one that matters\n... and 5 more\n"));
}

TEST(Diagnostics, StrictnessTurnsWarningsIntoErrors) {
    Diagnostics diagnostics;
    diagnostics.warning({}, "odd");
    EXPECT_EQ(failure_of([&] { diagnostics.throw_if_errors(); }), "");

    diagnostics.promote_warnings();
    EXPECT_EQ(failure_of([&] { diagnostics.throw_if_errors(); }), "odd");
}

TEST(Diagnostics, OnlyANameThatIsCloseIsSuggested) {
    const std::string_view known[] = {"position", "rotation", "scale", "flip_x", "z"};
    const std::pair<const char*, const char*> slips[] = {
        {"positon", "position"},
        {"ROTATION", "rotation"},
        {"sacle", "scale"},
        {"flipX", "flip_x"},
        {"pos", "position"},
        {"velocity", ""},
        {"", ""},
        {"q", ""},
        {"Z", "z"},
    };

    for (const auto& [typed, meant] : slips) {
        EXPECT_EQ(nearest_name(typed, known), meant) << typed;
    }
}

} // namespace diagnostics_test
