#include "commands.hpp"
#include "console.hpp"
#include "platform.hpp"
#include "result_file.hpp"
#include "tbb_executor.hpp"

#include <troupe/runtime/dump.hpp>
#include <troupe/runtime/runtime.hpp>
#include <troupe/snapshot/state_hash.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <fstream>
#include <iostream>
#include <thread>

namespace troupe::cli {
namespace {

using namespace std::chrono_literals;
using WallClock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

/// Says when it is time to do a periodic job again.
class Interval {
public:
    Interval(WallClock::duration first, WallClock::duration period)
        : next_(WallClock::now() + first), period_(period) {}

    bool has_passed(WallClock::time_point now) {
        if (now < next_) {
            return false;
        }
        next_ = now + period_;
        return true;
    }

private:
    WallClock::time_point next_;
    WallClock::duration period_;
};

/// The loop around the runtime's frames: when to run one, when to stop, and what to tell the user.
class Playback {
public:
    Playback(Runtime& runtime, const RunArguments& arguments)
        : runtime_(runtime), arguments_(arguments) {}

    void play() {
        while (!has_run_all_frames() && !must_stop()) {
            const WallClock::time_point start = WallClock::now();
            runtime_.step();
            const WallClock::time_point end = WallClock::now();

            busy_ += end - start;
            if (progress_.has_passed(end)) {
                flush_output();
                show_progress(progress());
            }
            if (arguments_.watch && watching_.has_passed(end)) {
                reload();
            }
            if (!arguments_.frames) {
                flush_output();
                wait_for_next_frame();
            }
        }
    }

    std::string summary() const {
        std::string text = counted(runtime_.world().size(), "entity", "entities") + ", " +
                           counted(frames(), "frame", "frames");
        if (frames() != 0) {
            const double milliseconds = Seconds(busy_).count() * 1000;
            text +=
                fmt::format(", {:.3f} ms a frame", milliseconds / static_cast<double>(frames()));
        }
        return text;
    }

private:
    std::uint64_t frames() const { return runtime_.frames(); }
    bool has_run_all_frames() const { return arguments_.frames && frames() >= *arguments_.frames; }

    bool must_stop() const {
        return runtime_.quit_requested() || interrupted() || output_has_failed();
    }

    std::string progress() const {
        if (!arguments_.frames) {
            return summary() + " (Ctrl-C stops)";
        }
        const double share =
            static_cast<double>(frames()) / static_cast<double>(*arguments_.frames);
        return fmt::format("{:2}%: {}", static_cast<int>(share * 100), summary());
    }

    void reload() {
        if (const std::size_t count = runtime_.reload_scripts(); count != 0) {
            write_note("troupe: reloaded " + counted(count, "script", "scripts") + '\n');
        }
    }

    void wait_for_next_frame() {
        const Clock& clock = runtime_.world().clock();
        const Seconds step(clock.fixed_step());

        // After a stall, catch up by no more steps than one frame of the project may take.
        const Moment longest_ago = WallClock::now() - step * clock.max_fixed_steps();
        next_frame_ = std::max(next_frame_ + step, longest_ago);

        // In slices, so that a project with a long step still stops promptly.
        while (!must_stop() && WallClock::now() < next_frame_) {
            std::this_thread::sleep_for(std::min<Seconds>(next_frame_ - WallClock::now(), 50ms));
        }
    }

    using Moment = std::chrono::time_point<WallClock, Seconds>;

    Runtime& runtime_;
    const RunArguments& arguments_;
    WallClock::duration busy_{};
    Moment next_frame_ = WallClock::now();
    Interval progress_{1s, 200ms};
    Interval watching_{0s, 100ms};
};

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

/// Null, with the reasons written out, unless every file that the run starts from is sound.
std::unique_ptr<Runtime> prepare_run(const RunArguments& arguments, Executor& executor) {
    Diagnostics diagnostics;
    auto runtime = Runtime::open(arguments.path, diagnostics,
                                 {.seed = arguments.seed,
                                  .executor = &executor,
                                  .scripts = !arguments.no_scripts,
                                  .on_output = write_output,
                                  .on_problem = write_note});
    const bool loaded =
        runtime && (arguments.load.empty() ? runtime->load(diagnostics)
                                           : runtime->load_save_file(arguments.load, diagnostics));

    if (!arguments.input.empty()) {
        if (auto replay = read_replay(arguments.input, diagnostics); replay && loaded) {
            runtime->replay(std::move(*replay));
        }
    }
    if (!arguments.dump.empty()) {
        const std::filesystem::path inputs[] = {arguments.path, arguments.input, arguments.load};
        check_result_file(arguments.dump, "the dump", inputs, diagnostics);
    }
    if (!arguments.save.empty()) {
        const std::filesystem::path inputs[] = {arguments.path, arguments.input};
        check_result_file(arguments.save, "the save", inputs, diagnostics);
    }

    write_note(diagnostics.to_text());
    return loaded && !diagnostics.has_errors() ? std::move(runtime) : nullptr;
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
bool write_results(const World& world, const RunArguments& arguments) {
    bool sound = true;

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
    return sound;
}

} // namespace

ExitStatus run_command(const RunArguments& arguments) {
    const std::unique_ptr<Executor> executor = make_tbb_executor(arguments.threads);
    const std::unique_ptr<Runtime> runtime = prepare_run(arguments, *executor);
    if (!runtime) {
        return ExitStatus::failure;
    }

    if (!arguments.headless) {
        write_note("troupe: this version opens no window, so it is playing headless\n");
    }

    if (arguments.seed && !arguments.load.empty()) {
        write_note("troupe: a save has its own random numbers, so --seed changes nothing\n");
    }

    catch_interruptions();
    bool sound = attempt([&] { runtime->start(); });

    Playback playback(*runtime, arguments);
    sound = sound && attempt([&] { playback.play(); });
    std::string summary = playback.summary();

    sound &= write_results(runtime->world(), arguments);
    sound &= attempt([&] { runtime->stop(); });

    if (runtime->failures() != 0) {
        summary += ", " + counted(runtime->failures(), "failure", "failures");
    }
    write_note(fmt::format("troupe: {}{}\n", interrupted() ? "interrupted: " : "", summary));

    return sound && runtime->failures() == 0 ? ExitStatus::success : ExitStatus::failure;
}

} // namespace troupe::cli
