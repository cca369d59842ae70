// Poses are computed in two passes over a batch.
//
// The first turns transforms into matrices. That is most of the arithmetic, and no transform
// depends on another, so each vector lane takes one. Gather instructions are slow, so each 128-bit
// block loads four numbers of one transform, and a transpose within the blocks sorts them into
// lanes.
//
// The second multiplies each matrix by its parent's, one entity at a time with the vector across
// its rows. A child may therefore follow its parent in the same batch, and a deep chain runs
// through the same code as a wide tree.
//
// A run goes through the same two passes. It is quicker because fewer addresses are listed and
// loaded, and because it knows which memory comes next.
//
// Every lane of every target does the same multiplications and additions in the same order, none
// fused and none approximate, which is why the results have the same bits everywhere.

#include "compose.hpp"

#include "bits.hpp"
#include "prefetch.hpp"
#include "vector_targets.hpp"

#include <troupe/space/rotation.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <numbers>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "compose.cpp"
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

// `transforms` is an array of transforms, or of their addresses.

template <class Transform>
HWY_INLINE const float* numbers_of(const Transform* transforms) {
    return reinterpret_cast<const float*>(transforms);
}

HWY_INLINE const float* numbers_of(const void* const* transforms) {
    return static_cast<const float*>(*transforms);
}

template <class Tag>
HWY_INLINE hn::Vec<Tag> load_blocks(Tag tag, const auto* transforms, std::size_t offset) {
    if constexpr (hn::MaxLanes(Tag{}) == 4) {
        return hn::LoadU(tag, numbers_of(transforms) + offset / sizeof(float));
    } else {
        constexpr hn::Half<Tag> half;
        return hn::Combine(tag, load_blocks(half, transforms + hn::MaxLanes(half) / 4, offset),
                           load_blocks(half, transforms, offset));
    }
}

