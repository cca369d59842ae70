#pragma once

#include <troupe/ecs/entity.hpp>
#include <troupe/ecs/fwd.hpp>

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace troupe {

namespace detail {
struct Listener;
}

/// Keeps a callback registered. Destroying it cancels the callback, which is safe from inside the
/// callback and after the world has gone.
class [[nodiscard]] Subscription {
public:
    Subscription() = default;
    explicit Subscription(detail::Listener& listener);

    Subscription(Subscription&& other) noexcept;
    Subscription& operator=(Subscription&& other) noexcept;
    ~Subscription() { cancel(); }

    /// The callback is not called again. A second call does nothing.
    void cancel() noexcept;

    /// Leaves the callback registered for the life of the world, whose teardown it will see.
    void keep() noexcept;

private:
    friend struct detail::Listener;

    /// It points back here, and whichever of the two goes first tells the other.
    detail::Listener* listener_ = nullptr;
};

/// What an observer hears of.
enum class ComponentEvent : std::uint8_t {
    /// The entity gained the component. It is whole by then, with its final values.
    add,
    /// A value was stored: after `add`, and whenever `set` replaces one. In-place writes are not.
    set,
    /// The entity is about to lose the component, which can still be read.
    remove,
};

/// `target` is null unless the component is a relationship.
using ObserverFunction = std::function<void(Entity entity, Entity target, const void* value)>;

/// Collects the entities that enter and leave a query, for code that would rather poll.
class [[nodiscard]] Monitor {
public:
    struct Change {
        Entity entity;
        /// Otherwise it left, and may be dead by now.
        bool entered;
    };

    Monitor() = default;
    Monitor(Monitor&& other) noexcept;
    Monitor& operator=(Monitor&& other) noexcept;
    ~Monitor();

    /// Every change since the last poll, in order, even of an entity that came and went between
    /// the two. Valid until the next poll.
    std::span<const Change> poll();

private:
    friend class DynamicQuery;

    Subscription subscription_;
    /// Owned, and on the heap so that the callbacks can reach it after a move.
    std::vector<Change>* collected_ = nullptr;
    std::vector<Change> polled_;
};

} // namespace troupe
