#pragma once

#include "project/open_scene.hpp"
#include "project/play.hpp"
#include "project/project_files.hpp"
#include "project/rescue_copy.hpp"

#include <chrono>

namespace troupe::remote {

/// All that the editor has open. While there is a play, requests are about its world, and the open
/// scene is out of their reach: that is why stopping gives it back exactly.
class Workshop {
public:
    using Time = std::chrono::steady_clock::time_point;

    explicit Workshop(Theatre theatre);
    Workshop(const Workshop&) = delete;
    Workshop& operator=(const Workshop&) = delete;

    [[nodiscard]] Log& log() { return theatre_.log; }
    [[nodiscard]] ProjectFiles& files() { return files_; }
    [[nodiscard]] const SceneFile& scene_file() const { return scene_->file(); }

    /// Of the play if there is one, and otherwise of the open scene.
    [[nodiscard]] Subject& subject();
    [[nodiscard]] Stage& stage() { return play_ ? play_->stage() : scene_->stage(); }

    /// Each throws while the other is to be had.
    [[nodiscard]] OpenScene& scene();
    [[nodiscard]] Play& play();

    void open_scene(const std::string& path, bool discard);
    void save_scene();
    void read_scene_again();

    /// Starts play if need be.
    Play& set_playing(bool paused);
    void stop();

    /// Plays the frames that are due, and returns when the next will be.
    Time keep_time();

    /// Notes that a request may have changed the playing world.
    void touch() { ++touches_; }

    /// Brings everything up to date with the disk.
    void look_at_files();

    [[nodiscard]] Value status();

    /// A script's `schema`, and its `problems` as entries of the log.
    [[nodiscard]] Value examine_script(const std::string& module);

private:
    [[nodiscard]] std::unique_ptr<OpenScene> open(const std::filesystem::path& file);
    [[nodiscard]] std::string scene_path() const;
    void follow_scene_file();
    void mention_rescue_copy();

    Theatre theatre_;
    Project project_;
    ProjectFiles files_;
    std::unique_ptr<OpenScene> scene_;
    std::unique_ptr<Insurance> insurance_;
    std::unique_ptr<Play> play_;

    bool paused_ = false;
    bool conflict_ = false;
    Time next_frame_;
    Time next_look_;

    std::uint64_t touches_ = 0;
    std::uint64_t files_revision_ = 0;
    std::map<std::string, Value> examined_;
};

/// The `status`, `play.`, `scene.` and `files.` methods.
void add_workshop_methods(Methods& methods, Workshop& workshop);

} // namespace troupe::remote