/// The four numbers at that byte offset of each lane's transform.
HWY_INLINE Quad load(const auto* transforms, std::size_t offset) {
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

// Each kind of transform becomes a matrix in two steps: `begin` does the part with a long wait for
// its result, and `finish` the rest.

struct Isometric {
    using Transform = IsoTransform;

    HWY_INLINE void begin(const auto*) {}

    HWY_INLINE Matrices finish(const auto* transforms) const {
        const auto [x, y, z, unused] = load(transforms, offsetof(Transform, tile));
        const Vector zero = all(0);
        const Vector one = all(1);

        return {{one, zero, zero, x}, {zero, one, zero, y}, {zero, zero, one, z}};
    }
};

struct Planar {
    using Transform = Transform2D;

    Turn turned;

    HWY_INLINE void begin(const auto* transforms) {
        turned = turn(load(transforms, offsetof(Transform, position)).z);
    }

    HWY_INLINE Matrices finish(const auto* transforms) const {
        const Quad front = load(transforms, offsetof(Transform, position));
        const Vector scale_x = front.w;
        const Vector scale_y = load(transforms, sizeof(Transform) - 4 * sizeof(float)).w;
        const Vector zero = all(0);

        return {{turned.cosine * scale_x, zero - turned.sine * scale_y, zero, front.x},
                {turned.sine * scale_x, turned.cosine * scale_y, zero, front.y},
                {zero, zero, all(1), zero}};
    }
};

struct Solid {
    using Transform = Transform3D;
    static_assert(offsetof(glm::quat, w) == 3 * sizeof(float), "GLM must store x, y, z, w");

    Quad rotation;
    Vector twice;

    /// Dividing by the squared length keeps a quaternion that has drifted from stretching anything.
    HWY_INLINE void begin(const auto* transforms) {
        const auto [x, y, z, w] = load(transforms, offsetof(Transform, rotation));
        const Vector length = x * x + y * y + z * z + w * w;

        rotation = {x, y, z, w};
        twice = all(2) / hn::Max(length, all(std::numeric_limits<float>::min()));
    }

    HWY_INLINE Matrices finish(const auto* transforms) const {
        const Quad position = load(transforms, offsetof(Transform, position));
        const auto [unused, scale_x, scale_y, scale_z] =
            load(transforms, sizeof(Transform) - 4 * sizeof(float));

        const auto [x, y, z, w] = rotation;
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
};

/// One row of each of a batch's matrices.
using BatchRows = std::array<float, 4 * PoseBatch::capacity>;

struct BatchMatrices {
    HWY_ALIGN BatchRows top, middle, bottom;
};

/// Fetches what lies so many bytes after a vector's worth of transforms.
template <class Transform>
HWY_INLINE void prefetch_beyond(const Transform* transforms, std::size_t bytes) {
    prefetch_bytes(reinterpret_cast<const std::byte*>(transforms) + bytes,
                   lanes * sizeof(Transform));
}

HWY_INLINE void prefetch_beyond(const void* const* transforms, std::size_t bytes) {
    for (std::size_t lane = 0; lane < lanes; ++lane) {
        hwy::Prefetch(static_cast<const std::byte*>(transforms[lane]) + bytes);
    }
}

/// Everything is begun before anything is finished. In one loop, the processor would fill up with
/// instructions that wait for a division or a series, and could not start on the next vector.
template <class Kind>
HWY_INLINE void convert(const auto* transforms, std::size_t count, std::size_t lookahead,
                        BatchMatrices& locals) {
    std::array<Kind, PoseBatch::capacity / lanes> begun;

    HWY_UNROLL(1)
    for (std::size_t first = 0; first < count; first += lanes) {
        begun[first / lanes].begin(transforms + first);
    }

    HWY_UNROLL(1)
    for (std::size_t first = 0; first < count; first += lanes) {
        if (lookahead != 0) {
            prefetch_beyond(transforms + first, lookahead * sizeof(typename Kind::Transform));
        }

        const Matrices matrices = begun[first / lanes].finish(transforms + first);
        store(matrices.top, &locals.top[4 * first]);
        store(matrices.middle, &locals.middle[4 * first]);
        store(matrices.bottom, &locals.bottom[4 * first]);
    }
}

constexpr hn::FixedTag<float, 4> one_row;
constexpr hn::CappedTag<float, 8> two_rows;

/// In each block, one row of a parent times the matrix whose rows are in that block of the others.
template <class Rows>
HWY_INLINE Rows product(Rows parent, Rows top, Rows middle, Rows bottom) {
    constexpr hn::DFromV<Rows> tag;
    constexpr hn::RebindToUnsigned<decltype(tag)> bits;
    alignas(16) static constexpr std::array<std::uint32_t, 4> last_lane{0, 0, 0, ~0U};

    return hn::Broadcast<0>(parent) * top + hn::Broadcast<1>(parent) * middle +
           hn::Broadcast<2>(parent) * bottom +
           hn::And(parent, hn::BitCast(tag, hn::LoadDup128(bits, last_lane.data())));
}

/// As many rows of one entry's product as the vector has blocks, from the parent's rows at `cells`.
template <class Tag>
HWY_INLINE hn::Vec<Tag> product_rows(Tag tag, const float* cells, const BatchMatrices& locals,
                                     std::size_t entry) {
    return product(hn::LoadU(tag, cells), hn::LoadDup128(tag, &locals.top[4 * entry]),
                   hn::LoadDup128(tag, &locals.middle[4 * entry]),
                   hn::LoadDup128(tag, &locals.bottom[4 * entry]));
}

HWY_INLINE void multiply(const PoseRows& parent, const BatchMatrices& locals, std::size_t entry,
                         PoseRows& result) {
    const auto upper = product_rows(two_rows, parent.cells.data(), locals, entry);
    const auto lower = product_rows(one_row, &parent.cells[8], locals, entry);
    if constexpr (lanes == 4) {
        hn::Store(product_rows(one_row, &parent.cells[4], locals, entry), one_row,
                  &result.cells[4]);
    }
    hn::StoreU(upper, two_rows, result.cells.data());
    hn::Store(lower, one_row, &result.cells[8]);
}

/// Two neighbouring results are six rows, which fill three vectors where one at a time takes four.
template <class Tag>
HWY_INLINE void multiply_pair(Tag tag, const PoseRows& first_parent, const PoseRows& second_parent,
                              const BatchMatrices& locals, std::size_t entry, PoseRows* results) {
    if constexpr (hn::MaxLanes(Tag{}) == 8) {
        if (HWY_LIKELY(&second_parent != results)) {
            const auto seam = hn::Combine(tag, hn::Load(one_row, second_parent.cells.data()),
                                          hn::Load(one_row, &first_parent.cells[8]));

            const auto front = product_rows(tag, first_parent.cells.data(), locals, entry);
            const auto between = product(seam, hn::Load(tag, &locals.top[4 * entry]),
                                         hn::Load(tag, &locals.middle[4 * entry]),
                                         hn::Load(tag, &locals.bottom[4 * entry]));
            const auto back = product_rows(tag, &second_parent.cells[4], locals, entry + 1);

            auto* cells = reinterpret_cast<float*>(results);
            hn::StoreU(front, tag, cells);
            hn::StoreU(between, tag, cells + 8);
            hn::StoreU(back, tag, cells + 16);
            return;
        }
    }

    multiply(first_parent, locals, entry, results[0]);
    multiply(second_parent, locals, entry + 1, results[1]);
}

HWY_INLINE void copy(const BatchMatrices& locals, std::size_t entry, PoseRows& result) {
    hn::Store(hn::Load(one_row, &locals.top[4 * entry]), one_row, result.cells.data());
    hn::Store(hn::Load(one_row, &locals.middle[4 * entry]), one_row, &result.cells[4]);
    hn::Store(hn::Load(one_row, &locals.bottom[4 * entry]), one_row, &result.cells[8]);
}

template <class Kind>
HWY_INLINE void compose_as(PoseBatch& batch) {
    const std::size_t size = batch.size;
    for (std::size_t spare = size; spare % lanes != 0; ++spare) {
        batch.transforms[spare] = batch.transforms[0];
    }

    BatchMatrices locals;
    convert<Kind>(batch.transforms.data(), size, 0, locals);

    for (std::size_t entry = 0; entry < size; ++entry) {
        if (const PoseRows* parent = batch.parents[entry]) {
            multiply(*parent, locals, entry, *batch.results[entry]);
        } else {
            copy(locals, entry, *batch.results[entry]);
        }
    }
}

template <class Kind>
HWY_INLINE void compose_as(const PoseRun run) {
    BatchMatrices locals;
    if (run.transforms != nullptr) {
        convert<Kind>(static_cast<const typename Kind::Transform*>(run.transforms), PoseRun::size,
                      run.lookahead, locals);
    } else {
        convert<Kind>(run.addresses, PoseRun::size, run.lookahead, locals);
    }

    const PoseRows* next_results = run.results + run.lookahead;
    if (run.children == all_bits) {
        for (std::size_t entry = 0; entry < PoseRun::size; entry += 2) {
            prefetch_bytes(next_results + entry, 2 * sizeof(PoseRows));
            multiply_pair(two_rows, run.poses[run.parents[entry]],
                          run.poses[run.parents[entry + 1]], locals, entry, run.results + entry);
        }
        return;
    }

    // Roots go first, so that in small trees a child does not wait for a parent only just stored.
    for (std::uint64_t left = run.roots; left != 0; left &= left - 1) {
        const std::size_t entry = hwy::Num0BitsBelowLS1Bit_Nonzero64(left);
        hwy::Prefetch(next_results + entry);
        copy(locals, entry, run.results[entry]);
    }

    for (std::uint64_t left = run.children; left != 0; left &= left - 1) {
        const std::size_t entry = hwy::Num0BitsBelowLS1Bit_Nonzero64(left);
        hwy::Prefetch(next_results + entry);
        multiply(run.poses[run.parents[entry]], locals, entry, run.results[entry]);
    }
}

HWY_INLINE void compose_in(TransformDomain domain, auto& work) {
    if (domain == TransformDomain::three_d) {
        compose_as<Solid>(work);
    } else if (domain == TransformDomain::two_d) {
        compose_as<Planar>(work);
    } else {
        compose_as<Isometric>(work);
    }
}

void compose_batch(TransformDomain domain, PoseBatch& batch) {
    compose_in(domain, batch);
}

void compose_run(TransformDomain domain, const PoseRun& run) {
    compose_in(domain, run);
}

/// The positions are every fourth number of the poses.
void copy_last_cells(const float* rows, float* cells, Stores stores) {
    for (std::size_t first = 0; first < 3 * PoseRun::size; first += lanes) {
        Quad columns;
        hn::LoadInterleaved4(floats, rows + 4 * first, columns.x, columns.y, columns.z, columns.w);

        if (stores == Stores::streamed) {
            hn::Stream(columns.w, floats, cells + first);
        } else {
            hn::Store(columns.w, floats, cells + first);
        }
    }
}

SineCosine turn_one(float angle) {
    const Turn turned = turn(all(angle));
    return {hn::GetLane(turned.sine), hn::GetLane(turned.cosine)};
}

} // namespace
} // namespace troupe::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE

namespace troupe::detail {

HWY_EXPORT(compose_batch);
HWY_EXPORT(compose_run);
HWY_EXPORT(copy_last_cells);
HWY_EXPORT(turn_one);

void compose(TransformDomain domain, PoseBatch& batch) noexcept {
    HWY_DYNAMIC_DISPATCH(compose_batch)(domain, batch);
}

void compose(TransformDomain domain, const PoseRun& run) noexcept {
    HWY_DYNAMIC_DISPATCH(compose_run)(domain, run);
}

void copy_positions(const PoseRows* poses, glm::vec3* positions, Stores stores) noexcept {
    HWY_DYNAMIC_DISPATCH(copy_last_cells)(poses->cells.data(), &positions->x, stores);
}

void finish_streaming() noexcept {
    hwy::FlushStream();
}

} // namespace troupe::detail

troupe::SineCosine troupe::sine_cosine(float angle) noexcept {
    using namespace detail;
    return HWY_DYNAMIC_DISPATCH(turn_one)(angle);
}

#endif
