#pragma once

#include "hosting/script_system.hpp"
#include "lifecycle/script_checker.hpp"

#include <troupe/scene/script_components.hpp>

namespace troupe::detail {

/// Keeps one instance for each attached script, and calls their hooks in order.
class Lifecycle {
public:
    Lifecycle(ScriptSystem& system, ScriptChecker& checker);
    Lifecycle(const Lifecycle&) = delete;
    Lifecycle& operator=(const Lifecycle&) = delete;

    void start();
    void stop();

    /// Starts and enables the scripts that are waiting to be, as well as doing what `react` does.
    void settle();

    /// Disables and ends the scripts that the last callback disabled or destroyed.
    void react() {
        if (!touched_.empty()) [[unlikely]] {
            review_touched();
        }
    }

    /// Calls `on_update` or `on_fixed_update` of every enabled script.
    void run_pass(TroupeLifecycleHook hook, double seconds);

    /// Calls a hook of each enabled script of one entity.
    void send(Entity owner, std::uint32_t hook, const TroupeValue* argument);

    std::size_t reload();

private:
    using InstancePointer = std::shared_ptr<Instance>;

    /// One place in the order of hooks. A reload changes its instance.
    struct Slot {
        InstancePointer instance;
        ScriptAttachment attachment;
        bool from_lua_script = false;
    };

    using SlotPointer = std::shared_ptr<Slot>;

    template <class Component>
    void follow();
    void touch(Entity entity);
    void touch(Rows rows);
    void forget_the_dead();
    void move_to_back(std::span<const Entity> entities);

    void review_touched();
    void review(Entity entity);
    SlotPointer add_slot(Entity owner, const ScriptAttachment& attachment);
    static InstancePointer fresh_instance(Entity owner, std::string entity_id, const Slot& slot);
    void set_wanted(const SlotPointer& slot, bool wanted);

    void wake(const std::vector<SlotPointer>& slots);
    std::optional<ScriptError> load(Instance& instance);
    void advance(Instance& instance, Stage stage, TroupeLifecycleHook hook);
    void end(Instance& instance);
    void refresh_passes();

    std::size_t reload_file(const std::shared_ptr<const Source>& changed);
    [[nodiscard]] bool depends_on(const Instance& instance, const std::string& path) const;

    ScriptSystem& system_;
    ScriptChecker& checker_;
    bool playing_ = false;
    bool reviewing_ = false;

    std::vector<SlotPointer> slots_;
    std::unordered_map<Entity, std::vector<SlotPointer>> slots_by_owner_;
    std::vector<SlotPointer> waking_;

    /// Entities whose scripts may no longer match their components, and where each is in that list.
    std::vector<Entity> touched_;
    std::unordered_map<Entity, std::size_t> touched_at_;

    /// Those with `on_fixed_update`, and those with `on_update`.
    std::array<std::vector<InstancePointer>, 2> passes_;
    bool passes_stale_ = false;

    /// Find the components written in place, which no observer sees.
    std::vector<DynamicQuery> edited_;
    std::vector<Subscription> subscriptions_;
};

} // namespace troupe::detail
