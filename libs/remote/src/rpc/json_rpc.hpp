// The envelope of JSON-RPC 2.0.
#pragma once

#include <troupe/ecs/function_ref.hpp>
#include <troupe/ecs/value.hpp>

#include <string>

namespace troupe::remote {

inline constexpr std::size_t max_batch_requests = 1000;

/// Past this, the rest of a batch is refused, so that a small request cannot fill a game's memory.
inline constexpr std::size_t max_batch_reply_bytes = std::size_t{16} << 20U;

/// A request's data may be no wider than this, since finding a member is a linear search.
inline constexpr std::size_t max_object_members = 4096;

using Dispatcher = FunctionRef<Value(std::string_view method, const Value& arguments)>;

/// The reply to a request or a batch, on one line; empty if all were notifications. Whatever is
/// wrong with the text, and whatever `dispatch` throws, becomes an error reply.
[[nodiscard]] std::string answer_json_rpc(std::string text, Dispatcher dispatch);

/// Throws InvalidArguments unless it is JSON within the limits.
[[nodiscard]] Value parse_request(std::string text);

} // namespace troupe::remote
