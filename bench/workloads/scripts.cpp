// What it costs a script to call a service, and to loop over columns. The scripts, and the rules
// that they follow, are in bench/scripts.

#if __has_include(<troupe/runtime.hpp>)

#include "harness/suite.hpp"
#include "scratch_folder.hpp"

#include <troupe/runtime.hpp>
#include <troupe/script/scripts.hpp>

#include <fmt/core.h>

namespace troupe::bench::scripts {

namespace fs = std::filesystem;

struct Language {
    const char* name;
    const char* title;
    const char* host;
    const char* extension;
};

constexpr std::array<Language, 10> languages{{
    {"lua", "Lua 5.4", "lua54", ".lua"},
    {"luajit", "LuaJIT", "luajit", ".jit.lua"},
    {"luau", "Luau", "luau", ".luau"},
    {"javascript", "JavaScript", "javascript", ".js"},
    {"python", "Python", "python", ".py"},
    {"c", "C", "native", ".c"},
    {"cpp", "C++", "native", ".cpp"},
    {"csharp", "C#", "csharp", ".cs"},
    {"java", "Java", "java", ".java"},
    {"php", "PHP", "php", ".php"},
}};

/// One script, alone in a project. A run is a frame.
class ScriptedFrame final : public Trial {
public:
    ScriptedFrame(std::size_t size, const fs::path& script, std::string_view host, bool bare)
        : size_(size) {
        folder_.write(script.filename(), test_support::read_file(script));
        folder_.write("scenes/main.scene.json", R"({"entities": []})");
        folder_.write("troupe.project.json", fmt::format(R"({{"simulation": {{"max_entities": {}}},
                          "scripting": {{"entry": "script://{}", "language": "{}",
                                         "time_budget_seconds": 600}}}})",
                                                         size + 1000, script.filename().string(),
                                                         host == "luajit" ? host : "lua54"));

        Diagnostics diagnostics;
        runtime_ = Runtime::open(folder_.path(), diagnostics);
        if (!runtime_ || !runtime_->load(diagnostics)) {
            throw Error(diagnostics.to_text());
        }

        add_services(service_table(runtime_->world()), bare);
        runtime_->start();

        // Enough for the runtimes that compile what is hot to have done so.
        constexpr std::size_t warm_up_operations = 3'000'000;
        for (std::size_t done = 0; done < warm_up_operations; done += size) {
            run();
        }
    }

    void run() override { runtime_->step(); }
    std::size_t operations() const override { return size_; }

    std::optional<double> checksum() override {
        runtime_->stop();
        if (runtime_->failures() != 0 || !reported_) {
            throw Error("a benchmark's script failed, or reported nothing");
        }
        return reported_;
    }

private:
    void add_services(ServiceTable& table, bool bare) {
        table.add(
            "Bench.larger(first, second)", "The larger of two numbers.",
            [](const World&, double left, double right) { return left > right ? left : right; });
        table.add("Bench.is_bare()", "Whether this is the baseline.",
                  [bare](World&) { return bare; });
        table.add("Bench.size()", "How many calls or entities.", [this](World&) { return size_; });
        table.add("Bench.library()", "The path of the bare functions.",
                  [](World&) { return std::string_view(TROUPE_BENCH_BARE_LIBRARY); });
        table.add("Bench.report(sum)", "Gives the checksum.",
                  [this](World&, double sum) { reported_ = sum; });
    }

    std::size_t size_;
    std::optional<double> reported_;
    test_support::ScratchFolder folder_;
    std::unique_ptr<Runtime> runtime_;
};

void add_for(Suite& suite, const Language& language, const std::string& stem,
             const Workload& workload) {
    const fs::path script = fs::path(TROUPE_BENCH_SCRIPTS) / (stem + language.extension);
    const fs::path host = fs::path(TROUPE_BENCH_HOSTS) / fmt::format("{}.so", language.host);

    if (exists(script) && exists(host)) {
        suite.add(workload);
        suite.enter<ScriptedFrame>(workload.name, troupe_itself, script, language.host, false);
        suite.enter<ScriptedFrame>(workload.name, workload.target.rival, script, language.host,
                                   true);
    }
}

const Registration registration([](Suite& suite) {
    for (const Language& language : languages) {
        add_for(suite, language, "call/Call",
                {.name = fmt::format("call-{}", language.name),
                 .summary = fmt::format("Call a service from {}", language.title),
                 .target = within(3, "bare function"),
                 .unit = Unit::nanoseconds_an_operation,
                 .sizes = {100'000}});

        // There the loop itself is interpreted, and would hide any cost of the views.
        const bool interpreted = std::string_view(language.name) == "javascript";
        add_for(suite, language, "iterate/iterate",
                {.name = fmt::format("columns-{}", language.name),
                 .summary = fmt::format("Move every entity from {}", language.title),
                 .target = interpreted ? beside("bare arrays") : within(1.2, "bare arrays")});
    }
});

} // namespace troupe::bench::scripts

#endif
