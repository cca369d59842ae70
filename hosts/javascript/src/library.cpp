// The half of the host that is written in JavaScript. Its modules are QuickJS's own kind, loaded
// here once, and no script can import them.

#include "natives.hpp"

#include <algorithm>
#include <stdexcept>

namespace troupe::javascript {

namespace {

struct LibraryFile {
    std::string_view name;
    std::string_view code; ///< Followed by a null.
};

constexpr LibraryFile library_files[] = {
#include "library_files.inc"
};

/// Throws Thrown for a name that is not the library's.
Value compile_library_file(JSContext* context, const char* name, const Value& native) {
    const auto file = std::ranges::find(library_files, name, &LibraryFile::name);
    if (file == std::end(library_files)) {
        raise(context, std::string("the library has no ") + name);
    }

    Value module(context, JS_Eval(context, file->code.data(), file->code.size(), name,
                                  JS_EVAL_TYPE_MODULE | JS_EVAL_FLAG_COMPILE_ONLY));
    auto* definition = static_cast<JSModuleDef*>(module.address());
    Value(context, JS_GetImportMeta(context, definition)).set("native", native);
    return module;
}

/// Gives the exports of host.js.
Value run_library(JSContext* context, Value native) {
    const auto load = [](JSContext* caller, const char* name, void* offered) -> JSModuleDef* {
        const JSValue module = guarded(caller, [&] {
            return compile_library_file(caller, name, *static_cast<Value*>(offered));
        });

        // The context holds it too.
        JS_FreeValue(caller, module);
        return JS_IsException(module) ? nullptr
                                      : static_cast<JSModuleDef*>(JS_VALUE_GET_PTR(module));
    };

    JS_SetModuleLoaderFunc(JS_GetRuntime(context), nullptr, load, &native);
    Value module = compile_library_file(context, "<troupe>/host.js", native);
    refuse_native_modules(context);

    auto* definition = static_cast<JSModuleDef*>(module.address());
    const Value outcome(context, JS_EvalFunction(context, module.release()));
    if (JS_PromiseState(context, outcome) == JS_PROMISE_REJECTED) {
        JS_Throw(context, JS_PromiseResult(context, outcome));
        throw Thrown();
    }
    return {context, JS_GetModuleNamespace(context, definition)};
}

} // namespace

void open_library(Host& host) {
    JSContext* context = host.context;
    const Value native = Value::new_object(context);
    add_service_natives(host, native);
    add_place_natives(host, native);
    add_file_natives(host, native);

    // The library passes plain objects to Troupe as it starts, and nothing else.
    host.library.object_prototype = {context, JS_GetPrototype(context, native)};
    host.library.tagged_prototype = native;

    try {
        const Value exports = run_library(context, native);
        host.library = {.check = exports.get("check"),
                        .instantiate = exports.get("instantiate"),
                        .settle_definitions = exports.get("settleDefinitions"),
                        .describe_error = exports.get("describeError"),
                        .to_plain = exports.get("toPlain"),
                        .path_of = exports.get("pathOf"),
                        .subscription_of = exports.get("subscriptionOf"),
                        .tagged_prototype = exports.get("Tagged").get("prototype"),
                        .object_prototype = host.library.object_prototype};
        host.columns.expired_prototype = exports.get("expiredColumn");
    } catch (const Thrown&) {
        const Exception exception = host.failures.take_exception();
        throw std::runtime_error(to_text(context, exception.value) + "\n" +
                                 to_text(context, exception.stack));
    }
}

} // namespace troupe::javascript
