#pragma once

#include "hosting/script_system.hpp"

namespace troupe::detail {

/// A script's functions for turning a component's values into data and back, and for copying them.
/// Any may be empty.
struct Converters {
    ScriptSystem* system = nullptr;
    ScriptReference save;
    ScriptReference load;
    ScriptReference copy;

    /// Calls one of them on plain data, for plain data.
    [[nodiscard]] Value apply(const ScriptReference& function, const Value& data) const;
};

/// What a column holds when its values are a script's own, such as Lua tables. The object is made
/// when a script first reads it, so defaults and loaded data cost no call to a host.
class ScriptObject {
public:
    ScriptObject() = default;
    ScriptObject(ScriptReference object, const Converters& converters)
        : object_(std::move(object)), converters_(&converters) {}

    /// Has the host copy the object, so that a clone shares nothing with its original.
    ScriptObject(const ScriptObject& other);
    ScriptObject(ScriptObject&&) noexcept = default;
    ScriptObject& operator=(ScriptObject&&) noexcept = default;

    /// Makes every copy refer to this same object.
    void share() { converters_ = nullptr; }

    [[nodiscard]] bool made() const { return static_cast<bool>(object_); }

    /// The object, or failing that the loaded data, or nil.
    [[nodiscard]] TroupeValue read(Scratch& scratch) const;

    [[nodiscard]] Value save(const Converters& converters) const;

    /// Members that `data` leaves out keep their values.
    void load(const Converters& converters, const Value& data);

private:
    ScriptReference object_;
    const Converters* converters_ = nullptr;
    std::shared_ptr<const Value> loaded_;
};

} // namespace troupe::detail
