// Poses are computed in two passes over a batch.
//
// The first turns transforms into matrices. That is most of the arithmetic, and no transform
// depends on another, so each vector lane takes one. Transforms lie scattered in their tables, and
// gather instructions are slow, so each 128-bit block loads four numbers of one transform, and a
// transpose within the blocks sorts them into lanes.
//
// The second multiplies each matrix by its parent's, one entity at a time with the vector across
// its rows. A child may therefore follow its parent in the same batch, and a deep chain runs
// through the same code as a wide tree.
//
// Every lane of every target does the same multiplications and additions in the same order, none
// fused and none approximate, which is why the results have the same bits everywhere.

#include "kernels.hpp"

#include <troupe/space/rotation.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <numbers>

// The fallback must have four lanes. Highway withholds that from g++ 12.2 because of a fault in
// integer multiplication, which is not used here.
#define HWY_BROKEN_EMU128 0
// Vectors of unknown size cannot be members of a struct. Arm processors use NEON instead.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV | HWY_SSSE3)

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace troupe::detail::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, 16>;
using Vector = hn::Vec<Floats>;

constexpr Floats floats;
constexpr std::size_t lanes = hn::MaxLanes(floats);
constexpr std::size_t blocks = lanes / 4;

struct Quad {
    Vector x, y, z, w;
};

/// A matrix in each lane.
struct Matrices {
    Quad top, middle, bottom;
};

HWY_INLINE Quad transpose(const Quad& in) {
    const Vector low_xz = hn::InterleaveLower(floats, in.x, in.z);
    const Vector low_yw = hn::InterleaveLower(floats, in.y, in.w);
    const Vector high_xz = hn::InterleaveUpper(floats, in.x, in.z);
    const Vector high_yw = hn::InterleaveUpper(floats, in.y, in.w);

    return {hn::InterleaveLower(floats, low_xz, low_yw),
            hn::InterleaveUpper(floats, low_xz, low_yw),
            hn::InterleaveLower(floats, high_xz, high_yw),
            hn::InterleaveUpper(floats, high_xz, high_yw)};
}

template <class Tag>
HWY_INLINE hn::Vec<Tag> load_blocks(Tag tag, const void* const* sources, std::size_t offset) {
    if constexpr (hn::MaxLanes(Tag{}) == 4) {
        return hn::LoadU(tag, static_cast<const float*>(*sources) + offset / sizeof(float));
    } else {
        constexpr hn::Half<Tag> half;
        return hn::Combine(tag, load_blocks(half, sources + hn::MaxLanes(half) / 4, offset),
                           load_blocks(half, sources, offset));
    }
}

/// The four numbers at that byte offset of each lane's transform.
HWY_INLINE Quad load(const void* const* transforms, std::size_t offset) {
    return transpose({load_blocks(floats, transforms, offset),
                      load_blocks(floats, transforms + blocks, offset),
                      load_blocks(floats, transforms + 2 * blocks, offset),
                      load_blocks(floats, transforms + 3 * blocks, offset)});
}

/// Stores four numbers for each transform, in the order that `load` was given them.
HWY_INLINE void store(const Quad& row, float* rows) {
    const Quad sorted = transpose(row);
    hn::Store(sorted.x, floats, rows);
    hn::Store(sorted.y, floats, rows + lanes);
    hn::Store(sorted.z, floats, rows + 2 * lanes);
    hn::Store(sorted.w, floats, rows + 3 * lanes);
}

HWY_INLINE Vector all(float value) {
    return hn::Set(floats, value);
}

struct Turn {
    Vector sine, cosine;
};

/// Up to here, the products that take quarter turns off an angle are exact.
constexpr float largest_direct_angle = 6400.0F;

HWY_NOINLINE Vector unwind(Vector angles) {
    HWY_ALIGN std::array<float, lanes> each;
    hn::Store(angles, floats, each.data());

    for (float& angle : each) {
        if (std::abs(angle) > largest_direct_angle) {
            // A remainder is exact, so every C library gives the same one.
            angle = static_cast<float>(std::remainder(double{angle}, 2 * std::numbers::pi));
        }
    }
    return hn::Load(floats, each.data());
}

