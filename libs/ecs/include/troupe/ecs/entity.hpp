#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <iosfwd>

namespace troupe {

/// A handle to an entity of one world: an index that is recycled, and a generation that tells the
/// index's occupants apart. No handle is given out twice. A default handle is null, is all zero
/// bits, and is never alive.
class Entity {
public:
    /// Generations count from 1 to this, so that a handle fits the 53 bits of a double.
    static constexpr std::uint32_t max_generation = (1U << 21) - 1;

    constexpr Entity() = default;

    /// The inverse of `index` and `generation`. Only a world makes an entity.
    constexpr Entity(std::uint32_t index, std::uint32_t generation)
        : bits_(std::uint64_t{generation} << 32 | index) {}

    /// Any number is safe here: one that no world gave out is simply not alive.
    static constexpr Entity from_bits(std::uint64_t bits) {
        return {static_cast<std::uint32_t>(bits), static_cast<std::uint32_t>(bits >> 32)};
    }

    /// The whole handle as one number, to store or send.
    constexpr std::uint64_t bits() const { return bits_; }

    /// Counts from 0 and is unique among the living, so it can index an array of your own.
    constexpr std::uint32_t index() const { return static_cast<std::uint32_t>(bits_); }
    constexpr std::uint32_t generation() const { return static_cast<std::uint32_t>(bits_ >> 32); }

    /// Whether this stands in for an entity that has no handle yet: one spawned by parallel code,
    /// or a part of a Prefab.
    constexpr bool pending() const { return generation() > max_generation; }

    /// Whether it is not null. Ask the world whether it is alive.
    constexpr explicit operator bool() const { return bits_ != 0; }

    friend constexpr auto operator<=>(Entity, Entity) = default;

    /// Writes `12v1`, `null` or `pending`. `World::label` adds the name.
    friend std::ostream& operator<<(std::ostream& stream, Entity entity);

private:
    std::uint64_t bits_ = 0;
};

} // namespace troupe

template <>
struct std::hash<troupe::Entity> {
    std::size_t operator()(troupe::Entity entity) const noexcept {
        return std::hash<std::uint64_t>{}(entity.bits());
    }
};
