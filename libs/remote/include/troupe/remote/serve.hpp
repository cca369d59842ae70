// Lets a browser, or any JSON-RPC client, look into a running game. docs/remote.md has the
// protocol.
#pragma once

#include <troupe/ecs/fwd.hpp>

#include <cstdint>
#include <memory>
#include <string>

namespace troupe {

struct ServerOptions {
    /// On 127.0.0.1, the only address that it listens on. With 0, any that is free.
    std::uint16_t port = 0;
};

struct ServerAddress {
    std::uint16_t port = 0;

    /// Made as the server starts. Every request must carry it.
    std::string token;

    /// What to open in a browser. It holds the token, so show it only to the user.
    [[nodiscard]] std::string url() const;
};

/// Serves one world until it is destroyed, which must be before that world is, and between steps.
class WorldServer {
public:
    WorldServer(WorldServer&&) noexcept;
    WorldServer& operator=(WorldServer&&) noexcept;
    ~WorldServer();

    [[nodiscard]] const ServerAddress& address() const;
    [[nodiscard]] std::string url() const { return address().url(); }

    /// Answers the requests that are waiting. `World::step` does so as it begins, so only a game
    /// that is not stepping need call it. Inside a deferred scope it does nothing.
    void poll();

private:
    friend WorldServer serve(World& world, const ServerOptions& options);

    class Parts;
    explicit WorldServer(std::unique_ptr<Parts> parts);

    std::unique_ptr<Parts> parts_;
};

/// Starts the server. Any world will do: one with a scene also offers stable ids and tags, and one
/// with scripts its services. Other threads only read and write sockets, and never touch the world.
/// SIGPIPE is ignored from then on. Throws if it cannot listen.
[[nodiscard]] WorldServer serve(World& world, const ServerOptions& options = {});

} // namespace troupe
