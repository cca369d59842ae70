#pragma once

#include "project/log.hpp"
#include "project/view.hpp"
#include "world/subject.hpp"

#include <troupe/runtime/runtime.hpp>

namespace troupe::remote {

/// What all the worlds of one server share.
struct Theatre {
    std::filesystem::path path;
    RuntimeOptions options;
    std::function<void(World&)> prepare;

    Log log = {};
    std::shared_ptr<Canvas> canvas = make_canvas();
};

/// The project in a world of its own, with no scene loaded yet.
class Stage {
public:
    /// Throws if the project cannot be read at all. Its other faults go to `diagnostics`.
    Stage(Theatre& theatre, bool scripts, Diagnostics& diagnostics);

    [[nodiscard]] Runtime& runtime() { return *runtime_; }
    [[nodiscard]] World& world() { return runtime_->world(); }
    [[nodiscard]] LiveSubject& live() { return live_; }
    [[nodiscard]] View& view() { return view_; }

    /// Moves to the log what drawing has warned of, in a world that is not stepping.
    void report_warnings();

private:
    Theatre& theatre_;
    std::unique_ptr<Runtime> runtime_;
    LiveSubject live_;
    View view_;
};

} // namespace troupe::remote
