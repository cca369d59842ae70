#pragma once

#include "lifecycle/lifecycle.hpp"

namespace troupe::detail {

/// The Events service: named messages between scripts of any language, delivered once a frame.
class Events {
public:
    Events(ScriptSystem& system, Lifecycle& lifecycle);
    Events(const Events&) = delete;
    Events& operator=(const Events&) = delete;

    /// Delivers what has been emitted, in order. What the listeners emit waits for the next frame.
    void run();

private:
    struct Emitted {
        std::string_view name;
        std::span<const TroupeValue> arguments;
    };

    struct Queue {
        std::vector<Emitted> events;
        Scratch memory;
        std::vector<ScriptReference> references;
    };

    using Listeners = std::map<std::int64_t, Callback>;

    ScriptSubscription listen(const std::string& name, ScriptFunction function);
    void emit(std::string_view name, std::span<const TroupeValue> arguments);
    std::span<const TroupeValue> copy(std::span<const TroupeValue> values);
    void check_room() const;
    void deliver(const Emitted& event);

    ScriptSystem& system_;
    Lifecycle& lifecycle_;
    std::map<std::string, Listeners, std::less<>> listeners_;
    std::unique_ptr<Queue> queue_;
};

} // namespace troupe::detail
