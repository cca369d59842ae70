// Whoever can send this server a request can write a script into the project and run it. Listening
// on loopback keeps other machines out, and the token other users of this one. A web page can reach
// loopback too, so the Host must be ours, which defeats DNS rebinding, and so must any Origin.

#include "http/http_server.hpp"

#include "http/page.hpp"
#include "http/request_queue.hpp"
#include "rpc/json_rpc.hpp"
#include "rpc/methods.hpp"

#include <troupe/remote/mcp_server.hpp>

#include <fmt/core.h>
#include <httplib.h>
#include <platform/process.hpp>
#include <platform/sockets.hpp>

#include <array>
#include <charconv>
#include <thread>

namespace troupe {

std::string ServerAddress::url() const {
    // A browser sends the fragment to no one.
    return fmt::format("http://127.0.0.1:{}/#token={}", port, token);
}

namespace remote {

namespace {

constexpr const char* loopback = "127.0.0.1";
constexpr std::chrono::seconds patience{30};

struct Denial {
    int status;
    const char* reason;
};

std::string fresh_token() {
    std::array<unsigned char, 24> bytes{};
    if (!platform::fill_randomly(bytes)) {
        throw Error("cannot start the server: the system gave no random numbers for its token");
    }

    std::string token;
    for (const unsigned char byte : bytes) {
        token += fmt::format("{:02x}", byte);
    }
    return token;
}

/// Takes as long wherever they differ.
bool is_same_secret(std::string_view given, std::string_view secret) {
    unsigned difference = given.size() == secret.size() ? 0 : 1;
    for (std::size_t index = 0; index < std::min(given.size(), secret.size()); ++index) {
        difference |= static_cast<unsigned>(given[index] ^ secret[index]);
    }
    return difference == 0;
}

/// httplib would read a chunked or compressed body to any length.
std::optional<Denial> vet_body(const httplib::Request& request) {
    const std::string length = request.get_header_value("Content-Length");
    std::uint64_t bytes = 0;
    const auto [end, error] = std::from_chars(length.data(), length.data() + length.size(), bytes);

    if (request.has_header("Transfer-Encoding") || request.has_header("Content-Encoding") ||
        error == std::errc::invalid_argument || end != length.data() + length.size()) {
        return Denial{411, "send the body plain, with a Content-Length"};
    }
    if (error != std::errc() || bytes > max_request_bytes) {
        return Denial{413, "the request is larger than 8 MiB"};
    }
    return std::nullopt;
}

void reply_in_words(httplib::Response& response, int status, const std::string& words) {
    response.status = status;
    response.set_content(words + '\n', "text/plain; charset=utf-8");
}

} // namespace

class HttpServer::Parts {
public:
    Parts(const ServerOptions& options, Routes routes) : routes_(std::move(routes)) {
        address.token = fresh_token();
        configure();

        const int port = options.port == 0 ? server_.bind_to_any_port(loopback)
                         : server_.bind_to_port(loopback, options.port) ? options.port
                                                                        : -1;
        if (port < 0) {
            throw Error(fmt::format("cannot listen on port {} of {}: it is in use, or not allowed",
                                    options.port, loopback));
        }
        address.port = static_cast<std::uint16_t>(port);

        thread_ = std::thread([this] {
            server_.listen_after_bind();
            ended_ = true;
        });

        // Until it runs, it would not hear a call to stop.
        while (!server_.is_running() && !ended_) {
            std::this_thread::yield();
        }
    }

    Parts(const Parts&) = delete;
    Parts& operator=(const Parts&) = delete;

    ~Parts() {
        queue.close();
        server_.stop();
        thread_.join();
    }

