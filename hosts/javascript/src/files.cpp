// Reading, checking and compiling files, for library/units.js and library/modules.js.

#include "files.hpp"

#include "natives.hpp"
#include "source/outline.hpp"
#include "source/page.hpp"

#include <algorithm>

namespace troupe::javascript {

namespace {

/// QuickJS counts lines by line feeds alone. Both languages read a carriage return as one.
std::string with_line_feeds(std::string_view text) {
    std::string fed;
    fed.reserve(text.size());
    for (std::size_t index = 0; index < text.size(); ++index) {
        if (text.substr(index, 2) != "\r\n") {
            fed += text[index] == '\r' ? '\n' : text[index];
        }
    }
    return fed;
}

Value flag_of(JSContext* context, bool flag) {
    return {context, JS_NewBool(context, flag ? 1 : 0)};
}

/// Null if there is no such file.
const TroupeSource* read_source(const Host& host, const std::string& path) {
    const TroupeSource* source = host.files.candidate;
    if (source == nullptr || source->path != path) {
        host.expect_success(host.runtime.read_module(host.runtime.context, path.c_str(), &source));
    }
    return source;
}

Value find_file(Host& host, Arguments arguments) {
    const std::string path = to_text(host.context, arguments[0]);
    const TroupeSource* source = path.find('\0') == path.npos ? read_source(host, path) : nullptr;
    return source != nullptr ? host.files.open(host, *source) : Value(host.context, JS_NULL);
}

/// Marks a file as loading for as long as it lives. Not even a spent budget skips its end.
class Loading {
public:
    Loading(Host& host, const std::string& path, bool as_module)
        : host_(host), as_module_(as_module) {
        host.files.loading.reserve(host.files.loading.size() + 1);
        std::string entry = path;

        if (as_module) {
            host.expect_freedom();
            const TroupeSource* source = read_source(host, path);
            if (source == nullptr) {
                raise(host.context, "there is no file " + path);
            }
            host.expect_success(host.runtime.begin_module(host.runtime.context, source));
        }
        host.files.loading.push_back(std::move(entry));
    }

    Loading(const Loading&) = delete;
    Loading& operator=(const Loading&) = delete;

    ~Loading() {
        host_.files.loading.pop_back();
        if (as_module_) {
            host_.runtime.end_module(host_.runtime.context, succeeded ? 1 : 0);
        }
    }

