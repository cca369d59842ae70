// Nothing here polls. Observers note which entities' scripts may be affected, and those entities
// are reviewed between callbacks, so a pass over the scripts never asks the world a question.
//
// Stopping is prompt and starting is batched. A script whose owner was disabled or destroyed hears
// of it as soon as the callback that did it has finished. New and re-enabled scripts wait for the
// next `settle`, so that those which arrive together are all created before any of them starts.

#include "lifecycle/lifecycle.hpp"

#include <troupe/scene/identity.hpp>
#include <troupe/scene/loading.hpp>

#include <algorithm>

namespace troupe::detail {

namespace {

// A script may start by spawning another. After this many rounds, the rest wait for the next
// settle.
constexpr int max_waves = 16;

} // namespace

Lifecycle::Lifecycle(ScriptSystem& system, ScriptChecker& checker)
    : system_(system), checker_(checker) {
    follow<LuaScript>();
    follow<Script>();
    on_entities_loaded(system.world(), [this](World&, std::span<const Entity> entities) {
        move_to_back(entities);
    });
}

template <class Component>
void Lifecycle::follow() {
    World& world = system_.world();
    const auto touch_one = [this](Entity entity) { touch(entity); };
    const auto touch_rows = [this](Rows rows) { touch(rows); };

    edited_.push_back(world.query(Filter().changed(type_of<Component>()).include_disabled()));
    edited_.back().each_rows(touch_rows);
    subscriptions_.push_back(world.on_set<Component>(touch_one, "scripts"));
    subscriptions_.push_back(world.on_remove<Component>(touch_one, "scripts"));

    // An entity enters and leaves this as it, or an ancestor, is enabled and disabled.
    const DynamicQuery enabled = world.query(Filter().with(type_of<Component>()));
    subscriptions_.push_back(enabled.on_enter(touch_rows));
    subscriptions_.push_back(enabled.on_leave(touch_rows));
}

void Lifecycle::touch(Entity entity) {
    // Nothing is reviewed until play starts, and in a game with its scripts off, that is never.
    const World& world = system_.world();
    if (!playing_ && touched_.size() > 2 * (world.max_entities() - world.room())) {
        forget_the_dead();
    }

    if (touched_at_.try_emplace(entity, touched_.size()).second) {
        touched_.push_back(entity);
    }
}

void Lifecycle::touch(Rows rows) {
    for (std::size_t row = 0; row < rows.size(); ++row) {
        touch(rows.entity(row));
    }
}

void Lifecycle::forget_the_dead() {
    for (const Entity entity : std::exchange(touched_, {})) {
        touched_at_.erase(entity);
        if (system_.world().expected(entity)) {
            touched_at_.emplace(entity, touched_.size());
            touched_.push_back(entity);
        }
    }
}

/// Scenes spawn parents first, but scripts start in document order.
void Lifecycle::move_to_back(std::span<const Entity> entities) {
    for (const Entity entity : entities) {
        if (const auto found = touched_at_.find(entity); found != touched_at_.end()) {
            touched_[std::exchange(found->second, touched_.size())] = Entity();
            touched_.push_back(entity);
        } else if (!system_.world().alive(entity)) {
            touch(entity);
        }
    }
}

void Lifecycle::start() {
    if (std::exchange(playing_, true)) {
        return;
    }

    for (const std::string& module :
         system_.sources().project().settings().scripting.global_scripts) {
        waking_.push_back(add_slot(Entity(), {.module = module}));
    }
    for (const std::string& module : system_.options().extra_scripts) {
        waking_.push_back(add_slot(Entity(), {.module = module}));
    }
    settle();
}

void Lifecycle::stop() {
    if (system_.in_callback()) {
        throw Error("scripts cannot be stopped from inside a script's callback");
    }

    react();
    playing_ = false;
    for (const SlotPointer& slot : std::exchange(slots_, {})) {
        end(*slot->instance);
        touch(slot->instance->owner);
    }

    system_.unload_modules();
    slots_by_owner_.clear();
    waking_.clear();
    passes_stale_ = true;
}

void Lifecycle::settle() {
    if (!playing_ || system_.in_callback()) {
        return;
    }

    for (const DynamicQuery& edited : edited_) {
        edited.each_rows([this](Rows rows) { touch(rows); });
    }

    react();
    for (int wave = 0; wave < max_waves && !waking_.empty(); ++wave) {
        wake(std::exchange(waking_, {}));
    }
}

void Lifecycle::review_touched() {
    if (!playing_ || reviewing_ || system_.in_callback()) {
        return;
    }

    // The hooks that a review calls may touch more.
    reviewing_ = true;
    for (std::size_t next = 0; next < touched_.size();) {
        const Entity entity = touched_[next++];
        touched_at_.erase(entity);
        if (entity) {
            review(entity);
        }
    }
    touched_.clear();
    reviewing_ = false;
}

void Lifecycle::review(Entity entity) {
    const World& world = system_.world();
    std::vector<SlotPointer> leaving;
    if (auto known = slots_by_owner_.extract(entity)) {
        leaving = std::move(known.mapped());
    }

    // An attachment with the same module and properties as before goes on running.
    std::vector<SlotPointer> staying;
    const auto claim = [&](const ScriptAttachment& attachment, bool from_lua_script) {
        const auto same = std::ranges::find_if(leaving, [&](const SlotPointer& slot) {
            return slot->from_lua_script == from_lua_script &&
                   slot->attachment.module == attachment.module &&
                   slot->attachment.properties == attachment.properties;
        });

        Slot& slot =
            *staying.emplace_back(same != leaving.end() ? *same : add_slot(entity, attachment));
        slot.attachment.enabled = attachment.enabled;
        slot.from_lua_script = from_lua_script;
        std::erase(leaving, staying.back());
    };

    const auto* single = world.try_get<LuaScript>(entity);
    if (single != nullptr && !single->module.empty()) {
        claim({single->module, single->properties}, true);
    }
    if (const auto* several = world.try_get<Script>(entity)) {
        for (const ScriptAttachment& attachment : several->attachments) {
            claim(attachment, false);
        }
    }

    const bool enabled = world.enabled(entity);
    for (const SlotPointer& slot : leaving) {
        end(*slot->instance);
    }
    for (const SlotPointer& slot : staying) {
        set_wanted(slot, enabled && slot->attachment.enabled);
    }
    if (!staying.empty()) {
        slots_by_owner_.emplace(entity, std::move(staying));
    }
}

Lifecycle::InstancePointer Lifecycle::fresh_instance(Entity owner, std::string entity_id,
                                                     const Slot& slot) {
    auto instance =
        std::make_shared<Instance>(owner, slot.attachment.module, slot.attachment.properties);
    instance->entity_id = std::move(entity_id);
    return instance;
}

Lifecycle::SlotPointer Lifecycle::add_slot(Entity owner, const ScriptAttachment& attachment) {
    const SlotPointer& slot =
        slots_.emplace_back(std::make_shared<Slot>(Slot{nullptr, attachment}));
    slot->instance = fresh_instance(owner, owner ? stable_id(system_.world(), owner) : "", *slot);
    slot->instance->wanted = !owner;
    return slot;
}

void Lifecycle::set_wanted(const SlotPointer& slot, bool wanted) {
    Instance& instance = *slot->instance;
    if (std::exchange(instance.wanted, wanted) == wanted) {
        return;
    }

    if (wanted) {
        waking_.push_back(slot);
    } else if (instance.stage == Stage::enabled) {
        advance(instance, Stage::disabled, troupe_on_disable);
    }
}

void Lifecycle::wake(const std::vector<SlotPointer>& slots) {
    const auto is_due = [](const Instance& instance, Stage stage) {
        return instance.wanted && instance.stage == stage;
    };

    for (const SlotPointer& slot : slots) {
        if (is_due(*slot->instance, Stage::attached)) {
            if (const std::optional<ScriptError> error = load(*slot->instance)) {
                system_.fail(*slot->instance, *error);
            }
            react();
        }
    }

    for (const SlotPointer& slot : slots) {
        if (is_due(*slot->instance, Stage::loaded)) {
            advance(*slot->instance, Stage::created, troupe_on_create);
        }
    }

    for (const SlotPointer& slot : slots) {
        Instance& instance = *slot->instance;
        if (is_due(instance, Stage::created) || is_due(instance, Stage::disabled)) {
            advance(instance, Stage::enabled, troupe_on_enable);
        }
        if (is_due(instance, Stage::enabled) && !std::exchange(instance.started, true)) {
            advance(instance, Stage::enabled, troupe_on_start);
        }
    }
}

std::optional<ScriptError> Lifecycle::load(Instance& instance) {
    checker_.resolve_references(instance);
    std::optional<ScriptError> error = system_.load(instance);
    if (!error) {
        checker_.warn_of_stray_hooks(instance);
    }
    return error;
}

void Lifecycle::advance(Instance& instance, Stage stage, TroupeLifecycleHook hook) {
    instance.stage = stage;
    passes_stale_ = true;
    if (instance.has(hook)) {
        system_.call_hook(instance, hook);
        react();
    }
}

void Lifecycle::end(Instance& instance) {
    instance.wanted = false;
    if (instance.stage == Stage::enabled) {
        advance(instance, Stage::disabled, troupe_on_disable);
    }
    if (instance.stage == Stage::created || instance.stage == Stage::disabled) {
        advance(instance, Stage::disabled, troupe_on_destroy);
    }

    system_.retire(instance, Stage::ended);
    passes_stale_ = true;
}

void Lifecycle::refresh_passes() {
    std::erase_if(slots_,
                  [](const SlotPointer& slot) { return slot->instance->stage == Stage::ended; });

    for (const TroupeLifecycleHook hook : {troupe_on_fixed_update, troupe_on_update}) {
        std::vector<InstancePointer>& pass = passes_[hook - troupe_on_fixed_update];
        pass.clear();
        for (const SlotPointer& slot : slots_) {
            if (slot->instance->stage == Stage::enabled && slot->instance->has(hook)) {
                pass.push_back(slot->instance);
            }
        }
    }
    passes_stale_ = false;
}

void Lifecycle::run_pass(TroupeLifecycleHook hook, double seconds) {
    settle();
    if (passes_stale_) {
        refresh_passes();
    }

    const TroupeValue dt = number_value(seconds);
    for (const InstancePointer& instance : passes_[hook - troupe_on_fixed_update]) {
        if (instance->stage == Stage::enabled) {
            system_.call_hook(*instance, hook, &dt);
            react();
        }
    }
}

void Lifecycle::send(Entity owner, std::uint32_t hook, const TroupeValue* argument) {
    react();
    const auto found = slots_by_owner_.find(owner);
    if (found == slots_by_owner_.end()) {
        return;
    }

    // A copy, since a hook may change the entity's scripts.
    for (const SlotPointer& slot : std::vector(found->second)) {
        const InstancePointer instance = slot->instance;
        if (instance->stage == Stage::enabled && instance->has(hook) &&
            system_.listening(*instance)) {
            system_.call_hook(*instance, hook, argument);
            react();
        }
    }
}

} // namespace troupe::detail
