#pragma once

#include <troupe/ecs/random.hpp>

#include <string>

namespace troupe::fuzz {

/// Copies one of the text's values, keys or members to another place in it. Unlike a change of
/// bytes, that leaves JSON as JSON, and so gets past the parser to the rules behind it.
std::string mutated(std::string text, Random& random);

} // namespace troupe::fuzz