/// Takes whole quarter turns off the angle, and sums the Taylor series of what is left.
HWY_INLINE Turn turn(Vector angle) {
    if (HWY_UNLIKELY(!hn::AllFalse(floats, hn::Abs(angle) > all(largest_direct_angle)))) {
        angle = unwind(angle);
    }

    // Adding 1.5 * 2^23 rounds to a whole number, and leaves it in the lowest bits.
    const Vector shifted = angle * all(2 / std::numbers::pi_v<float>) + all(0x1.8p23F);
    const Vector quarters = shifted - all(0x1.8p23F);

    // A quarter turn in three parts, the first two of only twelve significant bits.
    const Vector rest = angle - quarters * all(0x1.922p0F) - quarters * all(-0x1.2aep-18F) -
                        quarters * all(-0x1.de973ep-31F);
    const Vector square = rest * rest;

    Vector sine = all(1.0F / 362880) * square - all(1.0F / 5040);
    sine = sine * square + all(1.0F / 120);
    sine = sine * square - all(1.0F / 6);
    sine = sine * square * rest + rest;

    Vector cosine = all(1.0F / 40320) * square - all(1.0F / 720);
    cosine = cosine * square + all(1.0F / 24);
    cosine = cosine * square - all(0.5F);
    cosine = cosine * square + all(1.0F);

    constexpr hn::RebindToUnsigned<Floats> bits;
    const auto count = hn::BitCast(bits, shifted);
    const auto odd = hn::RebindMask(floats, hn::TestBit(count, hn::Set(bits, 1)));
    const Vector sine_sign = hn::BitCast(floats, hn::ShiftLeft<30>(count));
    const Vector cosine_sign = hn::BitCast(floats, hn::ShiftLeft<30>(count + hn::Set(bits, 1)));

    return {hn::Xor(hn::IfThenElse(odd, cosine, sine), hn::And(sine_sign, hn::SignBit(floats))),
            hn::Xor(hn::IfThenElse(odd, sine, cosine), hn::And(cosine_sign, hn::SignBit(floats)))};
}

HWY_INLINE Matrices isometric_matrices(const void* const* transforms) {
    const Quad place = load(transforms, offsetof(IsoTransform, tile));
    const Vector zero = all(0);
    const Vector one = all(1);

    return {{one, zero, zero, place.x}, {zero, one, zero, place.y}, {zero, zero, one, place.z}};
}

HWY_INLINE Matrices planar_matrices(const void* const* transforms) {
    const auto [x, y, angle, scale_x] = load(transforms, offsetof(Transform2D, position));
    const Vector scale_y = load(transforms, sizeof(Transform2D) - 4 * sizeof(float)).w;
    const auto [sine, cosine] = turn(angle);
    const Vector zero = all(0);

    return {{cosine * scale_x, hn::Neg(sine * scale_y), zero, x},
            {sine * scale_x, cosine * scale_y, zero, y},
            {zero, zero, all(1), zero}};
}

HWY_INLINE Matrices solid_matrices(const void* const* transforms) {
    static_assert(offsetof(glm::quat, w) == 3 * sizeof(float), "GLM must store x, y, z, w");

    const Quad position = load(transforms, offsetof(Transform3D, position));
    const auto [x, y, z, w] = load(transforms, offsetof(Transform3D, rotation));
    const auto [unused, scale_x, scale_y, scale_z] =
        load(transforms, sizeof(Transform3D) - 4 * sizeof(float));

    // Dividing by the squared length keeps a quaternion that has drifted from stretching anything.
    const Vector length = x * x + y * y + z * z + w * w;
    const Vector twice = all(2) / hn::Max(length, all(std::numeric_limits<float>::min()));
    const Vector x2 = x * twice;
    const Vector y2 = y * twice;
    const Vector z2 = z * twice;
    const Vector one = all(1);

    return {{(one - (y * y2 + z * z2)) * scale_x, (x * y2 - w * z2) * scale_y,
             (x * z2 + w * y2) * scale_z, position.x},
            {(x * y2 + w * z2) * scale_x, (one - (x * x2 + z * z2)) * scale_y,
             (y * z2 - w * x2) * scale_z, position.y},
            {(x * z2 - w * y2) * scale_x, (y * z2 + w * x2) * scale_y,
             (one - (x * x2 + y * y2)) * scale_z, position.z}};
}

/// One row of each of a batch's matrices.
using BatchRows = std::array<float, 4 * PoseBatch::capacity>;

struct BatchMatrices {
    HWY_ALIGN BatchRows top, middle, bottom;
};

/// Computes as many rows of a product as the vector has blocks, starting at `cell`.
template <class Tag>
HWY_INLINE void multiply(Tag tag, const PoseRows& parent, const BatchMatrices& locals,
                         std::size_t entry, PoseRows& result, std::size_t cell) {
    constexpr hn::RebindToUnsigned<Tag> bits;
    alignas(16) static constexpr std::array<std::uint32_t, 4> last_lane{0, 0, 0, ~0U};

    const auto rows = hn::LoadU(tag, &parent.cells[cell]);
    const auto product = hn::Broadcast<0>(rows) * hn::LoadDup128(tag, &locals.top[4 * entry]) +
                         hn::Broadcast<1>(rows) * hn::LoadDup128(tag, &locals.middle[4 * entry]) +
                         hn::Broadcast<2>(rows) * hn::LoadDup128(tag, &locals.bottom[4 * entry]);
    const auto position = hn::And(rows, hn::BitCast(tag, hn::LoadDup128(bits, last_lane.data())));

    hn::StoreU(product + position, tag, &result.cells[cell]);
}

