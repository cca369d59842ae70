// The functions that the host offers its library. library/native.js states what each does.
#pragma once

#include "host.hpp"

namespace troupe::javascript {

/// `function` finds at least `count` arguments, the missing ones undefined.
template <Value (*Function)(Host&, Arguments)>
void add_native(const Host& host, const Value& owner, const char* name, int count) {
    const auto call = [](JSContext* context, JSValue, int given, JSValue* arguments, int least) {
        const auto size = static_cast<std::size_t>(given > least ? given : least);
        return guarded(context, [&] { return Function(Host::of(context), {arguments, size}); });
    };

    const JSCFunctionType function{.generic_magic = call};
    owner.set(name, {host.context, JS_NewCFunction2(host.context, function.generic, name, count,
                                                    JS_CFUNC_generic_magic, count)});
}

void add_service_natives(Host& host, const Value& native);
void add_place_natives(Host& host, const Value& native);
void add_file_natives(Host& host, const Value& native);

/// Gives the context the built-in objects that scripts may have, and returns it.
JSContext* add_built_ins(JSContext* context);

/// Runs the library, and fills in `host.library`.
void open_library(Host& host);

/// Leaves QuickJS's own loader with nothing to load.
void refuse_native_modules(JSContext* context);

} // namespace troupe::javascript
