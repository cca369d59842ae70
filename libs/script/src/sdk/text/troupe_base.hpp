// The types and helpers of the C++ SDK. Every script compiles this, so it includes little.
#ifndef TROUPE_BASE_HPP
#define TROUPE_BASE_HPP

#include "value.h"

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

namespace troupe {

using Vector2 = TroupeVector2;
using Vector3 = TroupeVector3;
using Vector4 = TroupeVector4;

/// A timer or a listener. Dropping this does not stop it.
struct Subscription {
    std::int64_t number = 0;

    /// Whether it was still active.
    bool cancel() const { return troupe_link->cancel(troupe_link, number) != 0; }
};

/// A string argument, borrowed for the length of the call.
struct TextView {
    TextView() = default;
    TextView(std::nullptr_t) {}
    TextView(const char* text) : value(troupe_string(text)) {}
    TextView(std::string_view text) : value(troupe_string_of(text.data(), text.size())) {}
    TextView(const std::string& text) : value(troupe_string_of(text.data(), text.size())) {}

    /// Where a service takes nil in place of text, the empty string stands for it.
    TroupeValue or_nil() const { return value.size != 0 ? value : troupe_nil(); }

    TroupeValue value{};
};

/// An entity argument: a stable id, a path or a handle. `""`, `nullptr` and `{}` mean the script's
/// own entity or, as a parent, none.
struct EntityName {
    EntityName() = default;
    EntityName(std::nullptr_t) {}
    EntityName(const char* name) : value(TextView(name).or_nil()) {}
    EntityName(std::string_view name) : value(TextView(name).or_nil()) {}
    EntityName(const std::string& name) : value(TextView(name).or_nil()) {}

    /// No handle is 0, which is also how NULL arrives.
    template <class T>
        requires(std::is_integral_v<T> && sizeof(T) >= sizeof(int))
    EntityName(T handle) : value(handle != 0 ? troupe_integer(handle) : troupe_nil()) {}

    TroupeValue value{};
};

class Value;

namespace detail {

template <class T, class... Choices>
constexpr bool is_any = (std::is_same_v<T, Choices> || ...);

template <class T>
constexpr bool is_list = false;
template <class T>
constexpr bool is_list<std::vector<T>> = true;

template <class T>
constexpr bool is_optional = false;
template <class T>
constexpr bool is_optional<std::optional<T>> = true;

template <class T>
concept Implicit =
    (std::is_arithmetic_v<T> && !std::is_same_v<T, char>) || is_list<T> ||
    is_any<T, std::string, Vector2, Vector3, Vector4, Subscription, TextView, EntityName>;

class Packed;

} // namespace detail

/// Data of any shape, which it owns: nil, a boolean, an integer, a number, a string, a list or a
/// map. It converts to the type that is asked of it, and throws Error if it holds something else.
class Value {
public:
    struct Member;

    Value() = default;
    Value(std::nullptr_t) {}
    Value(const char* text) : Value(troupe_string(text)) {}
    Value(std::string_view text) : Value(TextView(text).value) {}
    Value(const std::string& text) : Value(TextView(text).value) {}
    Value(TextView text) : Value(text.value) {}
    Value(EntityName entity) : Value(entity.value) {}
    Value(Subscription subscription) : plain_{TROUPE_SUBSCRIPTION, 0, {subscription.number}} {}
    Value(Vector2 vector) : Value(numbers({vector.x, vector.y})) {}
    Value(Vector3 vector) : Value(numbers({vector.x, vector.y, vector.z})) {}
    Value(Vector4 vector) : Value(numbers({vector.x, vector.y, vector.z, vector.w})) {}

    /// A map: `{{"size", 2}, {"text", "Hello"}}`.
    Value(std::initializer_list<Member> members);

    template <class T>
        requires std::is_arithmetic_v<T>
    Value(T number)
        : plain_(std::is_same_v<T, bool> ? troupe_boolean(number != 0)
                 : std::is_integral_v<T> ? troupe_integer(static_cast<std::int64_t>(number))
                                         : troupe_number(static_cast<double>(number))) {}

    template <class T>
    Value(const std::vector<T>& items) : plain_{TROUPE_LIST, 0, {0}} {
        for (const auto& item : items) {
            items_.push_back(Value(item));
        }
    }

    template <class T>
    Value(const std::optional<T>& value) : Value(value ? Value(*value) : Value()) {}

    /// A deep copy.
    explicit Value(const TroupeValue& value) : plain_(value) {
        if (value.kind == TROUPE_STRING) {
            text_.assign(value.text, value.size);
        } else if (value.kind >= TROUPE_LIST && value.kind <= TROUPE_PATH) {
            const std::size_t count = std::size_t{value.size} * (is_map() ? 2 : 1);
            for (std::size_t index = 0; index < count; ++index) {
                items_.push_back(Value(value.items[index]));
            }
        }
    }

