// How each C++ type that a service may take or return crosses to scripts. The common case of each
// conversion is inline, so that a call costs a few comparisons; every refusal is compiled.
#pragma once

#include <troupe/script/service_call.hpp>

#include <array>
#include <cmath>
#include <concepts>
#include <limits>
#include <optional>
#include <utility>
#include <vector>

namespace troupe::detail {

/// One argument, with what an error about it must name.
struct ServiceArgument {
    const ServiceCall& call;
    const TroupeParameter& parameter;
    const TroupeValue& value;

    [[noreturn]] void refuse(std::string_view expected) const;
    [[nodiscard]] std::int64_t whole_number(std::int64_t least, std::int64_t most) const;
    [[nodiscard]] Value data() const;
    void floats(std::span<float> out) const;
};

// Results live in scratch memory that the next call reuses.
TroupeValue text_result(const ServiceCall& call, std::string_view text);
TroupeValue id_result(const ServiceCall& call, Entity entity);
TroupeValue sorted_ids_result(const ServiceCall& call, std::span<const Entity> entities);
TroupeValue handle_result(Entity entity);
TroupeValue data_result(const ServiceCall& call, const Value& value);
std::span<TroupeValue> result_items(const ServiceCall& call, std::size_t count);

constexpr TroupeValue integer_value(std::int64_t integer, TroupeKind kind = troupe_integer) {
    return {.kind = kind, .size = 0, .integer = integer};
}

constexpr TroupeValue number_value(double number) {
    return {.kind = troupe_number, .size = 0, .number = number};
}

constexpr TroupeValue text_value(std::string_view text) {
    const auto size = static_cast<std::uint32_t>(text.size());
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the size goes with it.
    return {.kind = troupe_string, .size = size, .text = text.data()};
}

constexpr TroupeValue list_value(std::span<const TroupeValue> items) {
    const auto size = static_cast<std::uint32_t>(items.size());
    return {.kind = troupe_list, .size = size, .items = items.data()};
}

template <TroupeShape Shape, std::uint32_t Flags = 0>
struct Shaped {
    static constexpr TroupeShape shape = Shape;
    static constexpr std::uint32_t flags = Flags;
};

template <class T>
struct Crossing;

template <>
struct Crossing<bool> : Shaped<troupe_shape_boolean> {
    static bool read(const ServiceArgument& argument) {
        if (argument.value.kind != troupe_boolean) {
            argument.refuse("true or false");
        }
        return argument.value.integer != 0;
    }

    static TroupeValue write(const ServiceCall&, bool value) {
        return integer_value(value ? 1 : 0, troupe_boolean);
    }
};

template <std::integral T>
struct Crossing<T> : Shaped<troupe_shape_integer> {
    static T read(const ServiceArgument& argument) {
        constexpr auto widest = std::numeric_limits<std::int64_t>::max();
        constexpr auto most = std::numeric_limits<T>::max();
        return static_cast<T>(argument.whole_number(
            std::numeric_limits<T>::min(),
            std::cmp_less(most, widest) ? static_cast<std::int64_t>(most) : widest));
    }

    static TroupeValue write(const ServiceCall&, T value) {
        return integer_value(static_cast<std::int64_t>(value));
    }
};

template <std::floating_point T>
struct Crossing<T> : Shaped<troupe_shape_number> {
    static T read(const ServiceArgument& argument) {
        const TroupeValue& value = argument.value;
        if (value.kind == troupe_integer) {
            return static_cast<T>(value.integer);
        }
        if (value.kind != troupe_number ||
            !(std::abs(value.number) <= std::numeric_limits<T>::max())) {
            argument.refuse(sizeof(T) == 4 ? "a finite 32-bit number" : "a finite number");
        }
        return static_cast<T>(value.number);
    }

    static TroupeValue write(const ServiceCall&, T value) { return number_value(value); }
};

template <class T>
    requires std::same_as<T, std::string> || std::same_as<T, std::string_view>
struct Crossing<T> : Shaped<troupe_shape_string> {
    static T read(const ServiceArgument& argument) {
        if (argument.value.kind != troupe_string) {
            argument.refuse("a string");
        }
        return T(argument.value.text, argument.value.size);
    }

