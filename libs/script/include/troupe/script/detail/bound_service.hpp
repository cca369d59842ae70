#pragma once

// Turns a C++ function into a row of the service table.

#include <troupe/script/detail/service_values.hpp>

#include <exception>
#include <functional>
#include <memory>
#include <tuple>
#include <type_traits>

/// The C++ side of the ABI's opaque context.
struct TroupeContext : troupe::ServiceCall {
    using ServiceCall::ServiceCall;
};

namespace troupe::detail {

/// A row of the table, with the storage that its C description points into.
struct ServiceEntry : TroupeService {
    ServiceEntry() : TroupeService{} {}
    ServiceEntry(const ServiceEntry&) = delete;
    ServiceEntry& operator=(const ServiceEntry&) = delete;
    virtual ~ServiceEntry() = default;

    std::vector<TroupeParameter> parameter_storage;
    std::vector<TroupeParameter> result_storage;
    std::vector<std::unique_ptr<std::string>> text_storage;
};

[[noreturn]] void refuse_missing_argument(const TroupeParameter& parameter);
void begin_results(const ServiceCall& call);

/// Keeps the exception being handled as the context's error, and returns 0. After too few
/// arguments it adds the signature, since those that were given may all be out of place.
int fail_service(const ServiceCall& call, const TroupeService& service,
                 std::size_t argument_count) noexcept;

template <class T>
constexpr TroupeParameter describe_crossing() {
    return {.name = "", .shape = Crossing<T>::shape, .flags = Crossing<T>::flags, .fallback = {}};
}

template <class Result>
struct Results {
    static std::vector<TroupeParameter> describe() { return {describe_crossing<Result>()}; }

    static void write(const ServiceCall& call, const Result& result, TroupeValue* out) {
        *out = Crossing<Result>::write(call, result);
    }
};

template <>
struct Results<void> {
    static std::vector<TroupeParameter> describe() { return {}; }
};

template <class... Parts>
struct Results<std::tuple<Parts...>> {
    static_assert(sizeof...(Parts) <= troupe_max_results);

    static std::vector<TroupeParameter> describe() { return {describe_crossing<Parts>()...}; }

    static void write(const ServiceCall& call, const std::tuple<Parts...>& parts,
                      TroupeValue* out) {
        std::apply(
            [&](const Parts&... part) { ((*out++ = Crossing<Parts>::write(call, part)), ...); },
            parts);
    }
};

template <class Function, class Result, class Context, class... Parameters>
class BoundService final : public ServiceEntry {
public:
    explicit BoundService(Function function) : function_(std::move(function)) {
        parameter_storage = {describe_crossing<Parameters>()...};
        result_storage = Results<Result>::describe();
        reads_only = std::is_const_v<Context> ? 1 : 0;
        call = [](TroupeContext* context, const TroupeService* service,
                  const TroupeValue* arguments, std::size_t count, TroupeValue* out) noexcept {
            try {
                static_cast<const BoundService*>(service)->invoke(
                    *context, {arguments, count}, out, std::index_sequence_for<Parameters...>{});
                return 1;
            } catch (...) {
                return fail_service(*context, *service, count);
            }
        };
    }

private:
    template <class T>
    T read(const ServiceCall& context, std::span<const TroupeValue> arguments,
           std::size_t index) const {
        if constexpr (std::same_as<T, RestArguments>) {
            return {arguments.subspan(index < arguments.size() ? index : arguments.size())};
        } else {
            const TroupeParameter& parameter = parameters[index];
            const bool given = index < arguments.size();
            if (!given && (parameter.flags & troupe_omittable) == 0) {
                refuse_missing_argument(parameter);
            }

            const bool nil = !given || arguments[index].kind == troupe_nil;
            return Crossing<T>::read(
                {context, parameter, nil ? parameter.fallback : arguments[index]});
        }
    }

    template <std::size_t... Index>
    void invoke(ServiceCall& context, [[maybe_unused]] std::span<const TroupeValue> arguments,
                [[maybe_unused]] TroupeValue* out, std::index_sequence<Index...>) const {
        // Braces read the arguments in order, so the first bad one is the one reported.
        [[maybe_unused]] std::tuple<Parameters...> values{
            read<Parameters>(context, arguments, Index)...};

        const auto run = [&]() -> decltype(auto) {
            if constexpr (std::same_as<const Context, const World>) {
                return function_(context.world(), std::move(std::get<Index>(values))...);
            } else {
                return function_(context, std::move(std::get<Index>(values))...);
            }
        };

        if constexpr (std::is_void_v<Result>) {
            run();
        } else {
            const Result& result = run();
            if constexpr (!std::is_arithmetic_v<Result>) {
                begin_results(context); // A number borrows no memory, and is spared the call.
            }
            Results<Result>::write(context, result, out);
        }
    }

    Function function_;
};

template <class Function, class Result, class Context, class... Parameters>
BoundService<Function, std::remove_cvref_t<Result>, std::remove_reference_t<Context>,
             std::remove_cvref_t<Parameters>...>
    bound_service_of(std::function<Result(Context, Parameters...)>);

} // namespace troupe::detail
