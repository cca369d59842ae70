/* Included after a script's text, for the lines that offer its hooks and schema to the host. Each
 * macro is used under a #line that points at the script's own declaration. */
#include <troupe/value.h>

#define TROUPE_HOOK(name, call)                                                                    \
    static void troupe_hook_##name(const TroupeValue* troupe_argument) {                           \
        (void)troupe_argument;                                                                     \
        call;                                                                                      \
    }

#define TROUPE_PLAIN_HOOK(name) TROUPE_HOOK(name, name())

#ifndef __cplusplus

#define TROUPE_ENTRY const TroupeEntry troupe_entry

#define TROUPE_TAKES(name, type)                                                                   \
    __builtin_types_compatible_p(__typeof__(name), __typeof__(name(0))(type))

#define TROUPE_NUMBER_HOOK(name)                                                                   \
    _Static_assert(TROUPE_TAKES(name, double) || TROUPE_TAKES(name, float),                        \
                   #name " must take a float, a double or nothing");                               \
    TROUPE_HOOK(name, name(troupe_argument->number))

#define TROUPE_STRING_HOOK(name)                                                                   \
    _Static_assert(TROUPE_TAKES(name, const char*) || TROUPE_TAKES(name, char*),                   \
                   #name " must take a const char* or nothing");                                   \
    TROUPE_HOOK(name, name((char*)troupe_argument->text))

#define TROUPE_SCHEMA                                                                              \
    enum { troupe_schema_needs_constructors = 0 };                                                 \
    static void troupe_hook_schema(void) {                                                         \
        troupe_link->apply_schema(troupe_link, troupe_string(property_schema));                    \
    }

#else

#ifdef _GLIBCXX_IOSTREAM
#include <cstdio>
#endif

#define TROUPE_ENTRY extern "C" const TroupeEntry troupe_entry

namespace troupe_entry_types {

/// Converts to a floating-point type and to nothing else.
struct Real {
    template <class T>
        requires(__is_same(T, float) || __is_same(T, double) || __is_same(T, long double))
    operator T() const;
};

/// Converts to a pointer, or to a string of the exact length.
struct Text {
    template <class T>
        requires(__is_same(T, const char*) ||
                 requires(T text) {
                     T("", size_t());
                     text.size();
                 })
    operator T() const {
        if constexpr (__is_same(T, const char*)) {
            return value->text;
        } else {
            return T(value->text, value->size);
        }
    }

    const TroupeValue* value;
};

template <class T>
void apply_schema(const T& schema) {
    if constexpr (requires { troupe_string(schema); }) {
        troupe_link->apply_schema(troupe_link, troupe_string(schema));
    } else if constexpr (requires { schema.data(); }) {
        troupe_link->apply_schema(troupe_link, troupe_string_of(schema.data(), schema.size()));
    } else {
#ifdef TROUPE_BASE_HPP
        troupe_link->apply_schema(troupe_link, troupe::detail::Packed(schema).value);
#else
        static_assert(sizeof(T) == 0, "property_schema must be a string of JSON");
#endif
    }
}

#ifdef _GLIBCXX_IOSTREAM
struct Output : std::streambuf {
    int_type overflow(int_type letter) override {
        const char byte = traits_type::to_char_type(letter);
        return letter == traits_type::eof() || xsputn(&byte, 1) == 1 ? 0 : traits_type::eof();
    }

    std::streamsize xsputn(const char* text, std::streamsize size) override {
        return std::fwrite(text, 1, size, static_cast<FILE*>(troupe_link->output));
    }
};

// What the script means by std::cout. It is made before the script's own variables.
__attribute__((init_priority(101))) Output output;
__attribute__((init_priority(101))) std::ostream stream __asm__("__wrap__ZSt4cout")(&output);
#endif

} // namespace troupe_entry_types

#define TROUPE_TAKES(name, type)                                                                   \
    [](auto troupe_probe) { return requires { name(troupe_probe); }; }(troupe_entry_types::type{})

#define TROUPE_NUMBER_HOOK(name)                                                                   \
    static_assert(TROUPE_TAKES(name, Real), #name " must take a float, a double or nothing");      \
    TROUPE_HOOK(name, name(double(troupe_argument->number)))

#define TROUPE_STRING_HOOK(name)                                                                   \
    static_assert(TROUPE_TAKES(name, Text), #name " must take a string or nothing");               \
    TROUPE_HOOK(name, name(troupe_entry_types::Text{troupe_argument}))

#define TROUPE_SCHEMA                                                                              \
    constexpr int troupe_schema_needs_constructors =                                               \
        !__is_trivially_copyable(decltype(property_schema));                                       \
    static void troupe_hook_schema() {                                                             \
        troupe_entry_types::apply_schema(property_schema);                                         \
    }

#endif
