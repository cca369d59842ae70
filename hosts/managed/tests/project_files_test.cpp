#include "encoding.hpp"
#include "project_files.hpp"
#include "scratch_folder.hpp"

#include <gmock/gmock.h>

#include <random>

namespace project_files_test {

using namespace troupe::managed;
using testing::ElementsAre;
using Files = std::initializer_list<std::pair<const char*, const char*>>;

ProjectFiles project_of(Files files, Syntax syntax = Syntax::csharp) {
    ProjectFiles project(syntax);
    for (const auto& [path, text] : files) {
        project.add(path, text);
    }
    return project;
}

bool needs_helper(const std::string& code, const char* helper = "class Helper {}",
                  Syntax syntax = Syntax::csharp) {
    return project_of({{"user", code.c_str()}, {"helper", helper}}, syntax)
        .needed_by("user")
        .contains("helper");
}

TEST(ProjectFiles, CommentsAndTextNeedNothingAndHideNothingAfterThem) {
    for (const std::string text :
         {"// Helper\n", "/* Helper */", R"("Helper \" Helper")", R"(@"Helper "" \")", R"('"')",
          R"('\'')", R"(""" " Helper \""")", R"("""" """ Helper """")", R"($"Helper {{Helper}}")",
          R"($"{f("}")} Helper")", R"($$"""{"a": 1} Helper""")", "#region Helper's\n", R"("")"}) {
        EXPECT_FALSE(needs_helper(text)) << text;
        EXPECT_TRUE(needs_helper(text + " Helper")) << text;
    }
    EXPECT_FALSE(needs_helper("\"\"\"\n\\\"\"\" Helper\"\"\"", "class Helper {}", Syntax::java));
}

TEST(ProjectFiles, TheHolesOfInterpolatedTextAreCode) {
    for (const char* text : {R"($"a {Helper.x}")", R"($@"{f("a", Helper.x)}")",
                             R"($"{f($"{Helper.x}")}")", R"($$"""{{Helper.x}}""")"}) {
        EXPECT_TRUE(needs_helper(text)) << text;
    }
}

TEST(ProjectFiles, EveryKindOfDeclarationIsFound) {
    for (const char* helper :
         {"public readonly record struct Helper(int X);", "interface Helper<T> {}",
          "enum Helper {}", "namespace A { namespace B { struct Helper {} } }",
          "namespace A; record Helper;", "delegate List<(int, int)> Helper<T>(T x);",
          "class HelperAttribute {}", "class\u00A0Helper\u00A0{}",
          "static class Tools { static T Helper<T>(this T x) => x; }", "global using A = B;",
          "class Box<T> where T : class {} class Helper {}"}) {
        EXPECT_TRUE(needs_helper("Helper", helper)) << helper;
    }
    EXPECT_FALSE(needs_helper("Helper", "class Outer { class Helper {} void Helper() {} }"));
    EXPECT_TRUE(needs_helper("@Helper", "@interface Helper {}", Syntax::java));
    EXPECT_TRUE(needs_helper("import a.b.*;", "package a.b; class Unused {}", Syntax::java));
    EXPECT_TRUE(needs_helper("using A;", "namespace A.B; class Unused {}"));
}

TEST(ProjectFiles, OfTypesWithOneNameTheNearestIsMeantUnlessTheyAreParts) {
    ProjectFiles project = project_of({{"a/Main", "class Main { Tool tool; }"},
                                       {"a/Tool", "class Tool {}"},
                                       {"b/Main", "class Main { Tool tool; }"},
                                       {"b/Tool", "class Tool {}"},
                                       {"c/One", "partial class Both {}"},
                                       {"d/Two", "partial class Both {}"}});

    EXPECT_THAT(project.tied_to("b/Main"), ElementsAre("b/Main", "b/Tool"));
    EXPECT_THAT(project.needed_by("c/One"), ElementsAre("c/One", "d/Two"));
}

TEST(ProjectFiles, ScriptsThatShareAHelperAreTiedButDoNotNeedEachOther) {
    ProjectFiles project = project_of({{"A", "class A { Helper helper; }"},
                                       {"B", "class B { Helper helper; }"},
                                       {"Helper", "class Helper {}"},
                                       {"Apart", "class Apart {}"}});

    EXPECT_THAT(project.tied_to("A"), ElementsAre("A", "B", "Helper"));
    EXPECT_THAT(project.needed_by("A"), ElementsAre("A", "Helper"));
}

TEST(ProjectFiles, TheClassOfAFileIsTheOneWithItsNameOrNearlySo) {
    const Outline outline =
        outline_of("namespace A.B { class BigDoor {} class big_door {} }", Syntax::csharp);

    EXPECT_EQ(outline.class_for("x.y/big_door.cs"), "A.B.big_door");
    EXPECT_EQ(outline.class_for("big-door.cs"), "A.B.BigDoor");
    EXPECT_EQ(outline.class_for("Gate.cs"), "Gate");
}

TEST(ProjectFiles, WhatToolsWriteAndWhatLiesOutsideIsLeftOut) {
    const test_support::ScratchFolder folder;
    for (const char* path : {"game/a/sdk/In.cs", "game/sdk/Out.cs", "game/a/obj/Out.cs",
                             "game/.git/Out.cs", "game/Out.txt", "Out.cs"}) {
        folder.write(path, "global using A;");
    }
    create_symlink(folder.path() / "Out.cs", folder.path() / "game/Link.cs");

    ProjectFiles project(Syntax::csharp);
    project.add_saved(folder.path() / "game", ".cs");
    project.add("Main.cs", "");
    EXPECT_THAT(project.tied_to("Main.cs"), ElementsAre("Main.cs", "a/sdk/In.cs"));
}

TEST(ProjectFiles, EachEncodingGivesTheSameText) {
    using namespace std::string_literals;
    EXPECT_EQ(decoded_text("\xEF\xBB\xBFzé€🎭"), "zé€🎭");
    EXPECT_EQ(decoded_text("\xFF\xFEz\0\xE9\0\xAC\x20\x3C\xD8\xAD\xDF"s), "zé€🎭");
    EXPECT_EQ(decoded_text("\xFE\xFF\0z\0\xE9\x20\xAC\xD8\x3C\xDF\xAD"s), "zé€🎭");
    EXPECT_EQ(decoded_text("z\0\xE9\0"s), "zé");
}

TEST(ProjectFiles, AnyJumbleGivesOnlyWordsThatAreInIt) {
    const std::array pieces{"\"",     "\"\"\"",    "'",     "\\", "$",      "@",
                            "{",      "}",         "/*",    "*/", "//",     "\n",
                            "#",      "(",         "<",     ".",  "class ", "namespace ",
                            "using ", "delegate ", "this ", "x ", "\xFF"};
    std::mt19937 random(7);

    for (int round = 0; round < 2000; ++round) {
        std::string text;
        for (auto count = random() % 24; count > 0; --count) {
            text += pieces[random() % pieces.size()];
        }
        for (const Syntax syntax : {Syntax::csharp, Syntax::java}) {
            for (const std::string& word : outline_of(text, syntax).mentions) {
                ASSERT_THAT(text, testing::HasSubstr(word));
            }
        }
    }
}

} // namespace project_files_test
