#pragma once

#include <troupe/runtime/runtime.hpp>

namespace troupe {

/// A longer message, or body of a request, is refused.
inline constexpr std::size_t max_request_bytes = std::size_t{8} << 20U;

/// The Model Context Protocol over one project, which plays only as far as the client steps it. It
/// reads and writes nothing itself, so any transport will do.
class McpServer {
public:
    /// Loads the project and starts its scripts, or throws. `prepare` is as in `EditorOptions`.
    explicit McpServer(const std::filesystem::path& path, RuntimeOptions options = {},
                       std::function<void(World&)> prepare = {});
    McpServer(const McpServer&) = delete;
    McpServer& operator=(const McpServer&) = delete;
    ~McpServer();

    /// The reply to one message, on one line; empty if it needs none.
    [[nodiscard]] std::string answer(std::string message);

private:
    class Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace troupe
