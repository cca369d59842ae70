#include "commands.hpp"
#include "console.hpp"

#include <troupe/scene/diagnostics.hpp>
#include <troupe/scene/json.hpp>

#include <CLI/CLI.hpp>

#include <algorithm>
#include <charconv>
#include <limits>
#include <sstream>

namespace troupe::cli {
namespace {

constexpr std::uint64_t max_threads = 1024;
constexpr std::uint64_t max_port = 65535;
constexpr std::uint64_t any_count = std::numeric_limits<std::uint64_t>::max();
constexpr const char* path_help = "A project folder, a project file or a scene file";

/// CLI11's own conversion reads 010 as eight, and lets a number that is too large wrap or clamp.
CLI::Option* add_count(CLI::App& command, const std::string& flag,
                       std::optional<std::uint64_t>& count, std::uint64_t least, std::uint64_t most,
                       const std::string& help) {
    const auto read = [=, &count](const std::string& text) {
        std::uint64_t number = 0;
        const char* const end = text.data() + text.size();
        const auto [stop, error] = std::from_chars(text.data(), end, number);

        if (error != std::errc{} || stop != end || number < least || number > most) {
            throw CLI::ValidationError(flag + " takes a whole number from " +
                                       std::to_string(least) + " to " + std::to_string(most) +
                                       ", not \"" + text + '"');
        }
        count = number;
    };
    return command.add_option_function<std::string>(flag, read, help)->type_name("N")->take_last();
}

/// An empty path is usually a shell variable that was not set.
template <class Paths>
CLI::Option* add_path(CLI::App& command, const std::string& name, Paths& paths,
                      const std::string& help) {
    const auto not_empty = [](const std::string& text) {
        return std::string(text.empty() ? "the path is empty" : "");
    };

    CLI::Option* option = command.add_option(name, paths, help)->check(not_empty);
    return name.starts_with("--") ? option->type_name("FILE")->take_last()
                                  : option->type_name("")->required();
}

void add_size(CLI::App& command, std::optional<FrameSize>& size) {
    const auto read = [&size](const std::string& text) {
        const auto side = [](const std::string& digits) {
            int number = 0;
            const char* const end = digits.data() + digits.size();
            const bool is_number = std::from_chars(digits.data(), end, number).ptr == end;
            return is_number && number <= FrameSize::most ? number : 0;
        };

        const std::size_t cross = text.find_first_of("xX");
        size = {side(text.substr(0, cross)), side(text.substr(cross + 1))};

        if (cross == std::string_view::npos || size->width < 1 || size->height < 1) {
            throw CLI::ValidationError("--size takes a width and a height from 1 to " +
                                       std::to_string(FrameSize::most) +
                                       ", such as 1280x720, not \"" + text + '"');
        }
    };
    command
        .add_option_function<std::string>("--size", read,
                                          "Of the window and the screenshot (default: 1280x720)")
        ->type_name("WxH")
        ->take_last();
}

void require_separate_results(const RunArguments& arguments) {
    const std::pair<std::string, std::filesystem::path> results[] = {
        {"--save", arguments.save},
        {"--dump", arguments.dump},
        {"--record", arguments.record},
        {"--screenshot", arguments.screenshot}};

    for (const auto* first = std::begin(results); first != std::end(results); ++first) {
        for (const auto* second = first + 1; second != std::end(results); ++second) {
            if (!first->second.empty() &&
                first->second.lexically_normal() == second->second.lexically_normal()) {
                throw CLI::ValidationError(first->first + " and " + second->first +
                                           " cannot write to the same file");
            }
        }
    }
}

CLI::App* add_run(CLI::App& app, RunArguments& arguments) {
    CLI::App& run = *app.add_subcommand("run", "Play a project or a scene");
    add_path(run, "PATH", arguments.path, path_help);

    run.add_flag("--headless", arguments.headless, "Play with no window and no sound");
    add_size(run, arguments.size);
    add_count(run, "--frames", arguments.frames, 0, any_count,
              "Run N frames and stop: at full speed, if headless");
    add_count(run, "--threads", arguments.threads, 1, max_threads,
              "Use N threads (default: one for each processor)");
    add_count(run, "--seed", arguments.seed, 0, any_count, "Replace the project's random seed");
    add_path(run, "--input", arguments.input,
             "Replay input from a JSON file (- for standard input)");
    add_path(run, "--record", arguments.record, "Write the input as a file that --input replays");
    add_path(run, "--screenshot", arguments.screenshot, "Draw the final state as a PNG file");
    add_path(run, "--dump", arguments.dump,
             "Write the final state as JSON (- for standard output)");
    run.add_flag("--hash", arguments.hash, "Print the hash of the final state");
    add_path(run, "--save", arguments.save, "Save the final state: as JSON if FILE ends in .json");
    add_path(run, "--load", arguments.load, "Start from a save, in place of the scene");
    add_path(run, "--save-folder", arguments.save_folder,
             "Keep what scripts save here (default: saves in the project)")
        ->type_name("DIR");
    add_path(run, "--script", arguments.scripts,
             "Also run this script of the project, as for a test")
        ->take_all()
        ->allow_extra_args(false);
    run.add_flag("--no-scripts", arguments.no_scripts, "Neither look for nor run scripts");
    run.add_flag("--watch", arguments.watch,
                 "Reload scripts, scenes, prefabs and assets when saved");

    run.callback([&arguments] {
        if (!arguments.scripts.empty() && arguments.no_scripts) {
            throw CLI::ValidationError("--script cannot run with --no-scripts");
        }
        require_separate_results(arguments);
    });
    return &run;
}

CLI::App* add_check(CLI::App& app, CheckArguments& arguments) {
    CLI::App& check = *app.add_subcommand("check", "Report every problem, without playing");
    add_path(check, "PATH", arguments.paths,
             "Project folders, or project, scene, prefab, script or input files");

    check.add_flag("--strict", arguments.strict, "Treat warnings as errors");
    check.add_flag("--json", arguments.json, "Write the report to standard output as JSON");
    check.add_flag("--no-scripts", arguments.no_scripts, "Neither look for nor check scripts");
    return &check;
}

/// Names the first word that was not understood, and what it may have been meant for.
std::string stray_word_problem(const CLI::App& command, const std::string& word) {
    const bool is_option = word.starts_with('-');
    if (!is_option && command.get_parent() != nullptr) {
        return "unexpected argument " + json_quoted(word);
    }

    std::vector<std::string> known;
    if (is_option) {
        for (const CLI::Option* option : command.get_options()) {
            known.push_back(option->get_name());
        }
    } else {
        for (const CLI::App* subcommand : command.get_subcommands({})) {
            known.push_back(subcommand->get_name());
        }
    }

    const std::string name = word.substr(0, word.find('='));
    const std::string hint =
        did_you_mean(name, std::vector<std::string_view>(known.begin(), known.end()));
    return (is_option ? "unknown option " : "unknown command ") + json_quoted(name) +
           (hint.empty() ? "" : "; " + hint);
}

ExitStatus refuse_usage(const CLI::App& app, const std::string& problem) {
    const std::vector<CLI::App*> chosen = app.get_subcommands();
    const CLI::App& command = chosen.empty() ? app : *chosen.front();

    // A stray word is the likely cause of whatever else is wrong, such as a missing path.
    const CLI::App& puzzled = app.remaining_size() != 0 ? app : command;
    std::vector<std::string> strays = puzzled.remaining();
    std::erase(strays, "--");

    write_error((strays.empty() ? problem : stray_word_problem(puzzled, strays.front())) +
                "\nSee `troupe " + (chosen.empty() ? "" : command.get_name() + " ") + "--help`.");
    return ExitStatus::wrong_usage;
}

/// In reverse, as CLI11 takes them. `troupe help run` is read as `troupe run --help`.
std::vector<std::string> words_to_parse(int count, char** words) {
    std::vector<std::string> list(words + std::min(count, 1), words + count);
    if (!list.empty() && list.front() == "help") {
        list.erase(list.begin());
        list.emplace_back("--help");
    }

    std::reverse(list.begin(), list.end());
    return list;
}

ExitStatus dispatch(int count, char** words) {
    CLI::App app("Checks, plays and edits projects made of JSON scenes and scripts.", "troupe");
    app.set_version_flag("--version", "troupe " TROUPE_VERSION, "Print the version and exit");
    app.require_subcommand(0, 1);
    app.footer("Exit status: 0; 1 for invalid input or a failed script; 2 for wrong usage.");

    std::filesystem::path path;
    CheckArguments check_arguments;
    RunArguments run_arguments;

    CLI::App* const create = app.add_subcommand("new", "Make a small playable project");
    add_path(*create, "DIR", path, "A folder that is new or empty");
    const CLI::App* const check = add_check(app, check_arguments);
    const CLI::App* const run = add_run(app, run_arguments);

    std::optional<std::uint64_t> port;
    CLI::App* const edit = app.add_subcommand("edit", "Serve the editor, for a browser to open");
    add_path(*edit, "PATH", path, path_help);
    add_count(*edit, "--port", port, 0, max_port,
              "Listen on this port (default: any that is free)");

    CLI::App* const mcp = app.add_subcommand("mcp", "Serve MCP on standard input and output");
    add_path(*mcp, "PATH", path, path_help);
    CLI::App* const sdk = app.add_subcommand("sdk", "Regenerate the files that editors use");
    add_path(*sdk, "PATH", path, path_help);

    try {
        app.parse(words_to_parse(count, words));
    } catch (const CLI::Success& request) {
        std::ostringstream answer;
        app.exit(request, answer);
        write_output(answer.str());
        return ExitStatus::success;
    } catch (const CLI::ParseError& error) {
        return refuse_usage(app, error.what());
    }

    if (*create) {
        return new_command(path);
    }
    if (*check) {
        return check_command(check_arguments);
    }
    if (*run) {
        return run_command(run_arguments);
    }
    if (*edit) {
        return edit_command(path, static_cast<std::uint16_t>(port.value_or(0)));
    }
    if (*mcp) {
        return mcp_command(path);
    }
    if (*sdk) {
        return sdk_command(path);
    }

    write_note(app.help());
    return ExitStatus::wrong_usage;
}

} // namespace
} // namespace troupe::cli

int main(int count, char** words) {
    using namespace troupe::cli;

    try {
        const ExitStatus status = dispatch(count, words);
        finish_output();
        return static_cast<int>(status);
    } catch (const std::bad_alloc&) {
        write_error("out of memory");
    } catch (const std::exception& error) {
        write_error(error.what());
    }
    return static_cast<int>(ExitStatus::failure);
}
