#pragma once

// The plainest owner of an image: it copies every value.

#include <troupe/ecs.hpp>
#include <troupe/ecs/detail/image.hpp>

#include <memory>
#include <vector>

namespace fixtures {

class ImageCopy {
public:
    explicit ImageCopy(const troupe::World& world);
    ImageCopy(const ImageCopy&) = delete;
    ImageCopy& operator=(const ImageCopy&) = delete;

    void restore(troupe::World& world) const {
        troupe::detail::impose(world, image, troupe::detail::Reactions::drop);
    }

    troupe::detail::Image image;

private:
    template <typename T>
    std::span<T> keep(std::span<const T> elements) {
        const auto copy = std::make_shared<std::vector<T>>(elements.begin(), elements.end());
        kept_.push_back(copy);
        return *copy;
    }

    /// What cannot be copied is left for the world to keep.
    void* keep(const troupe::Type& type, const void* values, std::size_t count,
               troupe::detail::Transfer& transfer);

    std::vector<std::shared_ptr<void>> kept_;
};

} // namespace fixtures
