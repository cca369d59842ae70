#include "rpc/json_rpc.hpp"

#include "rpc/methods.hpp"

#include <troupe/remote/mcp_server.hpp>
#include <troupe/scene/component_data.hpp>

#include <fmt/core.h>

namespace troupe::remote {

namespace {

enum class Fault : std::int16_t {
    not_json = -32700,
    invalid_request = -32600,
    unknown_method = -32601,
    invalid_arguments = -32602,
    refused = -32000,
};

Value error_reply(const Value& id, Fault fault, std::string message) {
    Value::Object error{{"code", static_cast<int>(fault)}, {"message", std::move(message)}};
    return Value::Object{{"jsonrpc", "2.0"}, {"id", id}, {"error", std::move(error)}};
}

void check_width(JsonValue json) {
    if (json.is_object() && json.size() > max_object_members) {
        throw InvalidArguments("an object in the request has more than 4096 members");
    }
    for (const JsonMember inner : json.members()) {
        check_width(inner.value);
    }
    for (const JsonValue inner : json.elements()) {
        check_width(inner);
    }
}

Value reply_to_call(const Value& request, Dispatcher dispatch) {
    const Value& id = member(request, "id");
    try {
        Value result = dispatch(member(request, "method").as_string(), member(request, "params"));
        return Value::Object{{"jsonrpc", "2.0"}, {"id", id}, {"result", std::move(result)}};
    } catch (const UnknownMethod& error) {
        return error_reply(id, Fault::unknown_method, error.what());
    } catch (const InvalidArguments& error) {
        return error_reply(id, Fault::invalid_arguments, error.what());
    } catch (const std::exception& error) {
        return error_reply(id, Fault::refused, error.what());
    } catch (...) {
        return error_reply(id, Fault::refused, "an unknown exception was thrown");
    }
}

/// Null for a notification.
Value reply_to(const Value& request, Dispatcher dispatch) {
    const Value& id = member(request, "id");
    const bool id_is_sound = id.is_null() || id.is_number() || id.kind() == Value::Kind::string;

    if (!id_is_sound || member(request, "jsonrpc") != Value("2.0") ||
        member(request, "method").kind() != Value::Kind::string) {
        return error_reply(id_is_sound ? id : or_null, Fault::invalid_request,
                           R"(a request is {"jsonrpc": "2.0", "id": 1, "method": "..."}, )"
                           R"(with any arguments in "params")");
    }

    Value reply = reply_to_call(request, dispatch);
    return request.find("id") != nullptr ? std::move(reply) : Value();
}

} // namespace

Value parse_request(std::string text) {
    if (text.size() > max_request_bytes) {
        throw InvalidArguments("the request is larger than 8 MiB");
    }

    Diagnostics diagnostics;
    const auto document = JsonDocument::parse(std::move(text), "request", diagnostics);
    if (diagnostics.has_errors()) {
        const Diagnostic first = diagnostics.sorted().front();
        throw InvalidArguments(fmt::format("the request is not JSON, at {}:{}: {}",
                                           first.location.line, first.location.column,
                                           first.message));
    }

    check_width(document->root());
    return to_value(document->root());
}

std::string answer_json_rpc(std::string text, Dispatcher dispatch) {
    Value message;
    try {
        message = parse_request(std::move(text));
    } catch (const std::exception& error) {
        return to_json(error_reply(or_null, Fault::not_json, error.what()));
    }

    if (message.kind() != Value::Kind::array) {
        const Value reply = reply_to(message, dispatch);
        return reply.is_null() ? "" : to_json(reply);
    }

    if (message.as_array().empty() || message.as_array().size() > max_batch_requests) {
        return to_json(
            error_reply(or_null, Fault::invalid_request, "a batch has from 1 to 1000 requests"));
    }

    std::string replies;
    const auto dispatch_if_room = [&](std::string_view method, const Value& arguments) {
        if (replies.size() > max_batch_reply_bytes) {
            throw std::length_error("this was not run, since the batch's replies are past 16 MiB");
        }
        return dispatch(method, arguments);
    };

    for (const Value& request : message.as_array()) {
        if (const Value reply = reply_to(request, dispatch_if_room); !reply.is_null()) {
            replies.append(replies.empty() ? "[" : ", ").append(to_json(reply));
        }
    }
    return replies.empty() ? "" : std::move(replies) + ']';
}

} // namespace troupe::remote
