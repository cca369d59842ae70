#include <troupe/ecs/error.hpp>
#include <troupe/ecs/value.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace troupe {

namespace {

template <typename Wanted, typename Variant>
Wanted& expect_kind(Variant& data, Value::Kind wanted) {
    auto* held = std::get_if<std::remove_const_t<Wanted>>(&data);
    if (held == nullptr) {
        throw Error("expected " + std::string(to_string(wanted)) + ", not " +
                    std::string(to_string(static_cast<Value::Kind>(data.index()))));
    }
    return *held;
}

bool fits_integer(double number) {
    return number == std::floor(number) && number >= -0x1p63 && number < 0x1p63;
}

} // namespace

Value::Value() noexcept = default;
Value::Value(std::int64_t number) : data_(number) {}
Value::Value(double number) : data_(number) {}
Value::Value(std::string text) : data_(std::move(text)) {}
Value::Value(std::string_view text) : data_(std::string(text)) {}
Value::Value(const char* text) : data_(std::string(text)) {}
Value::Value(Array elements) : data_(std::move(elements)) {}
Value::Value(Object members) : data_(std::move(members)) {}

Value::Value(Entity entity) {
    if (entity) {
        data_ = entity;
    }
}

Value Value::from_boolean(bool flag) {
    Value value;
    value.data_ = flag;
    return value;
}

Value::Value(const Value& other) = default;
Value::Value(Value&& other) noexcept = default;
Value::~Value() = default;

// Both assignments go through a temporary, because `other` may lie inside this value.

Value& Value::operator=(const Value& other) {
    if (this != &other) {
        *this = Value(other);
    }
    return *this;
}

Value& Value::operator=(Value&& other) noexcept { // NOLINT(bugprone-exception-escape): only moves
    Value taken(std::move(other));
    data_ = std::move(taken.data_);
    return *this;
}

bool Value::as_boolean() const {
    return expect_kind<const bool>(data_, Kind::boolean);
}

std::int64_t Value::as_integer() const {
    if (const double* real = std::get_if<double>(&data_); real != nullptr && fits_integer(*real)) {
        return static_cast<std::int64_t>(*real);
    }
    return expect_kind<const std::int64_t>(data_, Kind::integer);
}

double Value::as_real() const {
    if (const std::int64_t* integer = std::get_if<std::int64_t>(&data_)) {
        return static_cast<double>(*integer);
    }
    return expect_kind<const double>(data_, Kind::real);
}

Entity Value::as_entity() const {
    return is_null() ? Entity{} : expect_kind<const Entity>(data_, Kind::entity);
}

const std::string& Value::as_string() const {
    return expect_kind<const std::string>(data_, Kind::string);
}

const Value::Array& Value::as_array() const {
    return expect_kind<const Array>(data_, Kind::array);
}

Value::Array& Value::as_array() {
    return expect_kind<Array>(data_, Kind::array);
}

const Value::Object& Value::as_object() const {
    return expect_kind<const Object>(data_, Kind::object);
}

Value::Object& Value::as_object() {
    return expect_kind<Object>(data_, Kind::object);
}

const Value* Value::find(std::string_view key) const {
    if (const Object* members = std::get_if<Object>(&data_)) {
        for (const Member& member : *members) {
            if (member.key == key) {
                return &member.value;
            }
        }
    }
    return nullptr;
}

Value* Value::find(std::string_view key) {
    return const_cast<Value*>(std::as_const(*this).find(key));
}

Value& Value::operator[](std::string_view key) {
    if (Value* found = find(key)) {
        return *found;
    }

    if (is_null()) {
        data_ = Object{};
    }
    as_object().push_back({std::string(key), {}});
    return as_object().back().value;
}

bool Value::erase(std::string_view key) {
    Object* members = std::get_if<Object>(&data_);
    return members != nullptr &&
           std::erase_if(*members, [key](const Member& member) { return member.key == key; }) != 0;
}

bool operator==(const Value& left, const Value& right) {
    if (left.kind() != right.kind()) {
        const Value& real = left.kind() == Value::Kind::real ? left : right;
        return left.is_number() && right.is_number() && fits_integer(real.as_real()) &&
               left.as_integer() == right.as_integer();
    }

    switch (left.kind()) {
    case Value::Kind::null:
        return true;
    case Value::Kind::boolean:
        return left.as_boolean() == right.as_boolean();
    case Value::Kind::integer:
        return left.as_integer() == right.as_integer();
    case Value::Kind::real:
        return left.as_real() == right.as_real();
    case Value::Kind::string:
        return left.as_string() == right.as_string();
    case Value::Kind::entity:
        return left.as_entity() == right.as_entity();
    case Value::Kind::array:
        return left.as_array() == right.as_array();
    case Value::Kind::object:
        break;
    }

    const Value::Object& members = left.as_object();
    return members.size() == right.as_object().size() &&
           std::all_of(members.begin(), members.end(), [&](const Value::Member& member) {
               const Value* other = right.find(member.key);
               return other != nullptr && *other == member.value;
           });
}

std::string_view to_string(Value::Kind kind) {
    constexpr std::string_view names[] = {"null",     "a boolean", "a whole number", "a number",
                                          "a string", "an entity", "an array",       "an object"};
    return names[static_cast<std::size_t>(kind)];
}

} // namespace troupe