    bool is_nil() const { return plain_.kind == TROUPE_NIL; }
    bool is_boolean() const { return plain_.kind == TROUPE_BOOLEAN; }
    bool is_integer() const { return plain_.kind == TROUPE_INTEGER; }
    bool is_number() const { return plain_.kind == TROUPE_NUMBER || is_integer(); }
    bool is_string() const { return plain_.kind == TROUPE_STRING; }
    bool is_list() const { return plain_.kind == TROUPE_LIST || plain_.kind == TROUPE_PATH; }
    bool is_map() const { return plain_.kind == TROUPE_MAP; }

    /// The items of a list or the members of a map; otherwise 0.
    std::size_t size() const { return items_.size() / (is_map() ? 2 : 1); }

    /// The items of a list, or the keys and values of a map in turn.
    const Value* begin() const { return items_.data(); }
    const Value* end() const { return items_.data() + items_.size(); }

    /// The item of a list, or nil.
    template <class Index>
        requires std::is_integral_v<Index>
    const Value& operator[](Index index) const {
        const auto place = static_cast<std::size_t>(index);
        return is_list() && place < size() ? items_[place] : nil();
    }

    /// The member of a map, or nil.
    const Value& operator[](const char* key) const { return (*this)[std::string_view(key)]; }
    const Value& operator[](std::string_view key) const {
        const std::size_t place = find(key);
        return place < items_.size() ? items_[place + 1] : nil();
    }

    /// These two make a list or a map of nil.
    void push_back(Value item) {
        become(TROUPE_LIST, "a list");
        items_.push_back(std::move(item));
    }

    void set(std::string_view key, Value value) {
        become(TROUPE_MAP, "a map");
        const std::size_t place = find(key);
        if (place == items_.size()) {
            items_.push_back(Value(key));
            items_.push_back(Value());
        }
        items_[place + 1] = std::move(value);
    }

    /// As a number of any type, bool, std::string, a vector, or a std::vector or std::optional of
    /// those.
    template <class T>
    T as() const;

    template <detail::Implicit T>
    operator T() const {
        return as<T>();
    }

private:
    friend class detail::Packed;

    static const Value& nil() {
        static const Value none;
        return none;
    }

    static Value numbers(std::initializer_list<double> axes) {
        Value list;
        for (const double axis : axes) {
            list.push_back(axis);
        }
        return list;
    }

    /// With no items.
    TroupeValue view() const {
        return is_string()             ? TextView(text_).value
               : is_list() || is_map() ? TroupeValue{plain_.kind, std::uint32_t(size()), {0}}
                                       : plain_;
    }

    void require(bool fits, const char* expected) const {
        if (!fits) {
            troupe_fail(troupe_link->mismatch(view(), expected));
        }
    }

    void become(std::uint32_t kind, const char* expected) {
        require(plain_.kind == kind || (size() == 0 && (is_nil() || is_list())), expected);
        plain_.kind = kind;
    }

    std::size_t find(std::string_view key) const {
        for (std::size_t place = 0; is_map() && place < items_.size(); place += 2) {
            if (items_[place].is_string() && items_[place].text_ == key) {
                return place;
            }
        }
        return items_.size();
    }

    double axis(std::size_t index, std::size_t count, const char* expected) const {
        require(is_list() && size() == count, expected);
        return troupe_as_number(items_[index].view());
    }

