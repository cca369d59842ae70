// A scene's unsaved text, in a file beside it whose name ends in `.unsaved` or `.unsaved-N`.
#pragma once

#include <troupe/scene/scene_file.hpp>

namespace troupe::remote {

/// Gives the new file, or nothing if there are no unsaved edits. Throws if it cannot be written.
std::optional<std::filesystem::path> write_rescue_copy(const SceneFile& scene);

/// The last of the scene's copies, if it has any.
[[nodiscard]] std::optional<std::filesystem::path> find_rescue_copy(const SceneFile& scene);

[[nodiscard]] bool is_rescue_copy(const std::filesystem::path& file);

/// Keeps a copy for as long as it lives. Scripts run in the editor's process, and one that crashes
/// or hangs it would otherwise take the edits along. A copy that cannot be written is done without.
class Insurance {
public:
    explicit Insurance(const SceneFile& scene);
    Insurance(const Insurance&) = delete;
    Insurance& operator=(const Insurance&) = delete;
    ~Insurance();

private:
    std::optional<std::filesystem::path> copy_;
};

} // namespace troupe::remote
