// Each changed file is one transaction. Its new version is loaded beside the old for every instance
// that depends on it, and only when all have loaded are the old ones ended and the new ones
// started.

#include "lifecycle/lifecycle.hpp"

namespace troupe::detail {

std::size_t Lifecycle::reload() {
    if (!playing_ || system_.in_callback()) {
        return 0;
    }

    std::size_t restarted = 0;
    for (const std::shared_ptr<const Source>& changed : system_.sources().find_changes()) {
        react();
        restarted += reload_file(changed);
    }

    settle();
    return restarted;
}

bool Lifecycle::depends_on(const Instance& instance, const std::string& path) const {
    const Sources& sources = system_.sources();
    return instance.path == path || (sources.is_module(path) && (instance.requires_modules ||
                                                                 sources.is_module(instance.path)));
}

std::size_t Lifecycle::reload_file(const std::shared_ptr<const Source>& changed) {
    Sources& sources = system_.sources();

    // A header, say, is compiled as part of the scripts that include it.
    std::optional<ScriptError> refusal =
        is_script_file(changed->name) ? system_.compile(*changed) : std::nullopt;
    Sources::Versions previous = sources.exchange(sources.with(changed));

    std::vector<std::pair<SlotPointer, InstancePointer>> replacements;
    for (const SlotPointer& slot : slots_) {
        const Instance& old = *slot->instance;
        if (refusal || old.stage == Stage::ended || !depends_on(old, changed->name)) {
            continue;
        }

        const InstancePointer fresh = fresh_instance(old.owner, old.entity_id, *slot);
        fresh->wanted = old.wanted;
        std::optional<ScriptError> error = load(*fresh);
        if (!error) {
            replacements.emplace_back(slot, fresh);
            continue;
        }

        // One that had failed already has nothing to lose, and must not hold the others back.
        system_.retire(*fresh, Stage::ended);
        error->warning = true;
        if (old.stage == Stage::failed) {
            system_.report(*error);
        } else {
            refusal = error;
        }
    }

    if (refusal) {
        for (const auto& [slot, fresh] : replacements) {
            system_.retire(*fresh, Stage::ended);
        }
        system_.forget(sources.exchange(std::move(previous)));

        refusal->old_version_kept = true;
        refusal->warning = true;
        system_.report(*refusal);
        return 0;
    }

    // Reviews wait, so that none finds a slot between its two instances.
    reviewing_ = true;
    for (const auto& [slot, fresh] : replacements) {
        end(*slot->instance);
        slot->instance = fresh;
        waking_.push_back(slot);
    }
    reviewing_ = false;

    system_.forget(previous);
    return replacements.size();
}

} // namespace troupe::detail
