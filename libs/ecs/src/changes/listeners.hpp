#pragma once

#include "errors.hpp"
#include "query/query_plan.hpp"

#include <troupe/ecs/rows.hpp>
#include <troupe/ecs/subscription.hpp>

#include <array>
#include <memory>
#include <string>
#include <vector>

namespace troupe::detail {

class Listeners;

/// What a Subscription keeps. Cancelling only silences it; it leaves the lists that it is on at
/// a moment when none is being walked.
struct Listener : std::enable_shared_from_this<Listener> {
    Listener(Listeners& kept_by, std::string described)
        : owner(kept_by), label(std::move(described)) {}
    Listener(const Listener&) = delete;
    Listener& operator=(const Listener&) = delete;
    virtual ~Listener();

    virtual void drop_callbacks() noexcept = 0;

    Listeners& owner;
    std::string label;
    Subscription* subscription = nullptr;
    bool cancelled = false;
    bool running = false;
    /// The value of `Listeners::calls` when it last ran.
    std::uint64_t last_call = 0;
};

struct Observer final : Listener {
    using Listener::Listener;

    void drop_callbacks() noexcept override { callback = nullptr; }

    ObserverFunction callback;
};

enum class Moment : std::uint8_t { reset, restored };

struct Hook final : Listener {
    using Listener::Listener;

    void drop_callbacks() noexcept override { callback = nullptr; }

    Moment moment = Moment::restored;
    std::function<void()> callback;
};

/// A query with callbacks. It remembers which entities it has reported as members, so that each
/// enters and leaves exactly once however the changes reach it.
struct Watcher final : Listener {
    Watcher(Listeners& kept_by, const QueryPlan& query, std::vector<TargetTerm> query_targets,
            std::function<void(Rows)> on_enter, std::function<void(Rows)> on_leave);

    void drop_callbacks() noexcept override;

    bool is_member(std::uint32_t index) const { return index < members.size() && members[index]; }

    const QueryPlan& plan;
    std::vector<TargetTerm> targets;
    std::function<void(Rows)> entered;
    std::function<void(Rows)> left;
    std::vector<bool> members;
};

/// Observers and watched queries, and the calls that tell them of a change. Callers hold a
/// deferred scope, so a callback cannot disturb the change that it is hearing of, and whatever it
/// throws is reported here.
class Listeners {
public:
    Listeners(Store& store, const Errors& errors, const Registry& registry, const Tables& tables,
              const Relationships& relationships)
        : store_(store),
          errors_(errors),
          registry_(registry),
          tables_(tables),
          relationships_(relationships) {}

    Subscription observe(ComponentEvent event, Component& component, ObserverFunction callback,
                         const std::string& name);

    Subscription add_hook(Moment moment, std::function<void()> callback);

    /// A watcher is kept from the start, but hears nothing until `start` reports its members.
    void keep(std::shared_ptr<Listener> listener);
    void start(Watcher& watcher);

    void cancel(Listener& listener) noexcept;

    /// Takes cancelled listeners off their lists, unless a scope is open.
    void sweep() noexcept;
    void clear() noexcept;

    void meet(Table& table);

    void notify(ComponentEvent event, const Component& component, std::uint32_t index,
                std::uint32_t target, const void* value) noexcept {
        if (component.observed) {
            call_observers(event, component, index, target, value);
        }
    }

    /// Before an entity loses something and ends up in `after`, which is null if it is dying.
    void before_loss(std::uint32_t index, const Table* after, const Loss& loss = {}) noexcept;

    /// After any change to some rows, which were in `before` unless they are new.
    void after_change(Rows rows, const Table* before) noexcept;
    void after_change(std::uint32_t index, const Table* before) noexcept;

    void run_hooks(Moment moment) noexcept;

    bool any_observers() const { return !observers_.empty(); }
    bool any() const { return any_observers() || !watchers_.empty(); }

    /// Whether a callback is running.
    bool calling() const { return calling_ != 0; }

    /// How many callbacks have run, and the labels of those that ran after that many had.
    std::uint64_t calls() const { return calls_; }
    std::string called_since(std::uint64_t calls) const;

private:
    using ObserversByEvent = std::array<std::vector<Observer*>, 3>;

    void call_observers(ComponentEvent event, const Component& component, std::uint32_t index,
                        std::uint32_t target, const void* value) noexcept;
    void reconcile(Watcher& watcher, Rows rows, bool admitted) noexcept;
    bool accepts(const Watcher& watcher, const Table& table, std::uint32_t index,
                 const Loss& loss = {}) const;
    Rows row_of(std::uint32_t index) const;
    void refresh_flags() noexcept;

    template <typename Callback>
    void call(Listener& listener, Callback callback) noexcept;

    Store& store_;
    const Errors& errors_;
    const Registry& registry_;
    const Tables& tables_;
    const Relationships& relationships_;

    std::vector<std::shared_ptr<Listener>> all_;
    /// By component id.
    std::vector<ObserversByEvent> observers_;
    std::vector<Watcher*> watchers_;
    std::vector<Hook*> hooks_;

    std::uint64_t calls_ = 0;
    std::uint32_t calling_ = 0;
    bool any_cancelled_ = false;
};

} // namespace troupe::detail
