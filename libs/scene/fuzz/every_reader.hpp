#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace troupe::fuzz {

/// Puts the input through every reader, and through write-back, using an empty `folder` for files.
///
/// Form feeds cut the input into a project file, two scenes, the prefabs `a` and `b`, an asset
/// manifest and an input replay. Returns the promise that the layer broke, or nothing.
std::string try_every_reader(std::string_view input, const std::filesystem::path& folder);

} // namespace troupe::fuzz
