// Keeps the manual honest. An example in it must also stand, line for line, in a file that the
// tests compile or run, so it breaks the build when the product moves on without it.

#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <set>
#include <sstream>
#include <string>
#include <vector>

namespace docs_test {

namespace fs = std::filesystem;

struct Example {
    int line = 0;
    std::string language;
    std::string text;
};

struct Page {
    std::vector<Example> examples;
    std::string prose;
};

/// Without indentation, blank lines or carriage returns.
std::string flatten(std::istream&& text) {
    std::string flat;
    for (std::string line; std::getline(text, line);) {
        const std::size_t first = line.find_first_not_of(" \t\r");
        if (first != std::string::npos) {
            flat += line.substr(first, line.find_last_not_of(" \t\r") - first + 1) + '\n';
        }
    }
    return flat;
}

Page parse(std::istream&& markdown) {
    Page page;
    bool in_example = false;
    int number = 0;

    for (std::string raw; std::getline(markdown, raw);) {
        ++number;
        const std::string line = flatten(std::istringstream(raw));

        if (!line.starts_with("```")) {
            (in_example ? page.examples.back().text : page.prose) += line;
            continue;
        }

        in_example = !in_example;
        if (in_example) {
            page.examples.push_back({number, line.substr(3, line.size() - 4), ""});
        }
    }
    return page;
}

/// The last line need not end its line in the source, where a string's quote may follow it.
bool stands_in(const Example& example, const std::string& source) {
    return source.find(example.text.substr(0, example.text.size() - 1)) != std::string::npos;
}

std::vector<fs::path> pages() {
    std::vector<fs::path> found;
    for (const char* folder : {"", "docs", "docs/languages"}) {
        std::error_code missing;
        for (const fs::path& file :
             fs::directory_iterator(fs::path(TROUPE_SOURCE) / folder, missing)) {
            if (file.extension() == ".md") {
                found.push_back(file);
            }
        }
    }
    return found;
}

/// The text of every example and test.
std::string exercised_code() {
    std::string code;
    for (const char* top : {"apps", "examples", "hosts", "libs", "tests"}) {
        for (fs::recursive_directory_iterator file(fs::path(TROUPE_SOURCE) / top);
             file != fs::recursive_directory_iterator(); ++file) {
            const fs::path place = file->path().lexically_relative(TROUPE_SOURCE);
            const bool exercised = std::ranges::any_of(place, [](const fs::path& part) {
                return part == "examples" || part == "template" || part == "templates" ||
                       part == "tests";
            });

            if (place.filename() == "node_modules" || place.filename() == "sdk") {
                file.disable_recursion_pending();
            } else if (exercised && file->is_regular_file() && place.extension() != ".md") {
                code += flatten(std::ifstream(file->path()));
            }
        }
    }
    return code;
}

TEST(Manual, AnExampleMatchesDespiteIndentationButNotAfterAnEdit) {
    const Page page = parse(std::istringstream("Say:\n\n  ```lua\n  go(1)\n\n  stop()\n  ```\n"));

    ASSERT_EQ(page.examples.size(), 1U);
    EXPECT_EQ(page.examples[0].language, "lua");
    EXPECT_EQ(page.examples[0].line, 3);
    EXPECT_TRUE(stands_in(page.examples[0], flatten(std::istringstream("\tgo(1)\r\nstop()"))));
    EXPECT_FALSE(stands_in(page.examples[0], flatten(std::istringstream("go(2)\nstop()"))));
}

TEST(Manual, EveryExampleStandsInAFileThatTheTestsCompileOrRun) {
    const std::string code = exercised_code();
    int checked = 0;

    for (const fs::path& page : pages()) {
        for (const Example& example : parse(std::ifstream(page)).examples) {
            // What is typed at a terminal, or comes out of one, is in no file.
            const std::set<std::string> unchecked{"", "sh", "console", "text", "cmake"};
            if (!unchecked.contains(example.language)) {
                ++checked;
                EXPECT_TRUE(stands_in(example, code))
                    << page.string() << ':' << example.line
                    << ": no file under examples/ or a tests/ folder has this example";
            }
        }
    }
    EXPECT_GT(checked, 0);
}

TEST(Manual, EveryLinkToAFileLeadsToOne) {
    for (const fs::path& page : pages()) {
        const std::string prose = parse(std::ifstream(page)).prose;

        for (std::size_t at = prose.find("]("); at != std::string::npos;
             at = prose.find("](", at + 1)) {
            const std::string link = prose.substr(at + 2, prose.find_first_of("#)", at) - at - 2);
            const bool in_code = std::count(prose.data(), prose.data() + at, '`') % 2 == 1;

            if (!in_code && link.find("://") == std::string::npos) {
                EXPECT_TRUE(fs::exists(page.parent_path() / link)) << page.string() << ": " << link;
            }
        }
    }
}

} // namespace docs_test
