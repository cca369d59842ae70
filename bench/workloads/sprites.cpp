// Preparing a frame's sprites should cost a few times what copying their instances costs. That is
// all the work between the world and the graphics driver: poses, culling, order and batches.

#include "drawing/draw_list.hpp"
#include "harness/suite.hpp"
#include "scratch_folder.hpp"

#include <troupe/player/image.hpp>
#include <troupe/scene/loading.hpp>

#include <cstring>

namespace troupe::bench::sprites {

constexpr const char* plain_copy = "memcpy";

enum class Change : std::uint8_t { poses, poses_and_looks };

/// Sprites from one atlas at several sorting orders, all in view, and all moved for every frame.
class Prepare final : public Trial {
public:
    Prepare(std::size_t size, Change change) : size_(size), change_(change) {
        constexpr int atlas_side = 64;
        constexpr std::size_t atlas_texels = std::size_t{atlas_side} * atlas_side;
        folder_.write("assets/atlas.png",
                      Image{atlas_side, atlas_side, std::vector<Image::Pixel>(atlas_texels)}.png());

        Diagnostics diagnostics;
        install_scene(world_, Project(folder_.path()), diagnostics);
        world_.spawn(Transform2D{}, Camera2D{.orthographic_size = 200});

        constexpr std::size_t columns = 400;
        constexpr std::size_t orders = 4;
        world_.spawn_each<Transform2D, Sprite>(size, [&](std::size_t i, auto& at, Sprite& sprite) {
            at.position = glm::vec2(i % columns, i / columns % columns) - 190.0F;
            at.rotation = static_cast<float>(i * i % 1009);
            sprite.texture = "asset://atlas";
            sprite.source_position = glm::vec2(i % 4, i / 4 % 4) * 16.0F;
            sprite.source_size = {16, 16};
            sprite.sorting_order = static_cast<std::int32_t>(i * orders / size);
        });

        list_.emplace(world_);
        list_->prepare(options_);
    }

    void prepare() override {
        world_.query<Transform2D, With<Sprite>>().each(
            [](Transform2D& at) { at.rotation += 0.01F; });
        if (change_ == Change::poses_and_looks) {
            world_.query<Sprite>().each([](Sprite& sprite) { sprite.flip_x = !sprite.flip_x; });
        }
        propagate(world_);
    }

    void run() override {
        if (list_->prepare(options_).sprites_drawn != size_ ||
            list_->canvas().batches().size() != 1) {
            throw Error("the sprites were not all drawn in one batch");
        }
    }

    std::optional<double> checksum() override {
        return static_cast<double>(list_->canvas().quads().size_bytes());
    }

private:
    std::size_t size_;
    Change change_;
    test_support::ScratchFolder folder_;
    World world_;
    std::optional<drawing::DrawList> list_;
    DrawOptions options_;
};

class Copy final : public Trial {
public:
    explicit Copy(std::size_t size) : from_(size * sizeof(drawing::Quad), 1), to_(from_.size()) {}

    void run() override { std::memcpy(to_.data(), from_.data(), from_.size()); }
    std::optional<double> checksum() override { return static_cast<double>(to_.size()); }

private:
    std::vector<char> from_;
    std::vector<char> to_;
};

const Registration registration([](Suite& suite) {
    const auto add = [&](const char* name, const char* summary, Target target, Change change) {
        suite.add({name, summary, std::move(target), Unit::nanoseconds_an_entity, {100'000}});
        suite.enter<Prepare>(name, troupe_itself, change);
        suite.enter<Copy>(name, plain_copy);
    };

    add("sprites", "Prepare moving sprites for drawing", within(5, plain_copy), Change::poses);
    add("sprites-restyled", "Prepare them when every Sprite has changed too", beside(plain_copy),
        Change::poses_and_looks);
});

} // namespace troupe::bench::sprites
