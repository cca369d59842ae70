#include "failures.hpp"

#include "bindings.hpp"

#include <span>

namespace troupe::php {

namespace {

constexpr std::size_t max_trace_lines = 12;
constexpr int max_calls_searched = 64;

std::string_view text_in(const zval* value) {
    return value != nullptr && Z_TYPE_P(value) == IS_STRING ? view_of(Z_STR_P(value)) : "";
}

std::uint32_t line_in(const zval* value) {
    return value != nullptr && Z_TYPE_P(value) == IS_LONG
               ? static_cast<std::uint32_t>(Z_LVAL_P(value))
               : 0;
}

struct Step {
    std::string_view file;
    std::uint32_t line = 0;
    std::string function;
};

/// PHP pairs each function with the place that called it; a trace pairs it with the place inside.
std::vector<Step> steps_of(std::string_view file, std::uint32_t line, const zval& backtrace) {
    std::vector<Step> steps{{file, line}};
    if (Z_TYPE(backtrace) != IS_ARRAY) {
        return steps;
    }

    for (zend_ulong depth = 0; depth < max_calls_searched; ++depth) {
        const zval* call = zend_hash_index_find(Z_ARR(backtrace), depth);
        if (call == nullptr || Z_TYPE_P(call) != IS_ARRAY) {
            break;
        }

        const auto member = [&](std::string_view key) {
            return zend_hash_str_find(Z_ARR_P(call), key.data(), key.size());
        };
        Step caller{text_in(member("file")), line_in(member("line"))};

        // What an internal function throws already has the place of its call.
        if (depth != 0 || caller.file != file || caller.line != line) {
            const std::string_view type = text_in(member("class"));
            steps.back().function.append(type).append(type.empty() ? "" : "::");
            steps.back().function.append(text_in(member("function")));
            steps.push_back(std::move(caller));
        }
    }
    return steps;
}

host::Failure failure_from(const Stage& stage, std::string message, std::span<const Step> steps) {
    host::Failure failure{.message = std::move(message)};
    std::size_t lines = 0;

    for (const Step& step : steps) {
        // Code given to `eval` has a file such as "x.php(3) : eval()'d code".
        const std::string path = stage.path_in_project(step.file);
        if (path.empty() || path.ends_with("eval()'d code")) {
            continue;
        }

        if (++lines == 1) {
            failure.path = path;
            failure.line = step.line;
        } else if (lines > max_trace_lines) {
            failure.trace += "...\n";
            break;
        }
        failure.trace += path + ":" + std::to_string(step.line);
        failure.trace += step.function.empty() ? "\n" : ": in " + step.function + "\n";
    }

    // A single line would only repeat the place of the error.
    failure.trace = lines > 1 ? failure.trace : "";
    return failure;
}

} // namespace

host::Failure describe_exception(const Stage& stage, zend_object* exception) {
    // The declared properties are read in place, so that no `__get` runs.
    const auto member = [&](std::string_view name) {
        const auto* info = static_cast<zend_property_info*>(zend_hash_str_find_ptr(
            &zend_get_exception_base(exception)->properties_info, name.data(), name.size()));
        zval* value = OBJ_PROP(exception, info->offset);
        ZVAL_DEREF(value);
        return value;
    };

    // The name of an anonymous class goes on after a zero byte.
    std::string message(text_in(member("message")));
    if (exception->ce != refusal_class() && exception->ce != zend_ce_parse_error) {
        message.insert(0, ZSTR_VAL(exception->ce->name) + std::string(message.empty() ? "" : ": "));
    }
    return failure_from(
        stage, message,
        steps_of(text_in(member("file")), line_in(member("line")), *member("trace")));
}

host::Failure describe_error(const Stage& stage, std::string_view file, std::uint32_t line,
                             std::string_view message) {
    zval backtrace;
    zend_fetch_debug_backtrace(&backtrace, 0, DEBUG_BACKTRACE_IGNORE_ARGS, max_calls_searched);

    host::Failure failure =
        failure_from(stage, std::string(message), steps_of(file, line, backtrace));
    zval_ptr_dtor_nogc(&backtrace);
    return failure;
}

void print_warning(const Stage& stage, const host::Failure& warning) {
    std::string text = "warning: " + warning.message;
    if (!warning.path.empty()) {
        std::error_code unknown;
        const auto file = std::filesystem::proximate(stage.root + warning.path, unknown);
        text.insert(0, file.string() + ":" + std::to_string(warning.line) + ": ");
    }

    // Messages quote the project's data, which must not steer the terminal.
    for (char& letter : text) {
        letter = static_cast<unsigned char>(letter) < ' ' ? ' ' : letter;
    }
    std::fflush(stdout);
    std::fprintf(stderr, "%s\n", text.c_str());
}

} // namespace troupe::php
