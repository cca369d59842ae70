#include "lifecycle/events.hpp"

namespace troupe::detail {

namespace {

constexpr std::size_t max_queued_events = std::size_t{1} << 20U;
constexpr std::size_t max_queued_event_bytes = std::size_t{256} << 20U;

} // namespace

Events::Events(ScriptSystem& system, Lifecycle& lifecycle)
    : system_(system), lifecycle_(lifecycle) {
    ServiceTable& table = system.services();

    table.add("Events.on(name, callback)",
              "Calls back with the arguments of each event of that name.",
              [this](World&, const std::string& name, ScriptFunction callback) {
                  return listen(name, callback);
              });

    table.add("Events.off(subscription)", "Stops listening, and says whether it still was.",
              [](ServiceCall& call, ScriptSubscription subscription) {
                  return call.system().cancel(subscription.number);
              });

    table.add(
        "Events.emit(name, arguments)",
        "Queues an event, with a copy of its arguments, for delivery before the next `on_update`.",
        [this](World&, std::string_view name, RestArguments arguments) {
            emit(name, arguments.values);
        });
}

ScriptSubscription Events::listen(const std::string& name, ScriptFunction function) {
    constexpr std::size_t max_name_bytes = 256;
    if (name.size() > max_name_bytes) {
        throw Error("an event's name may be at most 256 bytes long");
    }

    Callback callback = system_.callback(function);
    const ScriptSubscription lease = system_.lease([this, name](std::int64_t number) {
        const auto listeners = listeners_.find(name);
        listeners->second.erase(number);
        if (listeners->second.empty()) {
            listeners_.erase(listeners);
        }
    });

    listeners_[name].emplace(lease.number, std::move(callback));
    return lease;
}

void Events::emit(std::string_view name, std::span<const TroupeValue> arguments) {
    if (!queue_) {
        queue_ = std::make_unique<Queue>();
    }
    check_room();

    const std::span<const TroupeValue> copied = copy(arguments);
    queue_->events.push_back({text_of(queue_->memory.text(name)), copied});
}

void Events::check_room() const {
    if (queue_->events.size() == max_queued_events) {
        throw Error("1048576 events are already waiting");
    }
    if (queue_->memory.bytes() > max_queued_event_bytes) {
        throw Error("the events that are waiting already hold 256 MiB");
    }
}

std::span<const TroupeValue> Events::copy(std::span<const TroupeValue> values) {
    const std::span<TroupeValue> copies = queue_->memory.items(values.size());
    for (std::size_t index = 0; index < values.size(); ++index) {
        check_room();

        TroupeValue& value = copies[index] = values[index];
        if (value.kind == troupe_string) {
            value = queue_->memory.text(text_of(value));
        } else if (value.kind == troupe_list || value.kind == troupe_map ||
                   value.kind == troupe_path) {
            value.items = copy(values_in(value)).data();
        } else if (value.kind == troupe_function || value.kind == troupe_object) {
            queue_->references.push_back(system_.keep(value));
        }
    }
    return copies;
}

void Events::run() {
    if (const std::unique_ptr<Queue> queue = std::move(queue_)) {
        for (const Emitted& event : queue->events) {
            deliver(event);
        }
    }
}

/// Listeners come and go meanwhile, so each is looked up afresh. New ones do not hear this event.
void Events::deliver(const Emitted& event) {
    auto listeners = listeners_.find(event.name);
    if (listeners == listeners_.end()) {
        return;
    }

    const std::int64_t last = listeners->second.rbegin()->first;
    for (std::int64_t told = 0; listeners != listeners_.end();
         listeners = listeners_.find(event.name)) {
        const auto next = listeners->second.upper_bound(told);
        if (next == listeners->second.end() || next->first > last) {
            return;
        }

        told = next->first;
        system_.invoke(next->second, event.arguments);
        lifecycle_.react();
    }
}

} // namespace troupe::detail