    TroupeValue plain_{};
    std::string text_;
    std::vector<Value> items_;
};

struct Value::Member {
    std::string_view key;
    Value value;
};

inline Value::Value(std::initializer_list<Member> members) : plain_{TROUPE_MAP, 0, {0}} {
    for (const Member& member : members) {
        set(member.key, member.value);
    }
}

template <class T>
T Value::as() const {
    if constexpr (std::is_same_v<T, Value>) {
        return *this;
    } else if constexpr (std::is_same_v<T, bool>) {
        return troupe_as_boolean(view());
    } else if constexpr (std::is_integral_v<T>) {
        const std::int64_t whole = troupe_as_integer(view());
        const auto narrowed = static_cast<T>(whole);
        require(static_cast<std::int64_t>(narrowed) == whole && (narrowed > 0) == (whole > 0),
                "a number that fits its type");
        return narrowed;
    } else if constexpr (std::is_floating_point_v<T>) {
        return static_cast<T>(troupe_as_number(view()));
    } else if constexpr (std::is_same_v<T, std::string>) {
        require(is_string(), "a string");
        return text_;
    } else if constexpr (detail::is_any<T, TextView, EntityName>) {
        // A missing property must not be taken for the script's own entity.
        require(is_string() || is_integer(), "a string");
        T borrowed;
        borrowed.value = view();
        return borrowed;
    } else if constexpr (std::is_same_v<T, Vector2>) {
        return {axis(0, 2, "2 numbers"), axis(1, 2, "")};
    } else if constexpr (std::is_same_v<T, Vector3>) {
        return {axis(0, 3, "3 numbers"), axis(1, 3, ""), axis(2, 3, "")};
    } else if constexpr (std::is_same_v<T, Vector4>) {
        return {axis(0, 4, "4 numbers"), axis(1, 4, ""), axis(2, 4, ""), axis(3, 4, "")};
    } else if constexpr (std::is_same_v<T, Subscription>) {
        require(plain_.kind == TROUPE_SUBSCRIPTION, "a subscription");
        return {plain_.integer};
    } else if constexpr (detail::is_optional<T>) {
        return is_nil() ? T() : T(as<typename T::value_type>());
    } else {
        static_assert(detail::is_list<T>, "a troupe::Value cannot be read as this type");
        require(is_list(), "a list");
        T list;
        for (const Value& item : items_) {
            list.push_back(item.as<typename T::value_type>());
        }
        return list;
    }
}

/// A list of the arguments.
template <class... Items>
Value list(const Items&... items) {
    Value all(troupe_list_of(nullptr, 0));
    (all.push_back(Value(items)), ...);
    return all;
}

/// A map, for where braces alone will not do.
inline Value map(std::initializer_list<Value::Member> members) {
    return Value(members);
}

/// A map of this instance's properties, with the schema's defaults.
inline Value properties() {
    return Value(troupe_link->properties(troupe_link));
}

/// One of them, or nil.
inline Value property(std::string_view name) {
    const TroupeValue all = troupe_link->properties(troupe_link);
    for (std::size_t pair = 0; pair < all.size; ++pair) {
        if (const TroupeValue& key = all.items[2 * pair];
            std::string_view(key.text, key.size) == name) {
            return Value(all.items[2 * pair + 1]);
        }
    }
    return {};
}

/// The same, or `fallback` if it is not set.
template <class T>
auto property(std::string_view name, const T& fallback) {
    using Result = std::conditional_t<std::is_convertible_v<T, const char*>, std::string, T>;
    const Value value = property(name);
    return value.is_nil() ? Result(fallback) : value.as<Result>();
}

// The rest is for the functions that are generated.
namespace detail {

/// A value as Troupe reads it. It borrows the strings.
class Packed {
public:
    explicit Packed(const Value& data) : items_(count_items(data)) {
        TroupeValue* room = items_.data();
        value = troupe_detail_checked(pack(data, room));
    }

    TroupeValue value;

private:
    static std::size_t count_items(const Value& data) {
        std::size_t count = data.items_.size();
        for (const Value& item : data) {
            count += count_items(item);
        }
        return count;
    }

    static TroupeValue pack(const Value& data, TroupeValue*& room) {
        TroupeValue packed = data.view();
        if (!data.items_.empty()) {
            TroupeValue* next = std::exchange(room, room + data.items_.size());
            packed.items = next;
            for (const Value& item : data) {
                *next++ = pack(item, room);
            }
        }
        return packed;
    }

    std::vector<TroupeValue> items_;
};

/// A vector as Troupe reads it, with no allocation.
struct Axes {
    TroupeValue list(std::size_t count) const { return troupe_list_of(items, count); }

    TroupeValue items[4];
};

__attribute__((always_inline)) inline void invoke(std::size_t number,
                                                  std::initializer_list<TroupeValue> arguments,
                                                  TroupeValue* results, std::size_t result_count) {
    troupe_detail_invoke(number, arguments.begin(), arguments.size(), results, result_count);
}

inline std::string take_string(const TroupeValue& value) {
    return value.kind == TROUPE_STRING ? std::string(value.text, value.size) : std::string();
}

inline std::vector<std::string> take_strings(const TroupeValue& list) {
    std::vector<std::string> strings(list.size);
    for (std::size_t index = 0; index < list.size; ++index) {
        strings[index] = take_string(list.items[index]);
    }
    return strings;
}

/// Passes as many arguments as the function takes. Those that are missing are nil.
template <class Function, class... Taken>
void apply(Function& function, const Value& arguments, const Taken&... taken) {
    if constexpr (std::is_invocable_v<Function&, const Taken&...>) {
        function(taken...);
    } else if constexpr (sizeof...(Taken) < 8) {
        detail::apply(function, arguments, taken..., arguments[sizeof...(Taken)]);
    } else {
        static_assert(sizeof...(Taken) < 8, "a callback takes at most 8 parameters, each of a type "
                                            "that troupe::Value converts to");
    }
}

template <class Function>
TroupeValue lend(Function function) {
    if constexpr (std::is_null_pointer_v<Function>) {
        return troupe_nil();
    } else {
        return troupe_link->lend(
            [](TroupeValue arguments, void* held) {
                detail::apply(*static_cast<Function*>(held), Value(arguments));
            },
            new Function(std::move(function)),
            [](void* held) { delete static_cast<Function*>(held); });
    }
}

} // namespace detail

} // namespace troupe

#endif
