#include "scans.hpp"

#include "prefetch.hpp"
#include "vector_targets.hpp"

#include <array>
#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "scans.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace troupe::detail::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<float, 16> floats;
constexpr hn::CappedTag<std::uint32_t, 16> numbers;
constexpr std::size_t lanes = hn::MaxLanes(floats);

template <class Tag>
HWY_INLINE std::uint64_t bits_of(Tag tag, hn::Mask<Tag> mask) {
    std::array<std::uint8_t, 8> bytes{};
    hn::StoreMaskBits(tag, mask, bytes.data());
    return std::uint64_t{bytes[0]} | std::uint64_t{bytes[1]} << 8;
}

void select_words(const std::uint32_t* stamps, std::uint32_t first, std::uint32_t span,
                  std::span<std::uint64_t> words) {
    for (std::uint64_t& word : words) {
        // The blocks at rest make gaps, at each of which the processor would lose the thread.
        prefetch_bytes(stamps + 512, 64 * sizeof *stamps);

        std::uint64_t selected = 0;
        for (std::size_t bit = 0; bit < 64; bit += lanes, stamps += lanes) {
            const auto age = hn::LoadU(numbers, stamps) - hn::Set(numbers, first);
            selected |= bits_of(numbers, age < hn::Set(numbers, span)) << bit;
        }
        word |= selected;
    }
}

/// Compares whole records, and looks at only the table and the row of the differences.
bool check_records(const Record* records) {
    constexpr hn::CappedTag<std::uint64_t, 8> wide;
    const auto* bits = reinterpret_cast<const std::uint64_t*>(records);

    auto expected = hn::Iota(wide, std::bit_cast<std::uint64_t>(*records));
    auto differences = hn::Zero(wide);
    for (std::size_t at = 0; at < 64; at += hn::MaxLanes(wide)) {
        differences = hn::Or(differences, hn::Xor(hn::LoadU(wide, bits + at), expected));
        expected = expected + hn::Set(wide, hn::MaxLanes(wide));
    }

    constexpr auto place = std::bit_cast<std::uint64_t>(Record(0, 0xFFFF, Record::max_row));
    return hn::AllTrue(wide, hn::And(differences, hn::Set(wide, place)) == hn::Zero(wide));
}

Kinship check_parents(const std::uint32_t* parents, std::uint32_t first, std::uint32_t earliest) {
    // As signed numbers, which compare in one instruction. No index is negative, and `no_index` is.
    constexpr hn::RebindToSigned<decltype(numbers)> signs;
    const auto too_early = hn::Set(signs, static_cast<std::int32_t>(earliest) - 1);

    auto children = hn::Iota(signs, static_cast<std::int32_t>(first));
    Kinship kinship{};

    for (std::size_t bit = 0; bit < 64; bit += lanes) {
        const auto parent = hn::BitCast(signs, hn::LoadU(numbers, parents + bit));
        kinship.roots |= bits_of(signs, parent < hn::Zero(signs)) << bit;
        kinship.followers |= bits_of(signs, hn::And(parent > too_early, parent < children)) << bit;
        children = children + hn::Set(signs, lanes);
    }
    return kinship;
}

/// Passes over the points outside the ball's bounds a vector at a time.
void scan_points(std::span<const glm::vec3> points, const Ball ball,
                 std::vector<std::uint32_t>& inside) {
    const auto check = [&](std::size_t first, std::size_t end) {
        for (std::size_t index = first; index < end; ++index) {
            if (ball.contains(points[index])) {
                inside.push_back(static_cast<std::uint32_t>(index));
            }
        }
    };

    const auto [low, high] = ball.bounds();
    std::size_t first = 0;
    for (; first + lanes <= points.size(); first += lanes) {
        prefetch_bytes(&points[first] + 256, lanes * sizeof(glm::vec3));

        hn::Vec<decltype(floats)> x;
        hn::Vec<decltype(floats)> y;
        hn::Vec<decltype(floats)> z;
        hn::LoadInterleaved3(floats, &points[first].x, x, y, z);

        const auto along_x = hn::And(x >= hn::Set(floats, low.x), x <= hn::Set(floats, high.x));
        const auto along_y = hn::And(y >= hn::Set(floats, low.y), y <= hn::Set(floats, high.y));
        const auto along_z = hn::And(z >= hn::Set(floats, low.z), z <= hn::Set(floats, high.z));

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

HWY_EXPORT(select_words);
HWY_EXPORT(check_records);
HWY_EXPORT(check_parents);
HWY_EXPORT(scan_points);

void select_stamps(const std::uint32_t* stamps, std::uint32_t first, std::uint32_t span,
                   std::span<std::uint64_t> words) noexcept {
    HWY_DYNAMIC_DISPATCH(select_words)(stamps, first, span, words);
}

bool are_consecutive(std::span<const Record, 64> records) noexcept {
    return HWY_DYNAMIC_DISPATCH(check_records)(records.data());
}

Kinship kinship_of(std::span<const std::uint32_t, 64> parents, std::uint32_t first,
                   std::uint32_t earliest) noexcept {
    return HWY_DYNAMIC_DISPATCH(check_parents)(parents.data(), first, earliest);
}

void scan(std::span<const glm::vec3> points, const Ball& ball, std::vector<std::uint32_t>& inside) {
    HWY_DYNAMIC_DISPATCH(scan_points)(points, ball, inside);
}

} // namespace troupe::detail

#endif
