// The front of the script lifecycle. Scripts follow the LuaScript and Script components: attaching
// one starts its script, and removing it, or destroying its entity, ends it.
//
// A function that takes a world throws unless `install_script` was called for it.
#pragma once

#include <troupe/script/service_table.hpp>

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace troupe {

/// Where hooks run among the systems of `Phase::fixed_update` and `Phase::update`: before a game's
/// own. Events and timers come just before `on_update`.
inline constexpr int script_order = -1'000'000;

/// What went wrong in a script, and where.
struct ScriptError {
    std::filesystem::path file; ///< Absolute; empty if no file is to blame.
    std::uint32_t line = 0;     ///< From 1; 0 if unknown.
    std::uint32_t column = 0;   ///< The same. Only some languages' compilers tell it.
    std::string entity;         ///< The owner's stable id; empty for a script with no owner.
    std::string message;
    std::string trace; ///< The calls that led there, innermost first, one a line. May be empty.

    /// Set when a reload was refused: the version that was running goes on.
    bool old_version_kept = false;

    /// Set when no script stopped because of it.
    bool warning = false;
};

/// `file:line: error: message (in the script of 'entity')`, then the trace, indented.
[[nodiscard]] std::string to_text(const ScriptError& error);

/// The global scripts, the language of `.lua` files and the budgets are the project's settings.
struct ScriptOptions {
    /// Takes what scripts print, line ends included. By default, standard output.
    std::function<void(std::string_view text)> on_output;

    /// Told of each failed script and refused reload. By default, standard error.
    std::function<void(const ScriptError& error)> on_error;

    /// Searched for host plug-ins before those in `TROUPE_HOST_PATH` and beside the executable.
    std::vector<std::filesystem::path> host_folders;

    /// More scripts with no owner, by URI or `require` name. They start after the project's own.
    std::vector<std::string> extra_scripts;
};

/// Adds the service table, with every built-in service, and the systems that call scripts. Call it
/// after install_scene and before loading a scene. No script is read and no host is loaded until
/// start_scripts. Throws if it was called for this world before.
void install_script(World& world, ScriptOptions options = {});

/// Whether the file's extension is that of a script language.
[[nodiscard]] bool is_script_file(const std::filesystem::path& file);

/// The world's table. Add a game's own services and hooks before its scripts start.
[[nodiscard]] ServiceTable& service_table(World& world);

/// Starts the global scripts and those of the entities that exist: all get `on_create`, in the
/// order they were attached, then each `on_enable` and `on_start`. From then on World::step runs
/// them.
void start_scripts(World& world);

/// Starts, enables, disables and ends scripts to match the world. A step does this several times;
/// call it after a change made between steps, such as a scene change, that should not wait.
void settle_scripts(World& world);

/// Calls a hook that `ServiceTable::add_hook` declared, in each enabled script of the entity that
/// defines it. Throws unless `argument` is what the hook takes: a number, a string or null.
void call_script_hook(World& world, Entity entity, std::uint32_t hook, const Value& argument = {});

/// Gives every started script `on_disable` and `on_destroy`, in the order they started. Destroying
/// the world without this runs no hook.
void stop_scripts(World& world);

/// Restarts the scripts whose file, or a module that it required, has changed on disk, and returns
/// how many. Where the new version does not compile, or its top level fails, the old one goes on.
/// Costs one `stat` for each file in use. Call it between steps.
std::size_t reload_scripts(World& world);

/// Compiles `module`, a URI or `require` name, and checks `properties` against the schema that it
/// declares. Returns every problem, and neither reports nor counts them. A file that declares a
/// schema has its top level run, silently and in a world of its own.
[[nodiscard]] std::vector<ScriptError> check_script(World& world, std::string_view module,
                                                    const Value& properties = {});

/// How many scripts have failed since install_script. A refused reload is not a failure. It is
/// 0, and no error, for a world without scripts.
[[nodiscard]] std::size_t script_failures(const World& world);

} // namespace troupe
