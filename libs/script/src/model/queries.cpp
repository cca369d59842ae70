// The operations on queries, deferred scopes, observers and systems.

#include "model/entity_model.hpp"
#include "model/items.hpp"

#include <algorithm>

namespace troupe::detail {

namespace {

struct Deferral : ScriptScope {
    explicit Deferral(World& world) : scope(world) {}

    DeferScope scope;
};

std::vector<EntityHandle> handles_of_rows(Rows rows) {
    std::vector<EntityHandle> handles(rows.size());
    for (std::size_t row = 0; row < rows.size(); ++row) {
        handles[row] = {rows.entity(row)};
    }
    return handles;
}

template <class Choice, std::size_t Count>
Choice choose(std::string_view what, std::string_view given,
              const std::array<std::string_view, Count>& names) {
    std::string known;
    for (std::size_t index = 0; index < Count; ++index) {
        if (names[index] == given) {
            return static_cast<Choice>(index);
        }
        known += (index == 0 ? "" : ", ") + std::string(names[index]);
    }
    throw Error(std::string(what) + " is one of " + known + "; not " +
                describe_value(text_value(given)));
}

/// Ties the subscriptions that `subscribe` adds to the running script, which may fail meanwhile.
template <class Subscribe>
ScriptSubscription lease_subscriptions(ScriptSystem& system, Subscribe subscribe) {
    const auto held = std::make_shared<std::vector<Subscription>>();
    const ScriptSubscription lease = system.lease([held](std::int64_t) { held->clear(); });
    subscribe(*held);
    return lease;
}

} // namespace

DynamicQuery EntityModel::make_query(const ServiceCall& call, RestArguments terms) const {
    enum class Role : std::uint8_t { with, without, any, changed, disabled_too };
    constexpr std::array<std::string_view, 5> roles{"with", "without", "any", "changed",
                                                    "disabled_too"};

    const std::vector<GivenItem> items = read_items(call, catalog_, terms);
    Filter filter;
    std::vector<const Type*> alternatives;

    for (const auto& [component, target, value] : items) {
        const auto role =
            choose<Role>("a term's role", value.kind == troupe_string ? text_of(value) : "", roles);
        if (target && role != Role::with) {
            throw Error("only a term that must be present can name a target of " +
                        component.name());
        }

        if (role == Role::with) {
            filter.with(*component.type);
        } else if (role == Role::without) {
            filter.without(*component.type);
        } else if (role == Role::any) {
            alternatives.push_back(component.type);
        } else if (role == Role::changed) {
            filter.changed(*component.type);
        } else {
            filter.include_disabled();
        }
    }

    DynamicQuery query = call.world().query(filter.any_of(alternatives));
    for (const GivenItem& item : items) {
        if (item.target) {
            query = query.related_to(*item.component.type, item.target);
        }
    }
    return query;
}

void EntityModel::add_query_operations() {
    table_.add(
        "count(terms)",
        "How many entities match. Terms are items whose values are their roles: with, "
        "without, any, changed or disabled_too.",
        [this](ServiceCall& call, RestArguments terms) { return make_query(call, terms).count(); });

    table_.add(
        "begin_loop(terms)", "Opens a deferred scope, for `next_rows`, and numbers it.",
        [this](ServiceCall& call, RestArguments terms) {
            return system_.open_scope(std::make_unique<QueryLoop>(
                lender_, call.world(), std::make_shared<DynamicQuery>(make_query(call, terms))));
        });

    table_.add("remember(terms)", "Keeps a query, so that it knows which changes it has seen.",
               [this](ServiceCall& call, RestArguments terms) {
                   auto query = std::make_shared<DynamicQuery>(make_query(call, terms));
                   const ScriptSubscription lease =
                       system_.lease([this](std::int64_t number) { remembering_.erase(number); });
                   remembering_.emplace(lease.number, std::move(query));
                   return lease;
               });

    table_.add("begin_remembered_loop(query)", "As `begin_loop`. Nil if it is no longer kept.",
               [this](World& world, ScriptSubscription query) -> std::optional<std::int64_t> {
                   const auto found = remembering_.find(query.number);
                   if (found == remembering_.end()) {
                       return std::nullopt;
                   }
                   return system_.open_scope(
                       std::make_unique<QueryLoop>(lender_, world, found->second));
               });

    table_.add("next_rows(loop)",
               "Matching entities of one table. Nil ends the loop and its scope.",
               [this](World&, std::int64_t number) -> std::optional<std::vector<EntityHandle>> {
                   if (QueryLoop& loop = QueryLoop::find(system_, number); loop.next()) {
                       return handles_of_rows(loop.rows());
                   }

                   system_.close_scope(number);
                   return std::nullopt;
               });

    table_.add("next_batch(loop)", "As `next_rows`, but only counts them.",
               [this](World&, std::int64_t number) -> std::optional<std::size_t> {
                   if (QueryLoop& loop = QueryLoop::find(system_, number); loop.next()) {
                       return loop.rows().size();
                   }

                   system_.close_scope(number);
                   return std::nullopt;
               });

    table_.add("batch_entities(loop)", "The entities of the current batch.",
               [this](World&, std::int64_t number) {
                   return handles_of_rows(QueryLoop::find(system_, number).rows());
               });

    table_.add("defer()", "Opens a deferred scope, and numbers it.", [this](World& world) {
        return system_.open_scope(std::make_unique<Deferral>(world));
    });

    table_.add("close(scope)", "Ends a loop or a deferred scope, unless it has ended.",
               [this](World&, std::int64_t number) { system_.close_scope(number); });

    table_.add("commit()", "Ends the running callback's last `defer`.", [this](World&) {
        const auto scopes = system_.own_scopes();
        const auto last = std::find_if(scopes.rbegin(), scopes.rend(), [](const auto& scope) {
            return dynamic_cast<Deferral*>(scope.get()) != nullptr;
        });
        if (last == scopes.rend()) {
            throw Error("there is nothing to commit: this callback has no deferred scope open");
        }
        system_.close_scope((*last)->number);
    });
}

void EntityModel::add_callback_operations() {
    table_.add("watch(entered, left, terms)",
               "Calls back with a list of entities that begin to match, or are about to cease to.",
               [this](ServiceCall& call, std::optional<ScriptFunction> entered,
                      std::optional<ScriptFunction> left, RestArguments terms) {
                   const DynamicQuery query = make_query(call, terms);
                   const auto teller = [this](ScriptFunction function) {
                       return [this, callback = system_.callback(function)](Rows rows) {
                           std::vector<TroupeValue> handles(rows.size());
                           for (std::size_t row = 0; row < rows.size(); ++row) {
                               handles[row] = handle_result(rows.entity(row));
                           }
                           system_.invoke(callback, std::array{list_value(handles)});
                       };
                   };

                   // Entries are told at once, and may lead to exits.
                   return lease_subscriptions(system_, [&](std::vector<Subscription>& held) {
                       if (left) {
                           held.push_back(query.on_leave(teller(*left)));
                       }
                       if (entered) {
                           held.push_back(query.on_enter(teller(*entered)));
                       }
                   });
               });

    table_.add(
        "observe(event, component, observer)",
        "Calls back with an entity, and a link's target, at each add, set or remove.",
        [this](World& world, std::string_view name, std::uint32_t number, ScriptFunction observer) {
            constexpr std::array<std::string_view, 3> events{"add", "set", "remove"};
            const auto event = choose<ComponentEvent>("the event", name, events);
            const Type& type = *catalog_[number].type;

            auto tell = [this, callback = system_.callback(observer)](Entity entity, Entity target,
                                                                      const void*) {
                system_.invoke(callback, std::array{handle_result(entity), handle_result(target)});
            };
            return lease_subscriptions(system_, [&](std::vector<Subscription>& held) {
                held.push_back(
                    world.observe(event, type, std::move(tell), system_.running()->path));
            });
        });

    table_.add(
        "add_system(name, phase, order, run)", "Calls back with `dt` in that phase of each frame.",
        [this](World& world, std::string name, std::string_view phase_name, int order,
               ScriptFunction run) {
            constexpr std::array<std::string_view, 5> phases{"PreUpdate", "FixedUpdate", "Update",
                                                             "PostUpdate", "Render"};
            const auto phase = choose<Phase>("the phase", phase_name, phases);

            auto system = [this, phase, callback = system_.callback(run)](World& stepping, float) {
                const Clock& clock = stepping.clock();
                const double dt = phase == Phase::fixed_update ? clock.fixed_step() : clock.delta();
                lifecycle_.settle();
                system_.invoke(callback, std::array{number_value(dt)});
                lifecycle_.react();
            };

            const auto id = std::make_shared<SystemId>();
            const ScriptSubscription lease =
                system_.lease([&world, id](std::int64_t) { world.remove_system(*id); });
            *id = world.add_system({.name = std::move(name), .phase = phase, .order = order},
                                   std::move(system));
            return lease;
        });
}

} // namespace troupe::detail
