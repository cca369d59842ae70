#pragma once

#include <type_traits>
#include <utility>

namespace troupe {

template <typename Signature>
class FunctionRef;

/// A callback parameter that never allocates. It does not own the callable, so do not store it.
template <typename Result, typename... Arguments>
class FunctionRef<Result(Arguments...)> {
public:
    FunctionRef() = default;

    template <typename F>
        requires(!std::is_same_v<std::remove_cvref_t<F>, FunctionRef> &&
                 std::is_invocable_r_v<Result, F&, Arguments...>)
    FunctionRef(F&& callable) // NOLINT(bugprone-forwarding-reference-overload): constrained
        : callable_(const_cast<std::remove_cvref_t<F>*>(&callable)),
          call_([](void* target, Arguments... arguments) -> Result {
              auto& function = *static_cast<std::remove_reference_t<F>*>(target);
              return static_cast<Result>(function(std::forward<Arguments>(arguments)...));
          }) {}

    Result operator()(Arguments... arguments) const {
        return call_(callable_, std::forward<Arguments>(arguments)...);
    }

    explicit operator bool() const { return call_ != nullptr; }

private:
    void* callable_ = nullptr;
    Result (*call_)(void*, Arguments...) = nullptr;
};

} // namespace troupe
