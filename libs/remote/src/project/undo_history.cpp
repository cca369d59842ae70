#include "project/undo_history.hpp"

#include <algorithm>

namespace troupe::remote {

namespace {

constexpr std::size_t max_undo_steps = 1000;
constexpr std::size_t max_undo_bytes = std::size_t{256} << 20U;

} // namespace

void UndoHistory::record(std::string label, std::string_view before, std::string_view after) {
    if (before == after) {
        return;
    }

    const auto same_start =
        static_cast<std::size_t>(std::ranges::mismatch(before, after).in1 - before.begin());
    before.remove_prefix(same_start);
    after.remove_prefix(same_start);

    const auto same_end = static_cast<std::size_t>(
        std::mismatch(before.rbegin(), before.rend(), after.rbegin(), after.rend()).first -
        before.rbegin());
    before.remove_suffix(same_end);
    after.remove_suffix(same_end);

    steps_.resize(done_);
    steps_.push_back({std::move(label), same_start, std::string(before), std::string(after)});

    std::size_t bytes = 0;
    for (const Step& step : steps_) {
        bytes += step.before.size() + step.after.size();
    }
    while (steps_.size() > max_undo_steps || (steps_.size() > 1 && bytes > max_undo_bytes)) {
        bytes -= steps_.front().before.size() + steps_.front().after.size();
        steps_.pop_front();
    }
    done_ = steps_.size();
}

std::optional<std::string> UndoHistory::undo(std::string text) {
    if (done_ == 0) {
        return std::nullopt;
    }

    const Step& step = steps_[--done_];
    return std::move(text.replace(step.offset, step.after.size(), step.before));
}

std::optional<std::string> UndoHistory::redo(std::string text) {
    if (done_ == steps_.size()) {
        return std::nullopt;
    }

    const Step& step = steps_[done_++];
    return std::move(text.replace(step.offset, step.before.size(), step.after));
}

} // namespace troupe::remote
