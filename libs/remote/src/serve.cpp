#include "http/http_server.hpp"
#include "world/world_methods.hpp"

#include <troupe/ecs/detail/layer_access.hpp>
#include <troupe/remote/serve.hpp>

namespace troupe {

class WorldServer::Parts {
public:
    Parts(World& world, const ServerOptions& options)
        : subject_(world), http(options, {{"/rpc", {json_rpc_.content_type, guarded_answer()}}}) {
        detail::call_before_steps(world, before_step_);
    }

    void poll() {
        if (!subject_.world().deferring()) {
            http.answer_waiting();
        }
    }

private:
    /// A world that is built without exceptions aborts at an error, which a request must not cause.
    std::function<std::string(std::string)> guarded_answer() {
        return [this](std::string body) {
            World& world = subject_.world();
            const auto put_back = [&](const OnError* old) {
                detail::exchange_on_error(world, *old);
            };
            const OnError old = detail::exchange_on_error(world, OnError::throw_error);
            const std::unique_ptr<const OnError, decltype(put_back)> guard(&old, put_back);

            // Not before, so that the game may add services after it has started the server.
            if (!std::exchange(has_methods_, true)) {
                add_methods();
            }
            return json_rpc_.answer(std::move(body));
        };
    }

    void add_methods() {
        const remote::CurrentSubject subject = [this]() -> remote::Subject& { return subject_; };
        methods_.add("status", "What this server is, and how far its world has come.", {},
                     [this](const remote::Arguments&) {
                         return Value::Object{{"mode", "attached"},
                                              {"frame", subject_.world().clock().frames()},
                                              {"entities", subject_.world().size()}};
                     });

        add_reading_methods(methods_, subject);
        add_changing_methods(methods_, subject);
        add_checkpoint_methods(methods_, subject);
        add_service_methods(methods_, subject);
    }

    remote::LiveSubject subject_;
    remote::Methods methods_;
    remote::HttpServer::Route json_rpc_ = remote::json_rpc_route(methods_);
    bool has_methods_ = false;
    std::shared_ptr<std::function<void()>> before_step_ =
        std::make_shared<std::function<void()>>([this] { poll(); });

public:
    /// Last, so that its threads end before what they ask for does.
    remote::HttpServer http;
};

WorldServer::WorldServer(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
WorldServer::WorldServer(WorldServer&&) noexcept = default;
WorldServer& WorldServer::operator=(WorldServer&&) noexcept = default;
WorldServer::~WorldServer() = default;

const ServerAddress& WorldServer::address() const {
    return parts_->http.address();
}

void WorldServer::poll() {
    parts_->poll();
}

WorldServer serve(World& world, const ServerOptions& options) {
    return WorldServer(std::make_unique<WorldServer::Parts>(world, options));
}

} // namespace troupe
