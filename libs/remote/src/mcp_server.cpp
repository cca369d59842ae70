// MCP's tools are the JSON-RPC methods under shorter names, so each is described once for both.

#include "project/play.hpp"
#include "rpc/json_rpc.hpp"
#include "world/world_methods.hpp"

#include <troupe/remote/mcp_server.hpp>
#include <troupe/scene/component_data.hpp>

#include <algorithm>

namespace troupe {

namespace remote {

namespace {

/// Newest first. This server uses nothing in which they differ.
constexpr std::array<std::string_view, 4> protocol_versions{"2025-11-25", "2025-06-18",
                                                            "2025-03-26", "2024-11-05"};

constexpr std::string_view instructions =
    "A Troupe project is loaded, and its scripts have started. It stands still until `step`. "
    "Changes are made to the running world, never to its scenes or scripts; after editing those, "
    "`restart`. "
    "`components` lists what `spawn` and `patch` take, and `services` what `call_service` does.";

struct Tool {
    std::string_view name;
    std::string_view method;
    bool reads_only;
};

constexpr std::array<Tool, 16> tools{{
    {"query", "world.query", true},
    {"inspect", "world.inspect", true},
    {"components", "world.components", true},
    {"spawn", "world.spawn", false},
    {"patch", "world.patch", false},
    {"reparent", "world.reparent", false},
    {"destroy", "world.destroy", false},
    {"step", "play.step", false},
    {"input", "play.input", false},
    {"restart", "play.restart", false},
    {"checkpoint", "world.checkpoint", false},
    {"restore", "world.restore", false},
    {"screenshot", "view.screenshot", true},
    {"logs", "log.read", true},
    {"services", "services.list", true},
    {"call_service", "services.call", false},
}};

Value greeting_for(const Value& request) {
    const Value& asked = member(request, "protocolVersion");
    const bool is_known = std::ranges::any_of(
        protocol_versions, [&](std::string_view version) { return asked == Value(version); });

    return Value::Object{
        {"protocolVersion", is_known ? asked : protocol_versions.front()},
        {"capabilities", Value::Object{{"tools", Value::Object()}}},
        {"serverInfo", Value::Object{{"name", "troupe"}, {"version", TROUPE_VERSION}}},
        {"instructions", instructions}};
}

Value tool_result(Value::Object content, bool is_error = false) {
    return Value::Object{{"content", Value::Array{std::move(content)}}, {"isError", is_error}};
}

} // namespace

} // namespace remote

class McpServer::Parts {
public:
    explicit Parts(remote::Theatre theatre)
        : theatre_(std::move(theatre)), play_(std::make_unique<remote::Play>(theatre_, nullptr)) {
        const remote::CurrentPlay play = [this]() -> remote::Play& { return *play_; };
        const remote::CurrentSubject subject = [this]() -> remote::Subject& {
            return play_->stage().live();
        };

        add_reading_methods(methods_, subject);
        add_changing_methods(methods_, subject);
        add_checkpoint_methods(methods_, subject);
        add_play_methods(methods_, play, play);
        add_view_methods(methods_, [this]() -> remote::View& { return play_->stage().view(); });
        add_log_methods(methods_, theatre_.log);
        add_service_methods(services_, subject);
        add_own_methods();
    }

    Value dispatch(std::string_view method, const Value& request) {
        if (method == "initialize") {
            return remote::greeting_for(request);
        }
        if (method == "ping" || method.starts_with("notifications/")) {
            return Value::Object();
        }
        if (method == "tools/list") {
            return list_tools();
        }
        if (method == "tools/call") {
            return call_tool(request);
        }
        throw remote::UnknownMethod("there is no method " + json_quoted(method));
    }

private:
    void add_own_methods() {
        using remote::Arguments;
        using remote::Takes;

        methods_.add("play.restart",
                     "Reads the project again and starts it afresh. If it does not load, the "
                     "world that was running goes on.",
                     {}, [this](const Arguments&) {
                         play_ = std::make_unique<remote::Play>(theatre_, nullptr);
                         return Value::Object{{"entities", play_->stage().world().size()}};
                     });

        methods_.add("services.list", "The functions that scripts can call, with their help.", {},
                     [this](const Arguments&) { return list_services(); });

        methods_.add("services.call", "Calls one of the functions that `services` lists.",
                     {{"name", Takes::text, "Such as Tags.add."},
                      {"arguments", Takes::rest, "In order.", Value::Array()}},
                     [this](const Arguments& arguments) {
                         return services_.call(arguments.text("name"), arguments["arguments"]);
                     });
    }

    [[nodiscard]] Value list_services() const {
        Value::Array lines;
        for (const remote::Method& service : services_.all().subspan(1)) {
            std::string parameters;
            for (const remote::Parameter& parameter : service.parameters) {
                parameters += (parameters.empty() ? "" : ", ") + parameter.name;
            }
            lines.emplace_back(service.name + "(" + parameters + "): " + service.help);
        }
        return lines;
    }

    [[nodiscard]] Value list_tools() const {
        Value::Array listed;
        for (const remote::Tool& tool : remote::tools) {
            const remote::Method& method = methods_.find(tool.method);
            listed.emplace_back(
                Value::Object{{"name", tool.name},
                              {"description", method.help},
                              {"inputSchema", method.schema()},
                              {"annotations", Value::Object{{"readOnlyHint", tool.reads_only},
                                                            {"openWorldHint", false}}}});
        }
        return Value::Object{{"tools", std::move(listed)}};
    }

    /// A tool that fails says so in its result, where a model can read why.
    Value call_tool(const Value& request) {
        const Value& name = remote::member(request, "name");
        const auto* tool = std::ranges::find_if(
            remote::tools, [&](const remote::Tool& each) { return name == Value(each.name); });
        if (tool == remote::tools.end()) {
            throw remote::InvalidArguments("there is no tool " + to_json(name));
        }

        try {
            play_->stage().report_warnings();
            const Value result = methods_.call(tool->method, remote::member(request, "arguments"));
            if (tool->name == "screenshot") {
                return remote::tool_result({{"type", "image"},
                                            {"mimeType", "image/png"},
                                            {"data", remote::member(result, "png")}});
            }
            return remote::tool_result({{"type", "text"}, {"text", to_json(result)}});
        } catch (const std::exception& error) {
            return remote::tool_result({{"type", "text"}, {"text", error.what()}}, true);
        }
    }

    remote::Theatre theatre_;
    std::unique_ptr<remote::Play> play_;
    remote::Methods methods_;
    remote::Methods services_;
};

McpServer::McpServer(const std::filesystem::path& path, RuntimeOptions options,
                     std::function<void(World&)> prepare)
    : parts_(
          std::make_unique<Parts>(remote::Theatre{path, std::move(options), std::move(prepare)})) {}

McpServer::~McpServer() = default;

std::string McpServer::answer(std::string message) {
    return remote::answer_json_rpc(std::move(message),
                                   [this](std::string_view method, const Value& request) {
                                       return parts_->dispatch(method, request);
                                   });
}

} // namespace troupe
