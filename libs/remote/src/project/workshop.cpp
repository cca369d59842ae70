#include "project/workshop.hpp"

#include <troupe/scene/loading.hpp>
#include <troupe/script/scripts.hpp>
#include <troupe/script/tooling.hpp>

#include <algorithm>

namespace troupe::remote {

namespace {

using std::chrono::steady_clock;

constexpr std::chrono::milliseconds between_looks{500};

Project project_at(const std::filesystem::path& path) {
    Diagnostics diagnostics;
    std::optional<Project> project = Project::open(path, diagnostics);
    if (!project) {
        diagnostics.throw_if_errors();
    }
    return std::move(project.value());
}

std::filesystem::path first_scene_of(const Project& project) {
    const ResolvedFile start = project.start_scene();
    if (!start && project.scenes().empty()) {
        throw Error("there is no scene to edit: " + start.problem +
                    "; `troupe new` makes a project that has one");
    }
    return start ? start.file : project.scenes().front().file;
}

} // namespace

Workshop::Workshop(Theatre theatre)
    : theatre_(std::move(theatre)),
      project_(project_at(theatre_.path)),
      files_(project_.root()),
      scene_(open(first_scene_of(project_))) {
    mention_rescue_copy();
}

void Workshop::mention_rescue_copy() {
    if (const auto copy = find_rescue_copy(scene_->file())) {
        log().report("warning: " + copy->lexically_proximate(project_.root()).generic_string() +
                     " has edits that were never saved; move it over the scene, or delete it");
    }
}

std::unique_ptr<OpenScene> Workshop::open(const std::filesystem::path& file) {
    return std::make_unique<OpenScene>(theatre_, file, [this](const std::string& module) -> Value {
        try {
            return member(examine_script(module), "schema");
        } catch (const Error&) {
            // The console already says that the script is missing.
            return Value();
        }
    });
}

Subject& Workshop::subject() {
    if (play_) {
        return play_->stage().live();
    }
    return *scene_;
}

OpenScene& Workshop::scene() {
    if (play_) {
        throw Error("stop play first");
    }
    return *scene_;
}

Play& Workshop::play() {
    if (!play_) {
        throw Error("start play first");
    }
    return *play_;
}

std::string Workshop::scene_path() const {
    return scene_->file().path().lexically_proximate(project_.root()).generic_string();
}

void Workshop::open_scene(const std::string& path, bool discard) {
    if (const std::string_view kind = kind_of_file(path); kind != "scene" && kind != "prefab") {
        throw Error(json_quoted(path) + " is neither a .scene.json nor a .prefab.json");
    }
    if (scene().file().is_modified() && !discard) {
        throw Error(scene_path() + " has unsaved edits; save them, or say to discard them");
    }

    auto opened = open(files_.locate(path));
    touches_ += scene_->revision();
    scene_ = std::move(opened);
    conflict_ = false;
    mention_rescue_copy();
}

void Workshop::save_scene() {
    conflict_ = scene_->file().is_modified() && scene_->file().has_changed_on_disk();
    scene_->save();
    insurance_.reset();
}

void Workshop::read_scene_again() {
    scene().read_again();
    conflict_ = false;
}

Play& Workshop::set_playing(bool paused) {
    if (!play_) {
        look_at_files();
        log().set_frame(0);
        log().note("Playing " + scene_path());
        scene_->settle();

        auto insurance = std::make_unique<Insurance>(scene_->file());
        play_ = std::make_unique<Play>(theatre_, &scene_->file());
        insurance_ = std::move(insurance);
        play_->keep_timeline();
    }

    paused_ = paused;
    next_frame_ = steady_clock::now();
    touch();
    return *play_;
}

void Workshop::stop() {
    if (play_) {
        play_.reset();
        insurance_.reset();
        log().note("Stopped");
        touch();
    }
}

Workshop::Time Workshop::keep_time() {
    if (!play_ || paused_) {
        return Time::max();
    }

    const auto frame = std::chrono::duration_cast<Time::duration>(
        std::chrono::duration<double>(play_->stage().world().clock().fixed_step()));

    // A slow game slows down, and is not left ever further behind.
    constexpr int most_frames_behind = 6;
    const Time start = steady_clock::now();
    next_frame_ = std::max(next_frame_, start - most_frames_behind * frame);

    try {
        while (next_frame_ <= start && steady_clock::now() < start + frame) {
            play_->step(1);
            next_frame_ += frame;
        }
    } catch (const std::exception& error) {
        log().report(std::string("error: ") + error.what());
        paused_ = true;
    }

    if (play_->has_quit()) {
        stop();
    }
    return next_frame_;
}

void Workshop::follow_scene_file() {
    conflict_ = scene_->file().has_changed_on_disk();
    if (conflict_ && !scene_->file().is_modified()) {
        scene_->read_again();
        conflict_ = false;
    }
}

void Workshop::look_at_files() {
    next_look_ = steady_clock::now() + between_looks;
    const std::vector<std::string> changed = files_.scan();
    if (changed.empty()) {
        return;
    }

    ++files_revision_;
    examined_.clear();
    if (play_) {
        play_->stage().runtime().reload_scripts();
        play_->stage().view().reload_assets();
        touch();
    }

    const auto affects_the_project = [this](const std::string& path) {
        return path != scene_path() && kind_of_file(path) != "script" &&
               !path.starts_with("saves/");
    };
    const auto attempt = [this](FunctionRef<void()> action) {
        try {
            action();
        } catch (const Error& error) {
            log().report(error.what());
        }
    };

    if (std::ranges::find(changed, scene_path()) != changed.end()) {
        attempt([this] { follow_scene_file(); });
    }
    if (std::ranges::any_of(changed, affects_the_project)) {
        attempt([this] { scene_->reopen_project(); });
    }
}

Value Workshop::status() {
    if (steady_clock::now() >= next_look_) {
        look_at_files();
    }
    stage().report_warnings();

    const World& world = stage().world();
    const std::string& name = project_of(world).settings().name;
    return Value::Object{{"mode", !play_    ? "editing"
                                  : paused_ ? "paused"
                                            : "playing"},
                         {"frame", world.clock().frames()},
                         {"entities", world.size()},
                         {"project", name.empty() ? project_.root().filename().string() : name},
                         {"scene", scene_path()},
                         {"modified", scene_->file().is_modified()},
                         {"conflict", conflict_},
                         {"undo", scene_->history().undo_label()},
                         {"redo", scene_->history().redo_label()},
                         {"problems", scene_->problems()},
                         {"timeline", play_ ? play_->timeline() : Value()},
                         {"revision", touches_ + scene_->revision()},
                         {"files_revision", files_revision_},
                         {"log_end", log().end()}};
}

Value Workshop::examine_script(const std::string& module) {
    if (const auto known = examined_.find(module); known != examined_.end()) {
        return known->second;
    }

    const Insurance insurance(scene_->file());

    // A world reads each script once, so only a new one sees the file as it is now.
    Diagnostics shown_elsewhere;
    Stage rehearsal(theatre_, true, shown_elsewhere);

    std::string report;
    for (const ScriptError& error : check_script(rehearsal.world(), module)) {
        report += to_text(error) + '\n';
    }

    Value found = Value::Object{
        {"schema", report.empty() ? script_schema(rehearsal.world(), module) : Value()},
        {"problems", log().entries_in(report)}};
    return report.empty() ? examined_[module] = std::move(found) : found;
}

} // namespace troupe::remote
