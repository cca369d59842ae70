#include "drawing/solid/mesh_batches.hpp"

#include <algorithm>

namespace troupe::drawing {

void MeshBatches::start() {
    batch_of_style_.clear();
    opaque_.clear();
    blended_.clear();
    batches_.clear();
}

void MeshBatches::add(const MeshStyle& style, const MeshInstance& instance, float depth) {
    if (style.blended) {
        blended_.push_back({style, instance, depth});
        return;
    }

    const auto [known, is_new] =
        batch_of_style_.try_emplace(style, static_cast<std::uint32_t>(batches_.size()));
    if (is_new) {
        batches_.push_back({style, 0, 0});
    }
    ++batches_[known->second].count;
    opaque_.emplace_back(known->second, instance);
}

void MeshBatches::finish() {
    std::size_t total = 0;
    for (Batch& batch : batches_) {
        batch.first = total;
        total += std::exchange(batch.count, 0);
    }

    instances_.resize(total);
    for (const auto& [batch, instance] : opaque_) {
        instances_[batches_[batch].first + batches_[batch].count++] = instance;
    }

    std::ranges::stable_sort(blended_, std::greater(), &Blended::depth);
    for (const Blended& next : blended_) {
        if (batches_.empty() || batches_.back().style != next.style) {
            batches_.push_back({next.style, instances_.size(), 0});
        }
        ++batches_.back().count;
        instances_.push_back(next.instance);
    }
}

} // namespace troupe::drawing
