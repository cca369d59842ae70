#pragma once

#include <troupe/ecs.hpp>
#include <troupe/scene/diagnostics.hpp>
#include <troupe/scene/project.hpp>
#include <troupe/scene/replay.hpp>
#include <troupe/snapshot/save.hpp>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

namespace troupe {

struct ScriptError;

struct RuntimeOptions {
    /// In place of the project's `random_seed`.
    std::optional<std::uint64_t> seed;

    /// Must outlive the runtime. If null, everything runs on the caller's thread.
    Executor* executor = nullptr;

    /// Off, no script is looked for, checked or run.
    bool scripts = true;

    /// Files in the project to run as scripts with no owner, after the project's own: a test, say.
    std::vector<std::filesystem::path> extra_scripts;

    /// Declares a game's own C++ components, before the project's, which may require them.
    std::function<void(World&)> declare_components;

    /// Takes what scripts print, line ends included. By default, standard output.
    std::function<void(std::string_view text)> on_output;

    /// Takes each warning and error that comes up while playing, as whole lines for people. By
    /// default, standard error.
    std::function<void(std::string_view text)> on_problem;

    /// Searched for script hosts before the folders beside the executable.
    std::vector<std::filesystem::path> host_folders;

    /// Where the Save service keeps its files. By default, `saves` in the project's folder.
    std::filesystem::path save_folder;
};

/// A project in a world, with every layer installed: what the `troupe` command plays, for a program
/// that has a loop of its own. Open it, add systems and services to its world, load, start, step
/// and stop.
class Runtime {
public:
    /// Opens what `Project::open` does, and loads no scene yet. Null if the path cannot be read.
    /// After any other error it still gives a runtime, which can `check` but will not `load`.
    static std::unique_ptr<Runtime> open(const std::filesystem::path& path,
                                         Diagnostics& diagnostics, RuntimeOptions options = {});

    /// Lives as long as the runtime. Step the runtime, and not this.
    World& world() { return world_; }
    const World& world() const { return world_; }

    /// Reports every fault in what was opened, without playing it: what `check_project` finds,
    /// scripts that do not compile, and properties that break their script's schema. A whole
    /// project includes every script under `scripts/`; a script may also be opened alone.
    void check(Diagnostics& diagnostics);

    /// Spawns the first scene, and runs no script. False, with the world unchanged, after an error.
    [[nodiscard]] bool load(Diagnostics& diagnostics);

    /// The same from a save, in place of the scene. If the scripts have started, it stops them
    /// before the world is replaced and starts them afresh after. Call it between steps.
    [[nodiscard]] bool load(const SaveData& save, Diagnostics& diagnostics);
    [[nodiscard]] bool load_save_file(const std::filesystem::path& save, Diagnostics& diagnostics);

    /// Starts the scripts of what has been loaded.
    void start();

    /// Feeds the input from a replay, whose frame 0 is the runtime's first.
    void replay(InputReplay input);

    /// Runs one frame of that many real seconds, then any save, load or scene change that it asked
    /// for. One that goes wrong is a failure, and the world plays on as it was.
    void step(double seconds);

    /// A frame exactly one fixed step long, unless the replay says how long it was.
    void step();

    /// Restarts the scripts whose files have changed, and returns how many. One that no longer
    /// compiles is reported and goes on as it was.
    std::size_t reload_scripts();

    /// Gives the scripts `on_disable` and `on_destroy`, and leaves the entities in place.
    /// Destroying the runtime without this runs no script code.
    void stop();

    /// How many frames it has run. The world's clock also counts those before a save.
    std::uint64_t frames() const { return frames_; }

    /// Whether a script or system has set `Outbox::quit`.
    bool quit_requested() const;

    /// How many scripts, scene changes, saves, loads and recorded changes have failed.
    std::size_t failures() const;

private:
    Runtime(Project project, Diagnostics& diagnostics, RuntimeOptions options);

    bool is_open_on_a_script() const;
    void write_requested_saves();
    bool load_requested_save();
    void warn_of_unknown_data();
    void report(const Diagnostics& diagnostics);
    void report(const ScriptError& error);
    void report_warnings();

    RuntimeOptions options_;
    bool project_is_sound_ = true;
    std::optional<InputReplay> replay_;
    bool started_ = false;
    std::uint64_t frames_ = 0;
    std::size_t failures_ = 0;
    std::unordered_set<std::string> warnings_given_;
    std::map<std::pair<std::filesystem::path, std::uint32_t>, std::size_t> failures_by_line_;

    /// What the last save held that no type stood for, until scripts have had their chance.
    std::string save_name_;
    std::vector<std::string> unknown_in_save_;

    /// Last, so that whatever it reports as it is torn down still has somewhere to go.
    World world_;
};

} // namespace troupe
