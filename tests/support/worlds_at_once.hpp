#pragma once

#include "scratch_folder.hpp"

#include <troupe/runtime.hpp>

#include <thread>

namespace test_support {

/// Plays two instances of a script in each of several worlds at once, each on a thread of its own.
/// Returns what each world printed, its problems included.
inline std::vector<std::string> play_at_once(const std::string& file, std::string_view code,
                                             std::size_t worlds, int frames) {
    const ScratchFolder folder;
    const std::string script = R"(", "components": {"Script": {"module": "script://)" + file;
    folder.write(file, code);
    folder.write("main.scene.json", R"({"entities": [{"id": "a)" + script + R"("}}}, {"id": "b)" +
                                        script + R"("}}}]})");

    const auto play = [&](std::string& output) {
        const auto keep = [&](std::string_view text) { output += text; };
        troupe::Diagnostics diagnostics;
        const auto runtime = troupe::Runtime::open(folder.path() / "main.scene.json", diagnostics,
                                                   {.on_output = keep, .on_problem = keep});
        if (!runtime || !runtime->load(diagnostics)) {
            output = diagnostics.to_text();
            return;
        }

        runtime->start();
        for (int frame = 0; frame < frames; ++frame) {
            runtime->step();
        }
        runtime->stop();
    };

    std::vector<std::string> outputs(worlds);
    std::vector<std::jthread> threads;
    threads.reserve(worlds);
    for (std::string& output : outputs) {
        threads.emplace_back(play, std::ref(output));
    }
    threads.clear();
    return outputs;
}

} // namespace test_support