    static TroupeValue write(const ServiceCall& call, std::string_view text) {
        return text_result(call, text);
    }
};

template <>
struct Crossing<EntityName> : Shaped<troupe_shape_entity, troupe_nullable | troupe_omittable> {
    static EntityName read(const ServiceArgument& argument) { return EntityName(argument.value); }
};

template <>
struct Crossing<Entity> : Crossing<EntityName> {
    static Entity read(const ServiceArgument& argument) {
        return argument.call.resolve(EntityName(argument.value));
    }

    static TroupeValue write(const ServiceCall& call, Entity entity) {
        return id_result(call, entity);
    }
};

template <>
struct Crossing<EntityHandle> : Shaped<troupe_shape_integer> {
    static TroupeValue write(const ServiceCall&, EntityHandle handle) {
        return handle_result(handle.entity);
    }
};

template <std::size_t N>
    requires(N >= 2 && N <= 4)
struct Crossing<std::array<float, N>> : Shaped<TroupeShape(troupe_shape_vec2 + (N - 2))> {
    static std::array<float, N> read(const ServiceArgument& argument) {
        std::array<float, N> vector{};
        argument.floats(vector);
        return vector;
    }

    static TroupeValue write(const ServiceCall& call, const std::array<float, N>& vector) {
        const std::span<TroupeValue> items = result_items(call, N);
        for (std::size_t index = 0; index < N; ++index) {
            items[index] = number_value(vector[index]);
        }
        return list_value(items);
    }
};

template <class T>
struct Crossing<std::optional<T>>
    : Shaped<Crossing<T>::shape, (Crossing<T>::flags & troupe_list_of) | troupe_nullable> {
    static std::optional<T> read(const ServiceArgument& argument) {
        if (argument.value.kind == troupe_nil) {
            return std::nullopt;
        }
        return Crossing<T>::read(argument);
    }

    static TroupeValue write(const ServiceCall& call, const std::optional<T>& value) {
        return value ? Crossing<T>::write(call, *value) : TroupeValue{};
    }
};

template <class T>
struct Crossing<std::vector<T>> : Shaped<Crossing<T>::shape, troupe_list_of> {
    static std::vector<T> read(const ServiceArgument& argument) {
        if (argument.value.kind != troupe_list) {
            argument.refuse("a list");
        }

        std::vector<T> list;
        for (const TroupeValue& item : std::span(argument.value.items, argument.value.size)) {
            list.push_back(Crossing<T>::read({argument.call, argument.parameter, item}));
        }
        return list;
    }

    static TroupeValue write(const ServiceCall& call, const std::vector<T>& list) {
        if constexpr (std::same_as<T, Entity>) {
            return sorted_ids_result(call, list);
        } else {
            const std::span<TroupeValue> items = result_items(call, list.size());
            for (std::size_t index = 0; index < list.size(); ++index) {
                items[index] = Crossing<T>::write(call, list[index]);
            }
            return list_value(items);
        }
    }
};

template <>
struct Crossing<Value> : Shaped<troupe_shape_any, troupe_nullable> {
    static Value read(const ServiceArgument& argument) { return argument.data(); }

    static TroupeValue write(const ServiceCall& call, const Value& value) {
        return data_result(call, value);
    }
};

/// A function of the calling script, borrowed for the length of the call.
struct ScriptFunction {
    TroupeValue value;
};

/// Something that a script can cancel. Numbers are never reused.
struct ScriptSubscription {
    std::int64_t number = 0;
};

template <>
struct Crossing<ScriptFunction> : Shaped<troupe_shape_function> {
    static ScriptFunction read(const ServiceArgument& argument) {
        if (argument.value.kind != troupe_function) {
            argument.refuse("a function");
        }
        return {argument.value};
    }
};

template <>
struct Crossing<ScriptSubscription> : Shaped<troupe_shape_subscription> {
    static ScriptSubscription read(const ServiceArgument& argument) {
        if (argument.value.kind != troupe_subscription) {
            argument.refuse("a timer or a subscription");
        }
        return {argument.value.integer};
    }

    static TroupeValue write(const ServiceCall&, ScriptSubscription subscription) {
        return integer_value(subscription.number, troupe_subscription);
    }
};

template <>
struct Crossing<RestArguments> : Shaped<troupe_shape_any, troupe_variadic | troupe_omittable> {};

} // namespace troupe::detail
