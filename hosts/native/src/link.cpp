#include "link.hpp"

#include "call.hpp"

#include <host/values.hpp>
#include <platform/process.hpp>
#include <platform/streams.hpp>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdio>
#include <cstdlib>

namespace troupe::native {

namespace {

const std::int64_t troupe_process = platform::process_id();

Image& image_of(TroupeLink* link) {
    return *static_cast<Image*>(link);
}

bool has_items(const TroupeValue& value) {
    return value.kind == troupe_list || value.kind == troupe_map || value.kind == troupe_path;
}

// Failing

[[noreturn]] void fail_script(TroupeLink* link, const char* message) {
    if (Call* call = Call::current_in(link)) {
        call->abandon(message);
    }

    // A thread of the script's own has nowhere to jump to, and ends.
    image_of(link).report_stray(message);
    platform::abandon_thread();
}

void quit_script(TroupeLink* link, const char* message, int status) {
    // The child of a fork is the script's own, to end as it likes.
    if (platform::process_id() != troupe_process) {
        std::_Exit(status);
    }
    fail_script(link, message);
}

void misplace(TroupeLink* link) {
    if (Call* call = Call::current_in(link)) {
        call->blame("a service was called after the script ended; use on_destroy");
    } else {
        image_of(link).report_stray("a service was called from another thread");
    }
}

void at_end(TroupeLink* link, void (*function)(void*), void* data) {
    Image& image = image_of(link);
    const std::scoped_lock lock(image.mutex);
    if (Instance* instance = image.resident()) {
        instance->endings.push_back({function, data});
    }
}

// Values

struct Allowance {
    std::size_t items = troupe_max_value_items;
    std::size_t bytes = troupe_max_value_bytes;
};

const char* problem_with(const TroupeValue& value, Allowance& left, std::size_t depth) {
    if (value.kind == troupe_string && depth > 0) {
        if (value.size > left.bytes) {
            return "a value holds at most 64 MiB of text";
        }
        left.bytes -= value.size;
    }
    if (!has_items(value)) {
        return value.kind <= troupe_string || value.kind == troupe_subscription
                   ? nullptr
                   : "a value is of no known kind";
    }

    const std::span<const TroupeValue> items = host::items_of(value);
    if (depth == troupe_max_value_depth) {
        return "a value is nested more than 64 deep, or contains itself";
    }
    if (items.size() > left.items) {
        return "a value holds at most 1048576 others";
    }

    left.items -= items.size();
    for (const TroupeValue& item : items) {
        if (const char* problem = problem_with(item, left, depth + 1)) {
            return problem;
        }
    }
    return nullptr;
}

std::string words_for(const TroupeValue& value) {
    constexpr std::size_t longest_quoted = 40;
    std::array<char, 32> digits{};

    switch (value.kind) {
    case troupe_nil:
        return "nil";
    case troupe_boolean:
        return value.integer != 0 ? "true" : "false";
    case troupe_integer:
        return std::to_string(value.integer);
    case troupe_number:
        return {digits.data(), std::to_chars(digits.data(), &digits.back(), value.number).ptr};
    case troupe_string:
        return value.size <= longest_quoted ? '"' + std::string(host::text_of(value)) + '"'
                                            : "a string";
    case troupe_map:
        return "a map";
    case troupe_subscription:
        return "a subscription";
    default:
        return "a list of " + std::to_string(value.size);
    }
}

const char* describe_mismatch(TroupeValue value, const char* expected) {
    thread_local std::string message;
    message = "expected " + std::string(expected) + ", but found " + words_for(value);
    return message.c_str();
}

// What needs an instance

TroupeValue lend(TroupeCallback function, void* data, void (*drop)(void*)) {
    Call* call = Call::current();
    if (call == nullptr) {
        return {}; // The service that it is for is about to be refused.
    }

    Instance& owner = call->instance();
    const std::int64_t reference =
        owner.closures.add(std::make_unique<Closure>(Closure{&owner, function, {drop, data}}));
    owner.lent.emplace(reference, owner.closures[reference].get());
    call->hold(reference);
    return {.kind = troupe_function, .size = owner.runtime.host_number, .integer = reference};
}

int cancel(TroupeLink* link, std::int64_t subscription) {
    const Call* call = Call::current_in(link);
    if (call == nullptr) {
        misplace(link);
        return 0;
    }
    return call->instance().runtime.cancel(link->context, subscription);
}

TroupeValue properties(TroupeLink* link) {
    const std::scoped_lock lock(image_of(link).mutex);
    const Instance* instance = image_of(link).resident();
    return instance != nullptr ? instance->properties : TroupeValue{};
}

void apply_schema(TroupeLink* link, TroupeValue schema) {
    Instance& instance = Call::current()->instance();
    TroupeValue complete{};
    if (instance.runtime.apply_schema(link->context, &schema, &complete) == 0) {
        Call::current()->blame(link->error(link->context));
        return;
    }

    const std::scoped_lock lock(image_of(link).mutex);
    instance.properties = copy_for_script(complete, instance.memory);
}

/// One stream serves every script. It has no buffer, so that it keeps in order with the rest.
std::FILE* script_output() {
    static std::FILE* const stream = platform::open_stream_to([](std::string_view text) {
        if (const Call* call = Call::current()) {
            const TroupeRuntime& runtime = call->instance().runtime;
            runtime.print(runtime.context, text.data(), text.size());
        } else {
            std::fwrite(text.data(), 1, text.size(), stdout);
        }
    });
    return stream;
}

} // namespace

TroupeLink link_to(const TroupeRuntime& runtime, std::span<const TroupeLinkedService> services) {
    return {
        .thread = nullptr,
        .context = runtime.context,
        .services = services.data(),
        .error = runtime.error,
        .output = script_output(),
        .fail = fail_script,
        .quit = quit_script,
        .misplace = misplace,
        .at_end = at_end,
        .allocate = [](std::size_t size) { return Call::scratch().allocate(size); },
        .keep = [](TroupeValue value) { return copy_for_script(value, Call::scratch()); },
        .check =
            [](TroupeValue value) {
                Allowance allowance;
                return problem_with(value, allowance, 0);
            },
        .mismatch = describe_mismatch,
        .lend = lend,
        .cancel = cancel,
        .properties = properties,
        .apply_schema = apply_schema,
    };
}

TroupeValue copy_for_script(const TroupeValue& value, std::pmr::memory_resource& memory) {
    if (value.kind == troupe_function || value.kind == troupe_object) {
        return {};
    }

    TroupeValue copy = value;
    if (value.kind == troupe_string) {
        auto* text = static_cast<char*>(memory.allocate(std::size_t{value.size} + 1, 1));
        *std::ranges::copy(host::text_of(value), text).out = '\0';
        copy.text = text;
    } else if (has_items(value) && value.size != 0) {
        const std::span<const TroupeValue> items = host::items_of(value);
        auto* copies = static_cast<TroupeValue*>(memory.allocate(items.size_bytes()));
        std::ranges::transform(items, copies,
                               [&](const auto& item) { return copy_for_script(item, memory); });
        copy.items = copies;
    }
    return copy;
}

} // namespace troupe::native
