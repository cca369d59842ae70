#pragma once

#include "project/stage.hpp"

#include <troupe/scene/scene_file.hpp>
#include <troupe/snapshot/history.hpp>

namespace troupe::remote {

/// One run of the project, from its start, in a world that nothing else has touched.
class Play {
public:
    /// Loads `scene` as it is in memory or, with none, the project's first, and starts the scripts.
    /// Throws the errors that prevent it.
    Play(Theatre& theatre, const SceneFile* scene);
    Play(const Play&) = delete;
    Play& operator=(const Play&) = delete;

    /// Gives the scripts their last hooks.
    ~Play();

    [[nodiscard]] Stage& stage() { return stage_; }

    /// Runs that many frames of one fixed step, or fewer if a script quits.
    void step(std::size_t frames);
    [[nodiscard]] bool has_quit() { return stage_.runtime().quit_requested(); }

    /// Starts keeping a checkpoint of each frame, as many as memory comfortably holds.
    void keep_timeline();

    /// The first and last frames that can be gone to; null if there are none.
    [[nodiscard]] Value timeline() const;

    /// Throws if that frame is not on the timeline.
    void rewind(std::uint64_t frame);

    /// `entry` is like one of a replay file, less its frame.
    void give_input(Value entry);

private:
    void record();

    Log& log_;
    Diagnostics diagnostics_;
    Stage stage_;
    std::optional<History> history_;
    bool rewound_ = false;
};

using CurrentPlay = std::function<Play&()>;

/// `play.step` and `play.input`. `stepping` is asked for the first.
void add_play_methods(Methods& methods, const CurrentPlay& play, const CurrentPlay& stepping);

} // namespace troupe::remote
