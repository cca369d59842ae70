#pragma once

#include <troupe/remote/serve.hpp>
#include <troupe/runtime/runtime.hpp>

#include <chrono>
#include <optional>

namespace troupe {

struct EditorOptions {
    ServerOptions server = {};

    /// For each world that is edited or played. The editor takes over `on_output` and `on_problem`.
    RuntimeOptions runtime = {};

    /// Called on each such world before its scene loads, to add a game's own systems and services.
    std::function<void(World&)> prepare = {};
};

/// What `troupe edit` runs, for a game that wants the editor with its own C++ in it.
class EditorServer {
public:
    /// Opens what `Runtime::open` does. Throws if there is no scene file to edit, or it cannot
    /// listen. A scene's other faults are shown in the editor.
    explicit EditorServer(const std::filesystem::path& path, EditorOptions options = {});
    EditorServer(const EditorServer&) = delete;
    EditorServer& operator=(const EditorServer&) = delete;
    ~EditorServer();

    [[nodiscard]] const ServerAddress& address() const;

    /// Answers requests, and plays if play is on, for about that long.
    void run_for(std::chrono::milliseconds time);

    /// Stops play. If the scene has unsaved edits, writes it to a new file beside the old, and
    /// returns that.
    std::optional<std::filesystem::path> rescue_unsaved_edits();

private:
    class Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace troupe
