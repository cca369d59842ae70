// Mistakes that a script's language cannot see, found in its text and so alike in every language.
// The search is shallow: it finds the usual spellings, and stays silent when in doubt.
#pragma once

#include "hosting/sources.hpp"

#include <troupe/script/scripts.hpp>

namespace troupe::detail {

/// A warning for each function that looks meant for a hook and that nothing in the file calls.
/// `found` has a bit for each hook that the host did find. Without it, the file may be a mere
/// module, and only a misspelt name that starts with `on` is reported.
std::vector<ScriptError> find_stray_hooks(const Project& project, const Source& source,
                                          std::span<const TroupeHook> hooks,
                                          std::optional<std::uint32_t> found);

/// A warning for each URI that is written out as the argument of a service, and leads nowhere.
std::vector<ScriptError> find_dead_uris(const Project& project, const Source& source);

} // namespace troupe::detail
