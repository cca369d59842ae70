#pragma once

#include "drawing/assets/model.hpp"

#include <troupe/space/pose.hpp>

#include <map>
#include <vector>

namespace troupe::drawing {

/// One instance, as the driver gets it.
struct MeshInstance {
    WorldPose pose;
    glm::vec4 color; ///< In linear light.
    float metallic;
    float roughness;
};

/// What instances must share to be one draw call.
struct MeshStyle {
    const ModelPart* part = nullptr;
    const Texture* texture = nullptr;
    bool wireframe = false;
    bool mirrored = false;
    bool blended = false;

    auto operator<=>(const MeshStyle&) const = default;
};

/// Instances, grouped into draw calls.
class MeshBatches {
public:
    struct Batch {
        MeshStyle style;
        std::size_t first;
        std::size_t count;
    };

    /// Forgets the last frame, and keeps its memory.
    void start();

    /// `depth` orders those that are blended.
    void add(const MeshStyle& style, const MeshInstance& instance, float depth);

    /// Gathers the opaque ones by style, and after them the blended ones from far to near.
    void finish();

    const std::vector<Batch>& batches() const { return batches_; }
    const std::vector<MeshInstance>& instances() const { return instances_; }

private:
    struct Blended {
        MeshStyle style;
        MeshInstance instance;
        float depth;
    };

    /// Batches are in the order first met, never in that of addresses, so that frames repeat.
    std::map<MeshStyle, std::uint32_t> batch_of_style_;
    std::vector<std::pair<std::uint32_t, MeshInstance>> opaque_;
    std::vector<Blended> blended_;

    std::vector<Batch> batches_;
    std::vector<MeshInstance> instances_;
};

} // namespace troupe::drawing
