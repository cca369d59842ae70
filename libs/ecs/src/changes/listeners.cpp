#include "changes/listeners.hpp"

#include <algorithm>
#include <utility>

namespace troupe::detail {

namespace {

std::string label_of(const QueryPlan& plan) {
    std::string names;
    for (const Component* component : plan.components) {
        if (component != nullptr) {
            names += (names.empty() ? "" : ", ") + name_of(*component->type);
        }
    }
    return "a callback of the query (" + names + ")";
}

bool is_quiet(const Table& table) {
    return table.trivial && table.watchers.empty() &&
           std::ranges::none_of(table.components, &Component::observed);
}

} // namespace

Watcher::Watcher(Listeners& kept_by, const QueryPlan& query, std::vector<TargetTerm> query_targets,
                 std::function<void(Rows)> on_enter, std::function<void(Rows)> on_leave)
    : Listener(kept_by, label_of(query)),
      plan(query),
      targets(std::move(query_targets)),
      entered(std::move(on_enter)),
      left(std::move(on_leave)) {}

void Watcher::drop_callbacks() noexcept {
    entered = nullptr;
    left = nullptr;
}

Subscription Listeners::observe(ComponentEvent event, Component& component,
                                ObserverFunction callback, const std::string& name) {
    constexpr std::string_view event_names[] = {"on_add", "on_set", "on_remove"};
    const auto which = static_cast<std::size_t>(event);

    const auto observer = std::make_shared<Observer>(
        *this, "the " + std::string(event_names[which]) + " observer " +
                   (name.empty() ? "" : '"' + name + "\" ") + "of " + name_of(*component.type));
    observer->callback = std::move(callback);

    Subscription subscription(*observer);
    keep(observer);
    observers_.resize(std::max<std::size_t>(observers_.size(), component.id + 1));
    observers_[component.id][which].push_back(observer.get());

    if (!component.observed) {
        refresh_flags();
    }
    return subscription;
}

Subscription Listeners::add_hook(Moment moment, std::function<void()> callback) {
    const auto hook = std::make_shared<Hook>(*this, moment == Moment::reset ? "an on_reset hook"
                                                                            : "an on_restore hook");
    hook->moment = moment;
    hook->callback = std::move(callback);

    Subscription subscription(*hook);
    keep(hook);
    hooks_.push_back(hook.get());
    return subscription;
}

void Listeners::keep(std::shared_ptr<Listener> listener) {
    sweep();
    all_.push_back(std::move(listener));
}

void Listeners::start(Watcher& watcher) {
    if (watcher.cancelled) {
        return;
    }

    watchers_.push_back(&watcher);
    for (Table* table : watcher.plan.tables) {
        table->watchers.push_back(&watcher);
    }
    refresh_flags();

    for (Table* table : watcher.plan.tables) {
        reconcile(watcher, {store_, *table, 0, table->size}, true);
    }
}

void Listeners::cancel(Listener& listener) noexcept {
    listener.cancelled = true;
    any_cancelled_ = true;

    if (!listener.running) {
        listener.drop_callbacks();
    }
    sweep();
}

void Listeners::sweep() noexcept {
    if (!any_cancelled_ || store_.defer_depth != 0) {
        return;
    }
    any_cancelled_ = false;

    const auto is_cancelled = [](const auto& listener) { return listener->cancelled; };
    for (ObserversByEvent& by_event : observers_) {
        for (std::vector<Observer*>& observers : by_event) {
            std::erase_if(observers, is_cancelled);
        }
    }
    for (Table* table : tables_.in_use()) {
        std::erase_if(table->watchers, is_cancelled);
    }
    std::erase_if(watchers_, is_cancelled);
    std::erase_if(hooks_, is_cancelled);
    std::erase_if(all_, is_cancelled);

    refresh_flags();
}

void Listeners::clear() noexcept {
    // Dropping a callback may cancel others, so none is destroyed until all are silent.
    for (const auto& listener : all_) {
        listener->cancelled = true;
        listener->drop_callbacks();
    }
}

void Listeners::meet(Table& table) {
    table.watchers.clear();
    for (Watcher* watcher : watchers_) {
        if (watcher->plan.admits(table)) {
            table.watchers.push_back(watcher);
        }
    }
    table.quiet = is_quiet(table);
}

void Listeners::refresh_flags() noexcept {
    for (const auto& component : registry_.all()) {
        component->watched = false;
        component->observed =
            component->id < observers_.size() && observers_[component->id] != ObserversByEvent{};
    }

    for (const Watcher* watcher : watchers_) {
        for (Component* component : watcher->plan.components) {
            if (component != nullptr) {
                component->watched = true;
            }
        }
    }

    for (const auto& component : registry_.all()) {
        component->refresh_quiet();
    }
    for (Table* table : tables_.in_use()) {
        table->quiet = is_quiet(*table);
    }
}

template <typename Callback>
void Listeners::call(Listener& listener, Callback callback) noexcept {
    if (listener.cancelled) {
        return;
    }

    listener.running = true;
    listener.last_call = ++calls_;
    ++calling_;
    try {
        callback();
    } catch (...) {
        errors_.report_caught(listener.label);
    }
    --calling_;
    listener.running = false;

    if (listener.cancelled) {
        listener.drop_callbacks();
    }
}

void Listeners::call_observers(ComponentEvent event, const Component& component,
                               std::uint32_t index, std::uint32_t target,
                               const void* value) noexcept {
    const Entity entity = store_.entities.handle(index);
    const Entity other = target != no_index ? store_.entities.handle(target) : Entity{};

    // Looked up afresh each time, as a callback may add observers. Those wait for the next event.
    const auto observers = [&]() -> const std::vector<Observer*>& {
        return observers_[component.id][static_cast<std::size_t>(event)];
    };
    // NOLINTNEXTLINE(modernize-loop-convert)
    for (std::size_t i = 0, count = observers().size(); i < count; ++i) {
        Observer& observer = *observers()[i];
        call(observer, [&] { observer.callback(entity, other, value); });
    }
}

void Listeners::before_loss(std::uint32_t index, const Table* after, const Loss& loss) noexcept {
    const Rows row = row_of(index);

    for (Watcher* watcher : detail::table_of(row).watchers) {
        const bool stays = after != nullptr && watcher->plan.admits(*after) &&
                           accepts(*watcher, *after, index, loss);
        if (!stays) {
            reconcile(*watcher, row, false);
        }
    }
}

void Listeners::after_change(std::uint32_t index, const Table* before) noexcept {
    after_change(row_of(index), before);
}

void Listeners::after_change(Rows rows, const Table* before) noexcept {
    if (before != nullptr && before != &detail::table_of(rows)) {
        for (Watcher* watcher : before->watchers) {
            if (!watcher->plan.admits(detail::table_of(rows))) {
                reconcile(*watcher, rows, false);
            }
        }
    }

    for (Watcher* watcher : detail::table_of(rows).watchers) {
        reconcile(*watcher, rows, true);
    }
}

void Listeners::run_hooks(Moment moment) noexcept {
    // NOLINTNEXTLINE(modernize-loop-convert): a hook may add hooks
    for (std::size_t i = 0, count = hooks_.size(); i < count; ++i) {
        if (Hook& hook = *hooks_[i]; hook.moment == moment) {
            call(hook, [&] { hook.callback(); });
        }
    }
}

/// Reports, in runs, the rows whose membership is not what the watcher last reported.
void Listeners::reconcile(Watcher& watcher, Rows rows, bool admitted) noexcept {
    enum class Turn : std::uint8_t { none, enters, leaves };

    const std::span<const std::uint32_t> indices = rows.indices();
    const auto turn_of = [&](std::size_t row) {
        const bool matches = admitted && accepts(watcher, detail::table_of(rows), indices[row]);
        if (matches == watcher.is_member(indices[row])) {
            return Turn::none;
        }
        return matches ? Turn::enters : Turn::leaves;
    };

    for (std::size_t first = 0, end = 1; first < indices.size(); first = end++) {
        const Turn turn = turn_of(first);
        if (turn == Turn::none) {
            continue;
        }
        while (end < indices.size() && turn_of(end) == turn) {
            ++end;
        }

        call(watcher, [&] {
            watcher.members.resize(store_.entities.capacity());
            for (const std::uint32_t index : indices.subspan(first, end - first)) {
                watcher.members[index] = turn == Turn::enters;
            }

            if (const auto& callback = turn == Turn::enters ? watcher.entered : watcher.left) {
                callback({store_, detail::table_of(rows),
                          static_cast<std::uint32_t>(detail::first_row_of(rows) + first),
                          static_cast<std::uint32_t>(end - first)});
            }
        });
    }
}

bool Listeners::accepts(const Watcher& watcher, const Table& table, std::uint32_t index,
                        const Loss& loss) const {
    return watcher.plan.accepts(relationships_, store_.entities, watcher.targets, table, index,
                                loss);
}

Rows Listeners::row_of(std::uint32_t index) const {
    const Record record = store_.entities[index];
    return {store_, tables_[record.table()], record.row(), 1};
}

std::string Listeners::called_since(std::uint64_t calls) const {
    std::string labels;
    for (const auto& listener : all_) {
        if (listener->last_call > calls) {
            labels += (labels.empty() ? "" : "; ") + listener->label;
        }
    }
    return labels;
}

} // namespace troupe::detail