    bool succeeded = false;

private:
    Host& host_;
    bool as_module_;
};

Value load_once(Host& host, Arguments arguments) {
    const std::string path = to_text(host.context, arguments[0]);
    if (std::ranges::count(host.files.loading, path) == 0) {
        Loading loading(host, path, JS_ToBool(host.context, arguments[1]) > 0);
        Value::copy(host.context, arguments[2])({});
        loading.succeeded = true;
    }
    return {};
}

Value finish_promise(Host& host, Arguments arguments) {
    JSContext* context = host.context;
    const JSValue promise = arguments[0];
    if (JS_PromiseState(context, promise) == JS_PROMISE_PENDING) {
        host.run_jobs();
    }

    if (JS_PromiseState(context, promise) == JS_PROMISE_REJECTED) {
        host.failures.mark_handled(promise);
        JS_Throw(context, JS_PromiseResult(context, promise));
        throw Thrown();
    }
    return flag_of(context, JS_PromiseState(context, promise) == JS_PROMISE_FULFILLED);
}

Value evaluate(JSContext* context, const std::string& code, const std::string& path, int flags) {
    return {context, JS_Eval(context, code.c_str(), code.size(), path.c_str(), flags)};
}

Value evaluate_code(Host& host, Arguments arguments) {
    return evaluate(host.context, to_text(host.context, arguments[0]),
                    to_text(host.context, arguments[1]), JS_EVAL_TYPE_GLOBAL);
}

Value parse_json(Host& host, Arguments arguments) {
    const std::string text = to_text(host.context, arguments[0]);
    const std::string path = to_text(host.context, arguments[1]);
    return {host.context, JS_ParseJSON(host.context, text.c_str(), text.size(), path.c_str())};
}

/// Leaves an exception in the context unless it is valid.
bool is_valid_script(JSContext* context, const std::string& code, const std::string& path) {
    const JSValue compiled = JS_Eval(context, code.c_str(), code.size(), path.c_str(),
                                     JS_EVAL_TYPE_GLOBAL | JS_EVAL_FLAG_COMPILE_ONLY);
    JS_FreeValue(context, compiled);
    return !JS_IsException(compiled);
}

/// The same. QuickJS keeps every module that it has compiled, unless an import then fails. So it is
/// given one that will, and its getting so far shows that the syntax is good.
bool is_valid_module(JSContext* context, const std::string& code, const std::string& path) {
    const std::string doomed = "import '';" + code;
    bool parsed = false;
    const auto note = [](JSContext* caller, const char*, const char*, void* flag) -> char* {
        *static_cast<bool*>(flag) = true;
        JS_Throw(caller, JS_NULL);
        return nullptr;
    };

    JS_SetModuleLoaderFunc(JS_GetRuntime(context), note, nullptr, &parsed);
    JS_FreeValue(context, JS_Eval(context, doomed.c_str(), doomed.size(), path.c_str(),
                                  JS_EVAL_TYPE_MODULE | JS_EVAL_FLAG_COMPILE_ONLY));
    refuse_native_modules(context);

    if (parsed) {
        JS_FreeValue(context, JS_GetException(context));
    }
    return parsed;
}

/// Throws its first syntax error. Whether it is a module: a top-level `await` makes it one too.
bool validate(JSContext* context, const std::string& code, const std::string& path,
              bool is_module) {
    if (is_module) {
        return is_valid_module(context, code, path) ? true : throw Thrown();
    }
    if (is_valid_script(context, code, path)) {
        return false;
    }

    Value error(context, JS_GetException(context));
    if (is_valid_module(context, code, path)) {
        return true;
    }
    JS_Throw(context, error.release());
    throw Thrown();
}

template <class Item, class Convert>
Value array_of(JSContext* context, const std::vector<Item>& items, Convert convert) {
    Value array = Value::new_array(context);
    for (std::uint32_t index = 0; index < items.size(); ++index) {
        array.set_at(index, convert(items[index]));
    }
    return array;
}

Value describe_outline(JSContext* context, const Outline& outline) {
    const auto text = [&](const std::string& name) { return Value(context, name); };
    Value unit = Value::new_object(context);

    unit.set("body", text(outline.body));
    unit.set("asksStrict", flag_of(context, outline.asks_strict));
    unit.set("constants", array_of(context, outline.constants, text));
    unit.set("variables", array_of(context, outline.variables, text));
    unit.set("shared", array_of(context, outline.shared, text));
    unit.set("undeclared", array_of(context, outline.undeclared, text));

    unit.set("imports", array_of(context, outline.imports, [&](const Outline::Import& request) {
                 Value entry = Value::new_object(context);
                 entry.set("specifier", text(request.specifier));
                 entry.set("name", text(request.name));
                 entry.set("local", text(request.local));
                 entry.set("line", {context, JS_NewUint32(context, request.line + 1)});
                 return entry;
             }));
    unit.set("exports", array_of(context, outline.exports, [&](const Outline::Export& offer) {
                 return array_of(context, std::vector{offer.name, offer.local}, text);
             }));
    return unit;
}

Value outline_code(Host& host, Arguments arguments) {
    JSContext* context = host.context;
    std::string code = to_text(context, arguments[0]);
    const std::string path = to_text(context, arguments[1]);
    if (code.starts_with("#!")) {
        code.replace(0, 2, "//");
    }

    const Tokens tokens(code);
    const bool is_module = validate(
        context, code, path, JS_ToBool(context, arguments[2]) > 0 || has_module_syntax(tokens));
    const bool share_vars = !is_module && JS_ToBool(context, arguments[3]) > 0;

    Value unit = describe_outline(context, outline_of(code, tokens, share_vars));
    unit.set("isModule", flag_of(context, is_module));
    return unit;
}

Value list_page_scripts(Host& host, Arguments arguments) {
    JSContext* context = host.context;
    const std::string html = to_text(context, arguments[0]);

    return array_of(context, scripts_in_page(html), [&](const PageScript& script) {
        Value entry = Value::new_object(context);
        entry.set("text", {context, script.text});
        entry.set("line", {context, JS_NewUint32(context, script.line + 1)});
        entry.set("isModule", flag_of(context, script.is_module));
        entry.set("isClosed", flag_of(context, script.is_closed));
        entry.set("source", script.source ? Value(context, *script.source) : Value());
        return entry;
    });
}

} // namespace

Value Files::open(Host& host, const TroupeSource& source) {
    if (const auto known = by_version_.find(source.version); known != by_version_.end()) {
        return known->second;
    }

    const Value file(host.context, JS_NewObjectProto(host.context, JS_NULL));
    file.set("path", {host.context, source.path});
    file.set("text", {host.context, with_line_feeds({source.text, source.size})});

    host.failures.add_path(source.path);
    return by_version_[source.version] = file;
}

void add_file_natives(Host& host, const Value& native) {
    add_native<find_file>(host, native, "findFile", 1);
    add_native<load_once>(host, native, "loadOnce", 3);
    add_native<finish_promise>(host, native, "finish", 1);
    add_native<evaluate_code>(host, native, "evaluate", 2);
    add_native<parse_json>(host, native, "parseJson", 2);
    add_native<outline_code>(host, native, "outline", 4);
    add_native<list_page_scripts>(host, native, "scriptsInPage", 1);
}

} // namespace troupe::javascript
