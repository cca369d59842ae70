// Plays a game that never stops changing, samples its memory, and fails unless that levels off.

#include "churn.hpp"

#include <troupe/ecs/inspection.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <ctime>
#include <forward_list>

namespace troupe::soak {

namespace {

constexpr const char* usage = R"(Usage: troupe_soak [OPTION...]

  --language NAME   lua (the default), luajit, luau, javascript, python, php, c, cpp, csharp or java
  --frames N        by default a million in Lua, and fewer in the others
  --reload-every N  frames between edits of a script
  --seed N
  --without NAME    leave out an activity that a run lists, or `scripts`; may be repeated
  --leak-every N    lose 32 bytes once in that many frames, to see a run fail
  --quick           repeat the same choices after each sample, and judge only the heaps
)";

enum Status : std::uint8_t { level = 0, failed = 1, misused = 2, skipped = 77 };

struct Settings {
    const Language* language = &languages.front();
    std::uint64_t frames = 0;
    std::uint64_t leak_every = 0;
    bool quick = false;
    bool with_scripts = true;
    Churn::Options churn;
};

std::uint64_t number_in(std::string_view text) {
    std::uint64_t number = 0;
    const auto read = std::from_chars(text.data(), text.data() + text.size(), number);
    if (read.ec != std::errc() || read.ptr != text.data() + text.size()) {
        throw std::invalid_argument(fmt::format("'{}' is not a whole number", text));
    }
    return number;
}

const Language& language_called(std::string_view name) {
    const auto found = std::ranges::find(languages, name, &Language::name);
    if (found == languages.end()) {
        throw std::invalid_argument(fmt::format("there is no language called '{}'", name));
    }
    return *found;
}

Settings read_settings(std::span<const std::string_view> words) {
    Settings settings;
    std::optional<std::uint64_t> frames;
    std::optional<std::uint64_t> frames_a_reload;

    for (std::size_t at = 0; at < words.size(); ++at) {
        const std::string_view option = words[at];
        const auto value = [&] {
            if (++at == words.size()) {
                throw std::invalid_argument(fmt::format("{} needs a value", option));
            }
            return words[at];
        };

        if (option == "--language") {
            settings.language = &language_called(value());
        } else if (option == "--frames") {
            frames = number_in(value());
        } else if (option == "--reload-every") {
            frames_a_reload = number_in(value());
        } else if (option == "--seed") {
            settings.churn.seed = number_in(value());
        } else if (option == "--without") {
            settings.churn.without.emplace(value());
        } else if (option == "--leak-every") {
            settings.leak_every = number_in(value());
        } else if (option == "--quick") {
            settings.quick = true;
        } else {
            throw std::invalid_argument(fmt::format("there is no option '{}'", option));
        }
    }

    settings.frames = frames.value_or(settings.quick ? 20'000 : settings.language->frames);
    if (settings.frames < sample_count) {
        throw std::invalid_argument(fmt::format("a run needs at least {} frames", sample_count));
    }

    settings.churn.frames_a_reload = frames_a_reload.value_or(settings.language->frames_a_reload);
    if (settings.churn.frames_a_reload == 0 || settings.churn.frames_a_reload > settings.frames) {
        throw std::invalid_argument("the frames between reloads must be from 1 to the run's own");
    }

    if (settings.churn.without.erase("scripts") != 0) {
        settings.with_scripts = false;
        settings.churn.without.insert({"reloads", "refused-reloads"});
    }
    return settings;
}

std::vector<Sample> play(const Settings& settings) {
    Game game(*settings.language, settings.churn.seed, settings.with_scripts);
    Churn churn(game, settings.churn);
    std::forward_list<std::uint64_t> leaked;
    std::vector<Sample> samples;
    samples.reserve(sample_count);

    fmt::print("{:>9} {:>12} {:>12} {:>12}   (KiB)\n", "frame", "heap", "script heap", "resident");
    for (std::uint64_t frame = 1; frame <= settings.frames; ++frame) {
        churn.play_frame();
        if (settings.leak_every != 0 && frame % settings.leak_every == 0) {
            leaked.push_front(frame);
        }

        if (frame == settings.frames * (samples.size() + 1) / sample_count) {
            churn.come_to_rest();
            const std::int64_t script_heap = game.collect_garbage();
            const Sample sample{heap_bytes(), script_heap, resident_bytes()};
            samples.push_back(sample);

            fmt::print("{:>9} {:>12} {:>12} {:>12}\n", frame, sample.heap / kib,
                       sample.script_heap / kib, sample.resident / kib);
            std::fflush(stdout);

            if (settings.quick) {
                churn.start_over();
            }
        }
    }

    fmt::print("\n");
    for (const Churn::Activity& activity : churn.activities()) {
        fmt::print("{:>9} {}\n", activity.count, activity.name);
    }
    fmt::print("{:>9} scripts that failed on purpose\n", game.runtime().failures());
    fmt::print("{:>9} tables\n", tables_of(game.runtime().world()).size());
    fmt::print("{:>9} seconds of processor time\n\n", std::clock() / CLOCKS_PER_SEC);
    return samples;
}

Status judge(const Settings& settings, std::span<const Sample> samples) {
    const Language& language = *settings.language;
    const auto reloads =
        static_cast<std::int64_t>(settings.frames / settings.churn.frames_a_reload);
    Sample allowed = language.allowance;
    allowed.heap /= settings.quick ? 4 : 1; // Its samples all come at the same point of a round.
    allowed.script_heap += language.lost_a_reload * reloads / 2;
    allowed.resident += language.lost_a_reload * reloads / 2;

    Status status = level;
    const auto judge_one = [&](std::string_view name, Measure measure) {
        const std::int64_t growth = growth_of(measure, samples);
        const std::int64_t allowance = allowed.*measure;
        fmt::print("{:<12} grew by {:>6} KiB in the second half, and may by {:>6}: {}\n", name,
                   growth / kib, allowance / kib, growth > allowance ? "still growing" : "passes");
        status = growth > allowance ? failed : status;
    };

    judge_one("heap", &Sample::heap);
    judge_one("script heap", &Sample::script_heap);

    // It depends on the kernel, and on what else the machine is doing.
    if (!settings.quick) {
        judge_one("resident", &Sample::resident);
    }
    if (language.lost_a_reload != 0) {
        fmt::print("That allows for {} KiB that {} keeps at each reload.\n",
                   language.lost_a_reload / kib, language.name);
    }
    return status;
}

Status run(std::span<const std::string_view> words) {
    if (std::ranges::count(words, "--help") != 0) {
        fmt::print("{}", usage);
        return level;
    }

    try {
        const Settings settings = read_settings(words);
        return judge(settings, play(settings));
    } catch (const std::invalid_argument& error) {
        fmt::print(stderr, "error: {}\n\n{}", error.what(), usage);
        return misused;
    } catch (const Game::Unavailable& error) {
        fmt::print(stderr, "skipped: {}", error.what());
        return skipped;
    } catch (const std::exception& error) {
        fmt::print(stderr, "error: {}\n", error.what());
        return failed;
    }
}

} // namespace

} // namespace troupe::soak

int main(int count, char** arguments) {
    return troupe::soak::run(std::vector<std::string_view>(arguments + 1, arguments + count));
}
