// The components that attach scripts. They are only data here: `troupe::script` runs them.
#pragma once

#include <troupe/ecs.hpp>

#include <string>
#include <vector>

namespace troupe {

struct LuaScript {
    static constexpr Tracking tracking = Tracking::entity;

    std::string module; ///< A `script://` URI.
    Value properties;   ///< An object, or null for none.
};

struct ScriptAttachment {
    std::string module; ///< A `script://` URI, whose extension picks the language.
    Value properties;   ///< An object, or null for none.
    bool enabled = true;
};

/// Any number of scripts in any language. A file gives one attachment or an array of them.
struct Script {
    static constexpr Tracking tracking = Tracking::entity;

    std::vector<ScriptAttachment> attachments;
};

void describe(Reflect<LuaScript>& type);
void describe(Reflect<ScriptAttachment>& type);
void describe(Reflect<Script>& type);

/// The `module` of each script on the entity, disabled ones included: `LuaScript` first.
std::vector<std::string> script_modules(const World& world, Entity entity);

} // namespace troupe
