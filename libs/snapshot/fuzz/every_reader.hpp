#pragma once

#include <string>
#include <string_view>

namespace troupe::fuzz {

/// Loads, merges and applies the input: as JSON, or else as the inside of a binary file whose
/// checksum is right. Returns the promise that a reader broke, or nothing.
std::string try_every_save_reader(std::string_view input);

} // namespace troupe::fuzz
