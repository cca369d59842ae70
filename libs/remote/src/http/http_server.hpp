#pragma once

#include <troupe/remote/serve.hpp>

#include <chrono>
#include <functional>
#include <map>
#include <memory>
#include <string>

namespace troupe::remote {

/// The editor's page and some routes, on the loopback address. Its own threads vet each request and
/// then queue it; the routes run on the thread that calls `answer_waiting`.
class HttpServer {
public:
    struct Route {
        std::string content_type;

        /// From a request's body to the reply's. What it throws is answered with status 400.
        std::function<std::string(std::string body)> answer;
    };

    /// By path. Each takes a POST.
    using Routes = std::map<std::string, Route>;

    /// Throws if it cannot listen.
    HttpServer(const ServerOptions& options, Routes routes);
    HttpServer(const HttpServer&) = delete;
    HttpServer& operator=(const HttpServer&) = delete;
    ~HttpServer();

    [[nodiscard]] const ServerAddress& address() const;

    /// Answers those that are waiting now. With none, it costs one atomic load.
    void answer_waiting();

    /// Returns when a request is waiting, or at that time.
    void wait_until(std::chrono::steady_clock::time_point time);

private:
    class Parts;
    std::unique_ptr<Parts> parts_;
};

class Methods;

/// JSON-RPC over those methods, which must outlive the server.
[[nodiscard]] HttpServer::Route json_rpc_route(const Methods& methods);

} // namespace troupe::remote
