#include <troupe/ecs/error.hpp>
#include <troupe/ecs/value.hpp>

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>

namespace troupe {

namespace {

bool fits_integer(double number) {
    return number == std::floor(number) && number >= -0x1p63 && number < 0x1p63;
}

} // namespace

Value::Value() noexcept : integer_(0) {}
Value::Value(std::int64_t number) : kind_(Kind::integer), integer_(number) {}
Value::Value(double number) : kind_(Kind::real), real_(number) {}
Value::Value(std::string text) : kind_(Kind::string), string_(std::move(text)) {}
Value::Value(std::string_view text) : kind_(Kind::string), string_(text) {}
Value::Value(const char* text) : kind_(Kind::string), string_(text) {}
Value::Value(Entity entity) : kind_(entity ? Kind::entity : Kind::null), entity_(entity) {}
Value::Value(Array elements) : kind_(Kind::array), array_(std::move(elements)) {}
Value::Value(Object members) : kind_(Kind::object), object_(std::move(members)) {}

Value Value::from_boolean(bool flag) {
    Value value;
    value.kind_ = Kind::boolean;
    value.boolean_ = flag;
    return value;
}

template <typename Other>
void Value::become(Other&& other) {
    const Kind kind = other.kind_;

    switch (kind) {
    case Kind::null:
        break;
    case Kind::boolean:
        boolean_ = other.boolean_;
        break;
    case Kind::integer:
        integer_ = other.integer_;
        break;
    case Kind::real:
        real_ = other.real_;
        break;
    case Kind::entity:
        std::construct_at(&entity_, other.entity_);
        break;
    case Kind::string:
        std::construct_at(&string_, std::forward<Other>(other).string_);
        break;
    case Kind::array:
        std::construct_at(&array_, std::forward<Other>(other).array_);
        break;
    case Kind::object:
        std::construct_at(&object_, std::forward<Other>(other).object_);
        break;
    }
    kind_ = kind;
}

Value::Value(const Value& other) : Value() {
    become(other);
}

Value::Value(Value&& other) noexcept : Value() {
    become(std::move(other));
}

Value::~Value() {
    if (kind_ == Kind::string) {
        std::destroy_at(&string_);
    } else if (kind_ == Kind::array) {
        std::destroy_at(&array_);
    } else if (kind_ == Kind::object) {
        std::destroy_at(&object_);
    }
}

Value& Value::operator=(Value other) noexcept {
    std::destroy_at(this);
    return *std::construct_at(this, std::move(other));
}

void Value::expect(Kind wanted) const {
    if (kind_ != wanted) {
        throw Error("expected " + std::string(to_string(wanted)) + ", not " +
                    std::string(to_string(kind_)));
    }
}

bool Value::as_boolean() const {
    expect(Kind::boolean);
    return boolean_;
}

std::int64_t Value::as_integer() const {
    if (kind_ == Kind::real && fits_integer(real_)) {
        return static_cast<std::int64_t>(real_);
    }

    expect(Kind::integer);
    return integer_;
}

double Value::as_real() const {
    if (kind_ == Kind::integer) {
        return static_cast<double>(integer_);
    }

    expect(Kind::real);
    return real_;
}

Entity Value::as_entity() const {
    if (is_null()) {
        return {};
    }

    expect(Kind::entity);
    return entity_;
}

const std::string& Value::as_string() const {
    expect(Kind::string);
    return string_;
}

const Value::Array& Value::as_array() const {
    expect(Kind::array);
    return array_;
}

Value::Array& Value::as_array() {
    expect(Kind::array);
    return array_;
}

const Value::Object& Value::as_object() const {
    expect(Kind::object);
    return object_;
}

Value::Object& Value::as_object() {
    expect(Kind::object);
    return object_;
}

const Value* Value::find(std::string_view key) const {
    if (kind_ != Kind::object) {
        return nullptr;
    }

    const auto found = std::ranges::find(object_, key, &Member::key);
    return found != object_.end() ? &found->value : nullptr;
}

Value* Value::find(std::string_view key) {
    return const_cast<Value*>(std::as_const(*this).find(key));
}

Value& Value::operator[](std::string_view key) {
    if (Value* found = find(key)) {
        return *found;
    }

    if (is_null()) {
        *this = Object{};
    }
    as_object().push_back({std::string(key), {}});
    return as_object().back().value;
}

const Value& Value::operator[](std::string_view key) const {
    expect(Kind::object);

    const Value* found = find(key);
    if (found == nullptr) {
        throw Error("there is no member \"" + std::string(key) + '"');
    }
    return *found;
}

const Value& Value::element(std::int64_t index) const {
    if (index < 0 || index >= std::ssize(as_array())) {
        throw Error("there is no element " + std::to_string(index) + " in an array of " +
                    std::to_string(array_.size()));
    }
    return array_[static_cast<std::size_t>(index)];
}

bool Value::erase(std::string_view key) {
    return kind_ == Kind::object &&
           std::erase_if(object_, [key](const Member& member) { return member.key == key; }) != 0;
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
