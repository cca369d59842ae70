#pragma once

#include <troupe/ecs/executor.hpp>

#include <cstddef>
#include <memory>
#include <optional>

namespace troupe::cli {

/// An executor on oneTBB. The count includes the caller's thread, and by default is one for each
/// processor that the process may use. There can be one at a time.
std::unique_ptr<Executor> make_tbb_executor(std::optional<std::size_t> threads);

} // namespace troupe::cli
