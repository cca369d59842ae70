#include "playback.hpp"

#include "console.hpp"

#include <troupe/scene/loading.hpp>

#include <fmt/core.h>
#include <platform/signals.hpp>

#include <algorithm>
#include <thread>

namespace troupe::cli {

bool Playback::Interval::has_passed() {
    const WallClock::time_point now = WallClock::now();
    if (now < next_) {
        return false;
    }
    next_ = now + period_;
    return true;
}

Playback::Playback(Runtime& runtime, const RunArguments& arguments, const InputReplay* replay)
    : runtime_(runtime),
      arguments_(arguments),
      replay_(replay),
      last_frame_(arguments.frames || replay == nullptr ? arguments.frames : replay->length()) {}

void Playback::play_headless() {
    next_frame_ = WallClock::now();

    while (!is_over()) {
        const double seconds = planned_seconds();
        step(replayed_seconds());
        attend_to_user(nullptr);

        if (!last_frame_) {
            flush_output();
            wait(seconds);
        }
    }
}

void Playback::play_in(Display& display) {
    // A run that could be asked of a headless command has the frames that it would have there.
    const bool frames_are_planned = arguments_.frames || replay_ != nullptr;
    double owed = 0;

    while (!is_over() && display.poll()) {
        if (!arguments_.record.empty()) {
            recorder_.add(display.changes());
        }

        if (frames_are_planned) {
            const WallClock::time_point start = WallClock::now();
            owed += display.frame_seconds();

            while (!is_over() && owed > planned_seconds() / 2) {
                owed -= planned_seconds();
                step(replayed_seconds());

                // A game that cannot keep up slows down, and its window still answers.
                if (Seconds(WallClock::now() - start).count() > display.frame_seconds() / 2) {
                    owed = std::min(owed, 0.0);
                }
            }
        } else {
            step(display.frame_seconds());
        }

        flush_output();
        display.present();
        attend_to_user(&display);
    }
}

std::string Playback::summary() const {
    const std::uint64_t frames = runtime_.frames();
    std::string text = counted(runtime_.world().size(), "entity", "entities") + ", " +
                       counted(frames, "frame", "frames");
    if (frames != 0) {
        const double milliseconds = Seconds(busy_).count() * 1000;
        text += fmt::format(", {:.3f} ms a frame", milliseconds / static_cast<double>(frames));
    }
    return text;
}

bool Playback::is_over() const {
    return (last_frame_ && runtime_.frames() >= *last_frame_) || runtime_.quit_requested() ||
           platform::interrupted() || output_has_failed();
}

std::optional<double> Playback::replayed_seconds() const {
    return replay_ != nullptr ? replay_->seconds(runtime_.frames()) : std::nullopt;
}

double Playback::planned_seconds() const {
    return replayed_seconds().value_or(runtime_.world().clock().fixed_step());
}

void Playback::step(std::optional<double> seconds) {
    // First, so that a recording holds the frame in which something went wrong.
    if (!arguments_.record.empty()) {
        record_frame(seconds);
    }

    const WallClock::time_point start = WallClock::now();
    runtime_.step(seconds.value_or(runtime_.world().clock().fixed_step()));
    busy_ += WallClock::now() - start;
}

void Playback::record_frame(std::optional<double> seconds) {
    if (!recording_file_) {
        recording_file_.emplace(arguments_.record, recorder_.json());
    }
    const std::size_t written = recorder_.settled_size();

    if (replay_ != nullptr) {
        recorder_.add(replay_->changes(runtime_.frames()));
    }
    recorder_.end_frame(seconds);
    recording_file_->write_at(written, recorder_.json(written));
}

void Playback::attend_to_user(Display* display) {
    if (progress_.has_passed()) {
        flush_output();
        show_progress(progress());
    }

    if (arguments_.watch && watching_.has_passed()) {
        reload_changed_files(display);
    }
}

void Playback::reload_changed_files(Display* display) {
    if (const std::size_t count = runtime_.reload_scripts(); count != 0) {
        write_note("troupe: reloaded " + counted(count, "script", "scripts") + '\n');
    }

    Diagnostics diagnostics;
    const bool reloaded = reload_changed_scene(runtime_.world(), diagnostics);
    if (!diagnostics.empty()) {
        write_problems(diagnostics.to_text());
    }
    if (reloaded || diagnostics.has_errors()) {
        write_note(reloaded ? "troupe: reloaded the scene\n" : "troupe: the old scene plays on\n");
    }

    if (display != nullptr && display->reload_changed_assets()) {
        write_note("troupe: reloaded assets\n");
    }
}

std::string Playback::progress() const {
    if (!last_frame_) {
        return summary() + " (Ctrl-C stops)";
    }
    const double share = static_cast<double>(runtime_.frames()) /
                         static_cast<double>(std::max<std::uint64_t>(*last_frame_, 1));
    return fmt::format("{:2}%: {}", static_cast<int>(share * 100), summary());
}

void Playback::wait(double seconds) {
    // After a stall, catch up by no more steps than one frame of the project may take.
    const Clock& clock = runtime_.world().clock();
    const Seconds most_behind(clock.fixed_step() * clock.max_fixed_steps());
    next_frame_ = std::max<Moment>(next_frame_ + Seconds(seconds), WallClock::now() - most_behind);

    // In slices, so that a project with a long step still stops promptly.
    while (!is_over() && WallClock::now() < next_frame_) {
        std::this_thread::sleep_for(
            std::min<Seconds>(next_frame_ - WallClock::now(), Seconds(0.05)));
    }
}

} // namespace troupe::cli
