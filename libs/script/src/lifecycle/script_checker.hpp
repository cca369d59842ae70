#pragma once

#include "hosting/script_system.hpp"

namespace troupe::detail {

/// Learns what can be known of a script without playing it.
class ScriptChecker {
public:
    explicit ScriptChecker(ScriptSystem& system) : system_(system) {}

    [[nodiscard]] std::vector<ScriptError> check(const std::string& module,
                                                 const Value& properties);

    /// Gives the instance's `entity` properties the ids that they mean in its prefab placement.
    /// That has to be done before its file runs, since they may override locals.
    void resolve_references(Instance& instance);

    /// Warns, once for each version of its file, of functions that the loaded instance may have
    /// meant for hooks.
    void warn_of_stray_hooks(const Instance& instance);

    /// Null if the file declares none, or fails before it does. Valid until the next call.
    const Value& declared_schema(const Source& source);

private:
    struct Declared {
        std::uint64_t version = 0;
        Value schema;
    };

    ScriptSystem& system_;
    std::map<std::string, Declared> declared_; ///< By path: what was last asked about.

    /// By path: the version last searched for stray hooks.
    std::map<std::string, std::uint64_t> versions_searched_;
};

} // namespace troupe::detail
