#include "project/play.hpp"

#include <troupe/scene/component_data.hpp>

#include <algorithm>

namespace troupe::remote {

namespace {

constexpr std::size_t max_frames_a_request = 36'000;

} // namespace

Play::Play(Theatre& theatre, const SceneFile* scene)
    : log_(theatre.log), stage_(theatre, true, diagnostics_) {
    log_.set_frame(0);
    if (!diagnostics_.has_errors()) {
        static_cast<void>(scene != nullptr ? scene->load_into(stage_.world(), diagnostics_)
                                           : stage_.runtime().load(diagnostics_));
    }

    log_.report(diagnostics_.to_text());
    diagnostics_.throw_if_errors();
    stage_.runtime().start();
}

Play::~Play() {
    try {
        stage_.runtime().stop();
    } catch (const std::exception& error) {
        log_.report(error.what());
    }
}

void Play::step(std::size_t frames) {
    // Whoever held the keys in the frame that was gone back to has since let go.
    if (std::exchange(rewound_, false)) {
        auto& input = stage_.world().resource<Input>();
        for (const std::string_view control : known_controls()) {
            input.set_control(control, {});
        }
    }

    for (; frames > 0 && !has_quit(); --frames) {
        log_.set_frame(stage_.world().clock().frames() + 1);
        stage_.runtime().step();
        record();
    }
}

void Play::keep_timeline() {
    // In the worst case, where everything moves, this many rows take some hundreds of megabytes.
    constexpr std::size_t rows = 8'000'000;
    constexpr std::size_t fewest_frames = 8;
    constexpr std::size_t most_frames = 1800;

    World& world = stage_.world();
    history_.emplace(world, std::clamp(rows / (world.size() + 1), fewest_frames, most_frames));
    record();
}

void Play::record() {
    if (!history_) {
        return;
    }

    // A world that has grown a lot since the timeline began needs a shorter one.
    constexpr std::size_t max_bytes = std::size_t{1} << 30U;
    constexpr std::uint64_t frames_between_weighings = 32;

    try {
        const std::uint64_t frame = history_->record().frame();
        if (frame % frames_between_weighings == 0 && history_->bytes() > max_bytes) {
            history_.emplace(stage_.world(), history_->checkpoints().size() / 2 + 1);
        }
    } catch (const Error& error) {
        history_.reset();
        log_.report(std::string("warning: there is no timeline: ") + error.what());
    }
}

Value Play::timeline() const {
    if (!history_ || history_->checkpoints().empty()) {
        return {};
    }
    return Value::Array{history_->checkpoints().front().frame(),
                        history_->checkpoints().back().frame()};
}

void Play::rewind(std::uint64_t frame) {
    if (!history_ || !history_->rewind(frame)) {
        throw Error("frame " + std::to_string(frame) + " is not on the timeline");
    }
    rewound_ = true;
}

void Play::give_input(Value entry) {
    std::erase_if(entry.as_object(), [](const Value::Member& key) { return key.value.is_null(); });
    entry["frame"] = 0;

    Diagnostics diagnostics;
    const auto document = JsonDocument::parse("[" + to_json(entry) + "]", "input", diagnostics);
    const auto replay = document ? InputReplay::read(document->root(), diagnostics) : std::nullopt;

    // An unknown control may be a game's own, unless it is nearly the name of a known one.
    for (const Diagnostic& fault : diagnostics.sorted()) {
        if (fault.severity == Severity::error || !fault.hint.empty()) {
            throw InvalidArguments(fault.message + (fault.hint.empty() ? "" : "; " + fault.hint));
        }
    }

    step(0);
    replay.value().apply(0, stage_.world().resource<Input>());
}

void add_play_methods(Methods& methods, const CurrentPlay& play, const CurrentPlay& stepping) {
    methods.add("play.step", "Runs frames of one fixed step each, and leaves play paused.",
                {{"frames", Takes::count, "How many, up to 36,000.", 1}},
                [=](const Arguments& arguments) {
                    const std::size_t frames = arguments.count("frames", 0, max_frames_a_request);
                    Play& played = stepping();
                    played.step(frames);

                    Stage& stage = played.stage();
                    return Value::Object{{"frame", stage.world().clock().frames()},
                                         {"entities", stage.world().size()},
                                         {"failures", stage.runtime().failures()},
                                         {"quit", played.has_quit()}};
                });

    methods.add("play.input", "Presses and releases controls, which then stay as they are put.",
                {{"down", Takes::texts, "Such as key:d, mouse:left or gamepad:south.", or_null},
                 {"set", Takes::object, "Values for axes and sticks, by control.", or_null},
                 {"up", Takes::texts, "A control in both lists is tapped.", or_null}},
                [=](const Arguments& arguments) {
                    play().give_input(arguments.all());
                    return Value();
                });
}

} // namespace troupe::remote