template <Domain domain>
HWY_INLINE void convert(const PoseBatch& batch, BatchMatrices& locals) {
    for (std::size_t first = 0; first < batch.size; first += lanes) {
        const void* const* transforms = &batch.transforms[first];
        const Matrices matrices = domain == Domain::three_d ? solid_matrices(transforms)
                                  : domain == Domain::two_d ? planar_matrices(transforms)
                                                            : isometric_matrices(transforms);

        store(matrices.top, &locals.top[4 * first]);
        store(matrices.middle, &locals.middle[4 * first]);
        store(matrices.bottom, &locals.bottom[4 * first]);
    }
}

void compose_batch(Domain domain, PoseBatch& batch) {
    const std::size_t size = batch.size;
    for (std::size_t spare = size; spare % lanes != 0; ++spare) {
        batch.transforms[spare] = batch.transforms[0];
    }

    BatchMatrices locals;
    if (domain == Domain::three_d) {
        convert<Domain::three_d>(batch, locals);
    } else if (domain == Domain::two_d) {
        convert<Domain::two_d>(batch, locals);
    } else {
        convert<Domain::isometric>(batch, locals);
    }

    constexpr hn::FixedTag<float, 4> one_row;
    constexpr hn::CappedTag<float, 8> two_rows;

    for (std::size_t entry = 0; entry < size; ++entry) {
        const PoseRows& parent = *batch.parents[entry];
        PoseRows& result = *batch.results[entry];

        multiply(two_rows, parent, locals, entry, result, 0);
        if constexpr (lanes == 4) {
            multiply(one_row, parent, locals, entry, result, 4);
        }
        multiply(one_row, parent, locals, entry, result, 8);
    }
}

SineCosine turn_one(float angle) {
    const Turn turned = turn(all(angle));
    return {hn::GetLane(turned.sine), hn::GetLane(turned.cosine)};
}

void select_words(const std::uint32_t* stamps, std::uint32_t first, std::uint32_t span,
                  std::span<std::uint64_t> words) {
    constexpr hn::RebindToUnsigned<Floats> dates;

    for (std::uint64_t& word : words) {
        std::uint64_t selected = 0;
        for (std::size_t bit = 0; bit < 64; bit += lanes, stamps += lanes) {
            const auto age = hn::LoadU(dates, stamps) - hn::Set(dates, first);
            std::array<std::uint8_t, 8> bytes{};
            hn::StoreMaskBits(dates, age < hn::Set(dates, span), bytes.data());
            selected |= (std::uint64_t{bytes[0]} | std::uint64_t{bytes[1]} << 8) << bit;
        }
        word |= selected;
    }
}

/// It is here for the instruction that counts bits, which the oldest x86-64 processors lack.
std::size_t count_words(std::span<const std::uint64_t> words) {
    std::size_t count = 0;
    for (const std::uint64_t word : words) {
        count += hwy::PopCount(word);
    }
    return count;
}

void scan_points(std::span<const glm::vec3> points, const Box& box,
                 std::vector<std::uint32_t>& inside) {
    const Box bounds = box;
    const auto check = [&](std::size_t first, std::size_t end) {
        for (std::size_t index = first; index < end; ++index) {
            if (bounds.contains(points[index])) {
                inside.push_back(static_cast<std::uint32_t>(index));
            }
        }
    };

    std::size_t first = 0;
    for (; first + lanes <= points.size(); first += lanes) {
        Vector x;
        Vector y;
        Vector z;
        hn::LoadInterleaved3(floats, &points[first].x, x, y, z);

        const auto along_x = hn::And(x >= all(bounds.low.x), x <= all(bounds.high.x));
        const auto along_y = hn::And(y >= all(bounds.low.y), y <= all(bounds.high.y));
        const auto along_z = hn::And(z >= all(bounds.low.z), z <= all(bounds.high.z));

        if (!hn::AllFalse(floats, hn::And(hn::And(along_x, along_y), along_z))) {
            check(first, first + lanes);
        }
    }
    check(first, points.size());
}

} // namespace
} // namespace troupe::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE

namespace troupe::detail {

HWY_EXPORT(compose_batch);
HWY_EXPORT(turn_one);
HWY_EXPORT(select_words);
HWY_EXPORT(count_words);
HWY_EXPORT(scan_points);

void compose(Domain domain, PoseBatch& batch) noexcept {
    HWY_DYNAMIC_DISPATCH(compose_batch)(domain, batch);
}

void select_stamps(const std::uint32_t* stamps, std::uint32_t first, std::uint32_t span,
                   std::span<std::uint64_t> words) noexcept {
    HWY_DYNAMIC_DISPATCH(select_words)(stamps, first, span, words);
}

std::size_t count_bits(std::span<const std::uint64_t> words) noexcept {
    return HWY_DYNAMIC_DISPATCH(count_words)(words);
}

void scan(std::span<const glm::vec3> points, const Box& box, std::vector<std::uint32_t>& inside) {
    HWY_DYNAMIC_DISPATCH(scan_points)(points, box, inside);
}

} // namespace troupe::detail

troupe::SineCosine troupe::sine_cosine(float angle) noexcept {
    using namespace detail;
    return HWY_DYNAMIC_DISPATCH(turn_one)(angle);
}

#endif
