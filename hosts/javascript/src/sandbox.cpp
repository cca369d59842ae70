// QuickJS's core reaches nothing outside itself but the clock, which library/globals.js replaces,
// and the time zone. What is left is to take away what could outlive a column or a callback, and to
// bound the built-in loops that no interrupt reaches.

#include "natives.hpp"

#include <algorithm>
#include <ctime>
#include <new>

namespace troupe::javascript {

namespace {

// More elements than a dense array can have within the default budget.
constexpr std::int64_t max_array_length = std::int64_t{1} << 26;

// A search may compare each character of the text with each that is sought.
constexpr std::int64_t max_search_steps = std::int64_t{1} << 32;

/// These visit every index up to a length, even where there is nothing.
constexpr auto array_loops = {"concat",  "copyWithin",  "every",         "fill",     "filter",
                              "flat",    "flatMap",     "forEach",       "includes", "indexOf",
                              "join",    "lastIndexOf", "map",           "reduce",   "reduceRight",
                              "reverse", "shift",       "slice",         "some",     "sort",
                              "splice",  "unshift",     "toLocaleString"};

constexpr auto string_searches = {"includes", "indexOf",    "lastIndexOf",
                                  "replace",  "replaceAll", "split"};

void check_array_loop(JSContext* context, JSValue array, Arguments arguments) {
    const auto too_long = [&](JSValue value) {
        return JS_IsObject(value) && Value::copy(context, value).length() > max_array_length;
    };
    const auto too_long_array = [&](JSValue value) {
        return checked(JS_IsArray(context, value)) != 0 && too_long(value);
    };

    if (too_long(array) || std::ranges::any_of(arguments, too_long_array)) {
        JS_ThrowRangeError(context, "the methods of arrays take at most 67108864 elements");
        throw Thrown();
    }
}

void check_string_search(JSContext* context, JSValue text, Arguments arguments) {
    if (arguments.empty() || !JS_IsString(text) || !JS_IsString(arguments[0])) {
        return;
    }

    const std::int64_t sought = Value::copy(context, arguments[0]).length();
    if (sought > 4 && (Value::copy(context, text).length() - sought) * sought > max_search_steps) {
        JS_ThrowRangeError(context, "this search could outlast the time budget: use a RegExp");
        throw Thrown();
    }
}

/// Puts `Check` in front of each method.
template <void (*Check)(JSContext*, JSValue, Arguments)>
void guard_methods(JSContext* context, const Value& owner,
                   std::initializer_list<const char*> names) {
    const auto call = [](JSContext* caller, JSValue receiver, int count, JSValue* arguments, int,
                         JSValue* original) {
        return guarded(caller, [&] {
            const Arguments given(arguments, static_cast<std::size_t>(count));
            Check(caller, receiver, given);
            return Value::copy(caller, *original).call(given, receiver);
        });
    };

    for (const char* name : names) {
        const Value original = owner.get(name);
        JSValue data = original;
        Value guard(context, JS_NewCFunctionData(context, call, static_cast<int>(original.length()),
                                                 0, 1, &data));
        checked(JS_DefinePropertyValueStr(context, guard, "name", Value(context, name).release(),
                                          JS_PROP_CONFIGURABLE));
        checked(JS_SetPropertyStr(context, owner, name, guard.release()));
    }
}

void remove_members(JSContext* context, const Value& owner,
                    std::initializer_list<const char*> names) {
    for (const char* name : names) {
        const JSAtom key = JS_NewAtom(context, name);
        const int status = JS_DeleteProperty(context, owner, key, JS_PROP_THROW);
        JS_FreeAtom(context, key);
        checked(status);
    }
}

} // namespace

JSContext* add_built_ins(JSContext* context) {
    // Weak references are left out: a finalizer would run in some other script's callback.
    for (const auto add : {JS_AddIntrinsicBaseObjects, JS_AddIntrinsicDate, JS_AddIntrinsicEval,
                           JS_AddIntrinsicStringNormalize, JS_AddIntrinsicRegExp,
                           JS_AddIntrinsicJSON, JS_AddIntrinsicProxy, JS_AddIntrinsicMapSet,
                           JS_AddIntrinsicTypedArrays, JS_AddIntrinsicPromise}) {
        if (add(context) != 0) {
            throw std::bad_alloc();
        }
    }

    const Value globals(context, JS_GetGlobalObject(context));
    const auto prototype_of = [&](const char* name) { return globals.get(name).get("prototype"); };
    remove_members(context, globals, {"Atomics", "SharedArrayBuffer"});

    // A transfer would carry a column's memory into a buffer that the host cannot detach.
    remove_members(context, prototype_of("ArrayBuffer"),
                   {"resize", "transfer", "transferToFixedLength"});

    guard_methods<check_array_loop>(context, prototype_of("Array"), array_loops);
    guard_methods<check_string_search>(context, prototype_of("String"), string_searches);
    return context;
}

void refuse_native_modules(JSContext* context) {
    const auto refuse = [](JSContext* caller, const char*, const char*, void*) -> char* {
        JS_ThrowReferenceError(caller, "import() works only in a file's own code");
        return nullptr;
    };
    JS_SetModuleLoaderFunc(JS_GetRuntime(context), refuse, nullptr, nullptr);
}

} // namespace troupe::javascript

/// The linker sends QuickJS here for the time zone, so that a Date is the same on every machine.
// NOLINTNEXTLINE(readability-identifier-naming): the linker chooses the name.
extern "C" std::tm* __wrap_localtime_r(const std::time_t* time, std::tm* parts) {
    return gmtime_r(time, parts);
}