    ServerAddress address;
    RequestQueue queue;

private:
    void configure() {
        // The default would let another program listen on the same port.
        server_.set_socket_options(platform::allow_recent_port);

        // Each open connection holds a thread, and a browser keeps six for each tab.
        server_.new_task_queue = [] { return new httplib::ThreadPool(24); };

        // Stopping waits for idle connections to time out.
        server_.set_keep_alive_timeout(1).set_keep_alive_max_count(100'000).set_tcp_nodelay(true);
        server_.set_payload_max_length(max_request_bytes);
        server_.set_default_headers(
            {{"Content-Security-Policy",
              "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
              "frame-ancestors 'none'; base-uri 'none'; form-action 'none'"},
             {"X-Content-Type-Options", "nosniff"},
             {"Referrer-Policy", "no-referrer"},
             {"Cache-Control", "no-store"}});

        server_.set_pre_routing_handler([this](const auto& request, auto& response) {
            return answer_without_body(request, response)
                       ? httplib::Server::HandlerResponse::Handled
                       : httplib::Server::HandlerResponse::Unhandled;
        });

        for (const auto& [path, route] : routes_) {
            // Read by hand, since httplib would take curl's default type for a form, and cut it
            // off.
            server_.Post(path, [this, &chosen = route](const httplib::Request& request,
                                                       httplib::Response& response,
                                                       const httplib::ContentReader& read) {
                std::string body;
                if (request.is_multipart_form_data() ||
                    !read([&](const char* data, std::size_t size) {
                        body.append(data, size);
                        return true;
                    })) {
                    reply_in_words(response, 400, "the body must be JSON, sent whole");
                } else {
                    pass_on(chosen, std::move(body), response);
                }
            });
        }
    }

    [[nodiscard]] bool is_own_host(const std::string& host) const {
        const std::string port = address.port == 80 ? "" : fmt::format(":{}", address.port);
        return host == loopback + port || host == "localhost" + port;
    }

    [[nodiscard]] std::optional<Denial> vet(const httplib::Request& request) const {
        const std::string host = request.get_header_value("Host");
        if (!is_own_host(host)) {
            return Denial{403, "this server answers only as 127.0.0.1 or localhost"};
        }
        if (request.has_header("Origin") &&
            request.get_header_value("Origin") != "http://" + host) {
            return Denial{403, "this server answers no page but its own"};
        }

        // The page itself holds nothing of the project's.
        if (request.method == "GET" && find_page_file(request.path) != nullptr) {
            return std::nullopt;
        }
        if (request.method != "POST" || !routes_.contains(request.path)) {
            return Denial{404, "there is nothing here; JSON-RPC is a POST to /rpc"};
        }
        if (!is_same_secret(request.get_header_value("Authorization"), "Bearer " + address.token)) {
            return Denial{401, "send the token that the server started with, as the header "
                               "Authorization: Bearer TOKEN"};
        }
        return vet_body(request);
    }

    /// False if the request is for a route, and may go on to it.
    bool answer_without_body(const httplib::Request& request, httplib::Response& response) const {
        if (const std::optional<Denial> denial = vet(request)) {
            reply_in_words(response, denial->status, denial->reason);
            response.set_header("Connection", "close");
            return true;
        }

        if (request.method == "GET") {
            const PageFile& file = *find_page_file(request.path);
            response.set_content(file.bytes.data(), file.bytes.size(),
                                 std::string(file.content_type));
        }
        return request.method == "GET";
    }

    void pass_on(const Route& route, std::string body, httplib::Response& response) {
        const auto work = [&] {
            try {
                response.body = route.answer(std::move(body));
                response.status = response.body.empty() ? 204 : 200;
                response.set_header("Content-Type", route.content_type);
            } catch (const std::exception& error) {
                reply_in_words(response, 400, error.what());
            }
        };

        if (!queue.run(work, std::chrono::steady_clock::now() + patience)) {
            reply_in_words(response, 503,
                           "the game is busy, not stepping or closing, so nothing was done");
        }
    }

    Routes routes_;
    httplib::Server server_;
    std::atomic<bool> ended_ = false;
    std::thread thread_;
};

HttpServer::HttpServer(const ServerOptions& options, Routes routes)
    : parts_(std::make_unique<Parts>(options, std::move(routes))) {}

HttpServer::~HttpServer() = default;

const ServerAddress& HttpServer::address() const {
    return parts_->address;
}

void HttpServer::answer_waiting() {
    parts_->queue.run_waiting();
}

void HttpServer::wait_until(std::chrono::steady_clock::time_point time) {
    parts_->queue.wait_until(time);
}

HttpServer::Route json_rpc_route(const Methods& methods) {
    return {"application/json; charset=utf-8", [&methods](std::string body) {
                return answer_json_rpc(std::move(body), [&](auto name, const Value& arguments) {
                    return methods.call(name, arguments);
                });
            }};
}

} // namespace remote

} // namespace troupe
