#pragma once

#include <troupe/ecs/value.hpp>

#include <deque>
#include <optional>
#include <string>

namespace troupe::remote {

/// The versions of one text, each kept as the span in which it differs from the last. It forgets
/// the oldest past 1,000 steps or 256 MiB.
class UndoHistory {
public:
    /// Drops whatever could have been redone. Equal texts make no step.
    void record(std::string label, std::string_view before, std::string_view after);

    /// Given the present text, these give the one to go to; nothing if there is no such step.
    [[nodiscard]] std::optional<std::string> undo(std::string text);
    [[nodiscard]] std::optional<std::string> redo(std::string text);

    /// Null if there is no such step.
    [[nodiscard]] Value undo_label() const { return done_ > 0 ? steps_[done_ - 1].label : Value(); }
    [[nodiscard]] Value redo_label() const {
        return done_ < steps_.size() ? steps_[done_].label : Value();
    }

private:
    struct Step {
        std::string label;
        std::size_t offset;
        std::string before;
        std::string after;
    };

    std::deque<Step> steps_;
    std::size_t done_ = 0;
};

} // namespace troupe::remote
