#include "http/http_server.hpp"
#include "project/workshop.hpp"
#include "rpc/json_rpc.hpp"
#include "world/world_methods.hpp"

#include <troupe/remote/editor_server.hpp>

namespace troupe {

class EditorServer::Parts {
public:
    Parts(const std::filesystem::path& path, EditorOptions options)
        : workshop({path, std::move(options.runtime), std::move(options.prepare)}),
          http(options.server,
               {{"/rpc", remote::json_rpc_route(methods)}, {"/frame", frame_route()}}) {
        const remote::CurrentSubject reading = [this]() -> remote::Subject& {
            return workshop.subject();
        };
        const remote::CurrentSubject changing = [this]() -> remote::Subject& {
            workshop.touch();
            return workshop.subject();
        };

        add_workshop_methods(methods, workshop);
        add_reading_methods(methods, reading);
        add_changing_methods(methods, changing);
        add_checkpoint_methods(methods, changing);
        add_view_methods(methods, [this]() -> remote::View& { return workshop.stage().view(); });
        add_log_methods(methods, workshop.log());
        add_service_methods(methods, changing);
    }

    remote::Workshop workshop;
    remote::Methods methods;
    remote::HttpServer http;

private:
    /// The viewport's pixels go as they are, since encoding them would take longer than drawing.
    remote::HttpServer::Route frame_route() {
        return {"application/octet-stream", [this](std::string body) {
                    const remote::Method frame{.name = "a frame",
                                               .parameters = remote::drawing_parameters()};
                    return workshop.stage().view().raw_frame(
                        frame.check(remote::parse_request(std::move(body))));
                }};
    }
};

EditorServer::EditorServer(const std::filesystem::path& path, EditorOptions options)
    : parts_(std::make_unique<Parts>(path, std::move(options))) {}

EditorServer::~EditorServer() = default;

const ServerAddress& EditorServer::address() const {
    return parts_->http.address();
}

void EditorServer::run_for(std::chrono::milliseconds time) {
    const auto end = std::chrono::steady_clock::now() + time;
    do {
        parts_->http.answer_waiting();
        parts_->http.wait_until(std::min(end, parts_->workshop.keep_time()));
    } while (std::chrono::steady_clock::now() < end);
}

std::optional<std::filesystem::path> EditorServer::rescue_unsaved_edits() {
    parts_->workshop.stop();
    return remote::write_rescue_copy(parts_->workshop.scene_file());
}

} // namespace troupe
