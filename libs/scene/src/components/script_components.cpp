#include "components/builtin_components.hpp"

#include <troupe/scene/script_components.hpp>

namespace troupe {

void describe(Reflect<LuaScript>& type) {
    type.name("LuaScript")
        .help("Runs a Lua file for its entity.")
        .field("module", &LuaScript::module, {.hint = FieldHint::script, .help = "The file."})
        .field("properties", &LuaScript::properties,
               {.help = "Values that the script finds on self."});
}

void describe(Reflect<ScriptAttachment>& type) {
    type.field("module", &ScriptAttachment::module,
               {.hint = FieldHint::script, .help = "The file. Its extension picks the language."})
        .field("properties", &ScriptAttachment::properties,
               {.help = "Values that the script finds on self."})
        .field("enabled", &ScriptAttachment::enabled, {.help = "Whether it runs."});
}

void describe(Reflect<Script>& type) {
    type.name("Script")
        .help("Runs one script, or an array of them, in any language.")
        .scalar(&Script::attachments);
}

std::vector<std::string> script_modules(const World& world, Entity entity) {
    std::vector<std::string> modules;
    if (const auto* lua = world.try_get<LuaScript>(entity)) {
        modules.push_back(lua->module);
    }
    if (const auto* script = world.try_get<Script>(entity)) {
        for (const ScriptAttachment& attachment : script->attachments) {
            modules.push_back(attachment.module);
        }
    }
    return modules;
}

void detail::declare_script_components(World& world) {
    world.declare<LuaScript>();
    world.declare<Script>();
}

} // namespace troupe
