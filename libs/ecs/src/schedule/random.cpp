#include <troupe/ecs/random.hpp>
#include <troupe/ecs/type_of.hpp>

#include <algorithm>
#include <bit>

namespace troupe {

std::int64_t Random::between(std::int64_t low, std::int64_t high) {
    const std::uint64_t span = static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low);
    const std::uint64_t mask = max() >> std::countl_zero(span | 1);

    // Drawing again, where a remainder would favour the low numbers.
    std::uint64_t drawn = (*this)() & mask;
    while (drawn > span) {
        drawn = (*this)() & mask;
    }
    return static_cast<std::int64_t>(static_cast<std::uint64_t>(low) + drawn);
}

double Random::real_between(double low, double high) {
    return std::min(low + (high - low) * real(), high);
}

void describe(Reflect<Random>& type) {
    type.scalar(&Random::state_);
}

} // namespace troupe
