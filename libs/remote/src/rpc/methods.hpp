// Each method is described once. That description checks its arguments, and is what `rpc.discover`,
// MCP's list of tools and the reference page show.
#pragma once

#include <troupe/ecs/value.hpp>

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

namespace troupe::remote {

enum class Takes : std::uint8_t {
    anything,
    boolean,
    count, ///< A whole number from 0.
    number,
    text,
    entity, ///< A stable id, a path or a handle.
    object,
    texts,
    numbers,
    rest, ///< A list or, by position, all the remaining arguments.
};

struct Parameter {
    std::string name;
    Takes takes;
    std::string help;

    /// Stands in for an argument that is null or missing. With none, one must be given.
    std::optional<Value> fallback = {};
};

/// As a fallback: the parameter is optional, and is null when it is not given.
inline const Value or_null;

/// Every parameter of a call, checked, by name.
class Arguments {
public:
    explicit Arguments(Value::Object members) : members_(std::move(members)) {}

    const Value& operator[](std::string_view name) const;

    [[nodiscard]] const std::string& text(std::string_view name) const {
        return (*this)[name].as_string();
    }
    [[nodiscard]] bool flag(std::string_view name) const { return (*this)[name].as_boolean(); }
    [[nodiscard]] float number(std::string_view name) const {
        return static_cast<float>((*this)[name].as_real());
    }

    /// These two throw InvalidArguments for a count out of bounds, or a list of another length.
    [[nodiscard]] std::size_t count(std::string_view name, std::size_t least,
                                    std::size_t most) const;
    [[nodiscard]] std::vector<float> numbers(std::string_view name, std::size_t least,
                                             std::size_t most) const;

    [[nodiscard]] const Value::Object& all() const { return members_; }

private:
    Value::Object members_;
};

struct InvalidArguments : std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct UnknownMethod : std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct Method {
    std::string name;
    std::string help;
    std::vector<Parameter> parameters;
    std::function<Value(const Arguments&)> run;

    /// `given` is an object, a list by position, or null.
    [[nodiscard]] Arguments check(const Value& given) const;

    /// The JSON Schema of its arguments, as an object.
    [[nodiscard]] Value schema() const;
};

class Methods {
public:
    /// Starts with `rpc.discover`.
    Methods();
    Methods(const Methods&) = delete;
    Methods& operator=(const Methods&) = delete;

    void add(std::string name, std::string help, std::vector<Parameter> parameters,
             std::function<Value(const Arguments&)> run);

    [[nodiscard]] std::span<const Method> all() const { return methods_; }

    /// Throws UnknownMethod.
    [[nodiscard]] const Method& find(std::string_view name) const;

    /// Throws UnknownMethod, InvalidArguments, or whatever the method does.
    [[nodiscard]] Value call(std::string_view name, const Value& arguments) const;

private:
    std::vector<Method> methods_;
};

/// Null if there is no such member, or `object` is none.
const Value& member(const Value& object, std::string_view key);

} // namespace troupe::remote
