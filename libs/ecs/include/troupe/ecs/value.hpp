#pragma once

#include <troupe/ecs/entity.hpp>

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace troupe {

/// Free-form data: what JSON can hold, and entity handles. Metadata and script properties are
/// values, and any reflected component converts to and from one.
class Value {
public:
    enum class Kind : std::uint8_t { null, boolean, integer, real, string, entity, array, object };

    struct Member;
    using Array = std::vector<Value>;
    /// Members keep the order in which they were added, and are found by a linear search.
    using Object = std::vector<Member>;

    /// Null, as is a value made from the null entity.
    Value() noexcept;
    Value(std::int64_t number);
    Value(double number);
    Value(std::string text);
    Value(std::string_view text);
    Value(const char* text);
    Value(Entity entity);
    Value(Array elements);
    Value(Object members);

    template <std::same_as<bool> T>
    Value(T flag) : Value(from_boolean(flag)) {}

    template <std::integral T>
        requires(!std::same_as<T, bool>)
    Value(T number) : Value(static_cast<std::int64_t>(number)) {}

    template <std::floating_point T>
    Value(T number) : Value(static_cast<double>(number)) {}

    Value(const Value& other);
    Value(Value&& other) noexcept;
    ~Value();

    /// By value, so that in `data["new"] = data["old"]` the old member is read before adding the
    /// new one moves it.
    Value& operator=(Value other) noexcept;

    Kind kind() const { return kind_; }
    bool is_null() const { return kind() == Kind::null; }
    bool is_number() const { return kind() == Kind::integer || kind() == Kind::real; }

    // Each of these throws Error if the value is of another kind, except that an integer is also
    // a real, a whole real is also an integer, and null is also the null entity.
    bool as_boolean() const;
    std::int64_t as_integer() const;
    double as_real() const;
    Entity as_entity() const;
    const std::string& as_string() const;
    const Array& as_array() const;
    Array& as_array();
    const Object& as_object() const;
    Object& as_object();

    /// Null if there is no such member, or this is no object.
    const Value* find(std::string_view key) const;
    Value* find(std::string_view key);

    /// The member, added as null if it is missing. A null value first becomes an object.
    Value& operator[](std::string_view key);
    /// Throws Error if there is no such member.
    const Value& operator[](std::string_view key) const;

    /// An array's element. Throws Error if there is no such element.
    template <std::integral Index>
    Value& operator[](Index index) {
        return const_cast<Value&>(element(static_cast<std::int64_t>(index)));
    }

    template <std::integral Index>
    const Value& operator[](Index index) const {
        return element(static_cast<std::int64_t>(index));
    }

    /// Returns whether there was such a member.
    bool erase(std::string_view key);

    /// Numbers are equal by value, and objects whatever the order of their members.
    friend bool operator==(const Value& left, const Value& right);

private:
    static Value from_boolean(bool flag);

    void expect(Kind wanted) const;
    const Value& element(std::int64_t index) const;

    /// Builds, in a value that is null, a copy of `other` or what is moved from it.
    template <typename Other>
    void become(Other&& other);

    // Not a `std::variant`, which would cost every user a tenth of a second to compile.
    Kind kind_ = Kind::null;
    union {
        bool boolean_;
        std::int64_t integer_;
        double real_;
        std::string string_;
        Entity entity_;
        Array array_;
        Object object_;
    };
};

struct Value::Member {
    std::string key;
    Value value;
};

/// "a number", "an array" and so on, for messages.
std::string_view to_string(Value::Kind kind);

} // namespace troupe
