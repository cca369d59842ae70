// The functions that a compiled script calls in its host.
#pragma once

#include "troupe_link.h"

#include <troupe/script/abi.h>

#include <memory_resource>
#include <span>

namespace troupe::native {

/// It points at `services`, whose rows are those of the runtime.
[[nodiscard]] TroupeLink link_to(const TroupeRuntime& runtime,
                                 std::span<const TroupeLinkedService> services);

/// A deep copy whose strings are terminated. Another script's functions and objects become nil.
[[nodiscard]] TroupeValue copy_for_script(const TroupeValue& value,
                                          std::pmr::memory_resource& memory);

} // namespace troupe::native
