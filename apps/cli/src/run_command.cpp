#include "commands.hpp"
#include "console.hpp"
#include "playback.hpp"
#include "result_file.hpp"
#include "tbb_executor.hpp"

#include <troupe/runtime/dump.hpp>
#include <troupe/runtime/runtime.hpp>
#include <troupe/scene/outbox.hpp>
#include <troupe/snapshot/state_hash.hpp>

#include <fmt/core.h>
#include <platform/signals.hpp>

#include <array>
#include <fstream>
#include <iostream>

namespace troupe::cli {
namespace {

/// A project's files must be ordinary ones, but input may come from the program that makes it.
std::optional<InputReplay> read_replay(const std::filesystem::path& file,
                                       Diagnostics& diagnostics) {
    std::error_code ignored;
    if (file != "-" && !is_fifo(file, ignored)) {
        return InputReplay::read(file, diagnostics);
    }

    std::ifstream pipe;
    if (file != "-") {
        pipe.open(file, std::ios::binary);
    }
    std::istream& stream = file == "-" ? std::cin : pipe;

    std::string bytes;
    for (std::array<char, 1 << 16> block{}; stream && bytes.size() <= max_file_bytes;) {
        stream.read(block.data(), block.size());
        bytes.append(block.data(), static_cast<std::size_t>(stream.gcount()));
    }

    const std::string name = file == "-" ? "<standard input>" : file.string();
    const auto document = JsonDocument::parse(std::move(bytes), name, diagnostics);
    return document ? InputReplay::read(document->root(), diagnostics) : std::nullopt;
}

void check_result_files(const RunArguments& arguments, Diagnostics& diagnostics) {
    const std::filesystem::path inputs[] = {arguments.path, arguments.input, arguments.load};
    const auto check = [&](const std::filesystem::path& file, std::string_view what,
                           std::span<const std::filesystem::path> protected_files) {
        if (!file.empty()) {
            check_result_file(file, what, protected_files, diagnostics);
        }
    };

    check(arguments.dump, "the dump", inputs);
    check(arguments.record, "the recording", inputs);
    check(arguments.screenshot, "the screenshot", inputs);

    // A save may replace the one that the run started from.
    check(arguments.save, "the save", std::span(inputs).first(2));
}

struct PreparedRun {
    std::unique_ptr<Runtime> runtime;
    std::optional<InputReplay> replay;
};

/// Has no runtime, with the reasons written out, unless every file that it starts from is sound.
PreparedRun prepare_run(const RunArguments& arguments, Executor& executor) {
    Diagnostics diagnostics;
    auto runtime = Runtime::open(arguments.path, diagnostics,
                                 {.seed = arguments.seed,
                                  .executor = &executor,
                                  .scripts = !arguments.no_scripts,
                                  .extra_scripts = arguments.scripts,
                                  .on_output = write_output,
                                  .on_problem = write_problems,
                                  .save_folder = arguments.save_folder});
    const bool loaded =
        runtime && (arguments.load.empty() ? runtime->load(diagnostics)
                                           : runtime->load_save_file(arguments.load, diagnostics));

    std::optional<InputReplay> replay;
    if (!arguments.input.empty()) {
        replay = read_replay(arguments.input, diagnostics);
    }
    check_result_files(arguments, diagnostics);

    write_problems(diagnostics.to_text());
    if (!loaded || diagnostics.has_errors()) {
        return {};
    }

    if (replay) {
        runtime->replay(*replay);
    }
    return {std::move(runtime), std::move(replay)};
}

/// Null for a headless run. One that needs nobody at the keys plays headless if it must.
std::unique_ptr<Display> choose_display(World& world, const RunArguments& arguments) {
    if (arguments.headless) {
        return nullptr;
    }

    std::string obstacle;
    if (auto display = open_display(world, arguments.size.value_or(FrameSize{}),
                                    arguments.input.empty(), obstacle)) {
        return display;
    }

    if (!arguments.frames && arguments.input.empty()) {
        throw Error("cannot open a window: " + obstacle +
                    "\nTo play without one, add --headless. --frames N --screenshot FILE shows "
                    "what it looks like.");
    }
    write_note("troupe: playing headless, since " + obstacle + '\n');
    return nullptr;
}

/// Reports what a stage of the run throws, so that the stages after it still happen.
template <class Stage>
bool attempt(Stage stage) {
    try {
        stage();
        return true;
    } catch (const Error& error) {
        write_error(error.what());
        return false;
    }
}

/// Each is tried, whatever becomes of the others.
bool write_results(World& world, const RunArguments& arguments, const Playback& playback,
                   Display* display) {
    bool sound = true;

    if (!arguments.record.empty()) {
        sound &= attempt([&] { write_result_file(arguments.record, playback.recording()); });
    }
    if (!arguments.dump.empty()) {
        sound &= attempt([&] { write_result_file(arguments.dump, dump_json(world)); });
    }
    if (!arguments.save.empty()) {
        sound &= attempt([&] {
            write_result_file(arguments.save, save_world(world, save_format_for(arguments.save)));
        });
    }
    if (arguments.hash) {
        sound &= attempt([&] { write_output(fmt::format("{:016x}\n", state_hash(world))); });
    }
    if (!arguments.screenshot.empty()) {
        sound &= attempt([&] {
            write_result_file(
                arguments.screenshot,
                display != nullptr
                    ? display->screenshot(arguments.size)
                    : screenshot_without_display(world, arguments.size.value_or(FrameSize{})));
        });
    }
    return sound;
}

} // namespace

ExitStatus run_command(const RunArguments& arguments) {
    const std::unique_ptr<Executor> executor = make_tbb_executor(arguments.threads);
    const PreparedRun prepared = prepare_run(arguments, *executor);
    Runtime* const runtime = prepared.runtime.get();
    if (runtime == nullptr) {
        return ExitStatus::failure;
    }

    const std::unique_ptr<Display> display = choose_display(runtime->world(), arguments);
    if (!display && !arguments.screenshot.empty()) {
        require_screenshots();
    }

    if (arguments.seed && !arguments.load.empty()) {
        write_note("troupe: a save has its own random numbers, so --seed changes nothing\n");
    }

    platform::catch_interruptions();
    bool sound = attempt([&] { runtime->start(); });

    Playback playback(*runtime, arguments, prepared.replay ? &*prepared.replay : nullptr);
    sound =
        sound && attempt([&] { display ? playback.play_in(*display) : playback.play_headless(); });
    std::string summary = playback.summary();

    sound &= write_results(runtime->world(), arguments, playback, display.get());
    sound &= attempt([&] { runtime->stop(); });

    for (const Diagnostic& warning : outbox(runtime->world()).warnings.sorted()) {
        write_problems(to_text(warning));
    }

    if (runtime->failures() != 0) {
        summary += ", " + counted(runtime->failures(), "failure", "failures");
    }
    write_note(
        fmt::format("troupe: {}{}\n", platform::interrupted() ? "interrupted: " : "", summary));

    return sound && runtime->failures() == 0 ? ExitStatus::success : ExitStatus::failure;
}

} // namespace troupe::cli
