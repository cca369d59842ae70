#include "json/text_encoding.hpp"
#include "project_folder.hpp"

#include <troupe/scene/component_data.hpp>
#include <troupe/scene/json.hpp>

#include <cmath>

namespace json_test {

using namespace troupe;
using namespace project_folder;
using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;

std::vector<std::string> faults_in(const std::string& bytes) {
    Diagnostics diagnostics;
    JsonDocument::parse(bytes, "typed.json", diagnostics);
    return lines_of(diagnostics);
}

std::string with_line_ends(std::string_view text, std::string_view line_end) {
    std::string result;
    for (const char& byte : text) {
        result += byte == '\n' ? line_end : std::string_view(&byte, 1);
    }
    return result;
}

/// Every way in which an editor may save the text.
std::vector<std::string> savings_of(std::string_view text) {
    std::vector<std::string> savings;
    for (const std::string_view line_end : {"\n", "\r\n", "\r"}) {
        for (const TextEncoding encoding : {TextEncoding::utf8, TextEncoding::utf16_little_endian,
                                            TextEncoding::utf16_big_endian}) {
            for (const bool mark : {false, true}) {
                savings.push_back(detail::encode(with_line_ends(text, line_end), {encoding, mark}));
            }
        }
    }
    return savings;
}

TEST(Json, Utf16IsDecodedInBothByteOrdersWithItsSurrogatePairs) {
    EXPECT_EQ(parse_value("\xFF\xFE\"\0\xE9\0\x3C\xD8\xAD\xDF\"\0"s), Value("é🎭"));
    EXPECT_EQ(parse_value("\xFE\xFF\0\"\0\xE9\xD8\x3C\xDF\xAD\0\""s), Value("é🎭"));
}

TEST(Json, EncodingLineEndsCommentsAndTrailingCommasChangeNoValue) {
    const std::string typed = "// Über \"uns\"\n{\n\t\"url\": \"a://b /* c */\", // why\n"
                              "  /* one\n two */ \"門\": [1, -2e2, /**/ \"\\u00e9\\n🎭\",],\n}\n//";

    for (const std::string& bytes : savings_of(typed)) {
        EXPECT_EQ(to_json(parse_value(bytes)),
                  R"({"url": "a://b /* c */", "門": [1, -200.0, "é\n🎭"]})");
    }
}

TEST(Json, AFaultIsAtTheSameLineAndCharacterHoweverTheFileWasSaved) {
    for (const std::string& bytes : savings_of("{\n// é\n\"門\": oops}")) {
        EXPECT_THAT(faults_in(bytes), ElementsAre(HasSubstr("typed.json:3:6: error")));
    }
}

TEST(Json, EachSlipIsExplainedWhereItIs) {
    const Mistake mistakes[] = {
        {"^", "the file is empty"},
        {"^ // nothing\n", "the file is empty"},
        {"{\"a\": 1\n ^\"b\": 2}", "is a comma missing"},
        {R"({^a: 1})", "put it in double quotes"},
        {R"({^'a': 1})", "straight double quotes"},
        {R"({"a": ^“b”})", "straight double quotes"},
        {"{\"a\":^\xC2\xA0 1}", "U+00A0"},
        {R"({"a" ^1})", "':' after the key"},
        {R"({"a": ^True})", "lower case"},
        {R"([^NaN])", "must be finite"},
        {R"([^-Infinity])", "must be finite"},
        {R"([^.5])", "write numbers like"},
        {R"([^1.])", "write numbers like"},
        {R"([^01])", "write numbers like"},
        {R"([^+1])", "write numbers like"},
        {R"([^0x10])", "write numbers like"},
        {R"([^1.0f])", "write numbers like"},
        {R"([^nulls])", "lower case"},
        {R"([1,^,2])", "expected a value"},
        {R"([^,])", "expected a value"},
        {R"([1^})", "',' or ']'"},
        {R"({"a": ^[1, 2)", "never closed"},
        {R"({} ^{})", "the end of the file"},
        {R"([]^])", "the end of the file"},
        {R"([^/* )", "comment is never closed"},
        {"{\n^# note\n}", "a comment starts with //"},
        {"{\n^<<<<<<< HEAD\n}", "merge conflict"},
        {"^```json\n{}\n```", "Markdown fence"},
        {"[^\"a\n\"]", "not closed on its line"},
        {"[\"a^\t\"]", "raw tab"},
        {R"(["C:^\games"])", "separate folders with /"},
        {R"(["^\ud83c"])", "half of a surrogate pair"},
        {R"(["^\udc00"])", "half of a surrogate pair"},
        {"[\"caf^\xE9\"]", "not UTF-8"},
        {"{\"a\": 1,\n ^\"a\": 2}", "the key \"a\" is repeated (it is first on line 1"},
        {R"({"a": 1, ^"\u0061": 2})", "is repeated"},
        {R"({"": 1, "b": 2, ^"": 3})", "is repeated"},
    };

    for (const Mistake& mistake : mistakes) {
        expect_only(mistake, faults_in(mistake.text()));
    }
}

TEST(Json, ARepeatedKeyIsFoundInALargeObject) {
    std::string members;
    for (int number = 0; number < 100; ++number) {
        members += "\"key" + std::to_string(number) + "\": 0, ";
    }

    const Mistake mistake{"{" + members + R"(^"key42": 1})", "is repeated"};
    expect_only(mistake, faults_in(mistake.text()));
}

TEST(Json, EncodingsThatCannotBeReadAreNamed) {
    EXPECT_THAT(faults_in("\xFF\xFE\0\0{\0\0\0"s), ElementsAre(HasSubstr("UTF-32")));
    EXPECT_THAT(faults_in("\xFF\xFE{\0}"s), ElementsAre(HasSubstr("middle of a character")));
}

TEST(Json, BracketsNestToTheLimitAndNoFurther) {
    const auto nested = [](std::size_t depth) {
        return std::string(depth, '[') + std::string(depth, ']');
    };

    EXPECT_THAT(faults_in(nested(max_json_depth)), ElementsAre());
    EXPECT_THAT(faults_in(nested(max_json_depth + 1)), ElementsAre(HasSubstr("more than 512")));
    EXPECT_THAT(faults_in(std::string(1'000'000, '[')), ElementsAre(HasSubstr(":1:513: error")));
}

TEST(Json, AWholeNumberIsExactHoweverItIsSpelt) {
    const std::pair<const char*, std::optional<std::int64_t>> numbers[] = {
        {"2", 2},
        {"2.0", 2},
        {"2e3", 2000},
        {"-0", 0},
        {"9007199254740993", 9'007'199'254'740'993},
        {"9007199254740993.0", 9'007'199'254'740'993},
        {"9223372036854775807", INT64_MAX},
        {"-9223372036854775808", INT64_MIN},
        {"9223372036854775808", {}},
        {"2.5", {}},
        {"1e999", {}},
        {"\"2\"", {}},
    };

    for (const auto& [text, whole] : numbers) {
        Diagnostics none;
        EXPECT_EQ(JsonDocument::parse(text, {}, none)->root().integer(), whole) << text;
    }
}

TEST(Json, ANumberBeyondADoubleIsInfiniteOrZero) {
    const Value numbers = parse_value("[1e999, -1e999, 1e-999, 0." + std::string(400, '0') + "1]");
    EXPECT_EQ(numbers, Value(Value::Array{HUGE_VAL, -HUGE_VAL, 0.0, 0.0}));
}

TEST(Json, AFloatIsWrittenAsItWasTypedAndADoubleInFull) {
    EXPECT_EQ(to_json(Value::Array{0.1F, 0.1, 1.0 / 3, 3, 3.0, std::nan(""), "\"\x01\xFF"}),
              R"([0.1, 0.1, 0.3333333333333333, 3, 3.0, null, "\"\u0001�"])");
}

TEST(Json, MergingFollowsTheRulesOfAMergePatch) {
    const std::array<const char*, 3> merges[] = {
        {R"({"a": 1, "b": 2})", R"({"b": 3, "c": 4})", R"({"a": 1, "b": 3, "c": 4})"},
        {R"({"a": {"b": 1, "c": 2}})", R"({"a": {"b": null}})", R"({"a": {"c": 2}})"},
        {R"({"a": [1, 2]})", R"({"a": [null]})", R"({"a": [null]})"},
        {R"({"a": 1})", R"({"a": {"b": 2, "c": null}})", R"({"a": {"b": 2}})"},
        {R"({"a": null})", R"({"b": null})", R"({"a": null})"},
    };

    for (const auto& [base, patch, expected] : merges) {
        Diagnostics none;
        const auto first = JsonDocument::parse(base, {}, none);
        const auto second = JsonDocument::parse(patch, {}, none);
        const auto merged = JsonDocument::merge(first->root(), {}, second->root(), {});
        EXPECT_EQ(to_json(to_value(merged->root())), expected);
    }
}

using JsonFiles = ProjectFolder;

TEST_F(JsonFiles, WhatCannotBeReadIsNamedWithTheReason) {
    write("huge.json", "");
    std::filesystem::resize_file(root / "huge.json", max_file_bytes + 1);

    for (const char* name : {"absent.json", "huge.json", "../game"}) {
        EXPECT_EQ(JsonDocument::read(root / name, diagnostics), nullptr);
    }
    EXPECT_THAT(reported(),
                ElementsAre("absent.json:0:0: error: there is no such file",
                            "huge.json:0:0: error: the file is larger than the limit of 256 MiB",
                            "game:0:0: error: this is a folder, not a file"));
}

} // namespace json_test
