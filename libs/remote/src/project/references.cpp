#include "project/references.hpp"

#include "rpc/methods.hpp"

#include <troupe/scene/component_data.hpp>
#include <troupe/scene/identity.hpp>
#include <troupe/scene/loading.hpp>
#include <troupe/scene/script_components.hpp>

namespace troupe::remote {

namespace {

/// Each function changes a value in place, and returns whether it did.
class Redirector {
public:
    Redirector(const World& world, Entity owner, const Renaming& renaming,
               const SchemaFinder& schema_of)
        : world_(world), owner_(owner), renaming_(renaming), schema_of_(schema_of) {}

    bool redirect(const Type& type, Value& value) const {
        const Description& description = type.description();
        if (description.serializer || value.is_null()) {
            return false;
        }

        bool changed = false;
        switch (description.kind) {
        case TypeKind::entity:
            if (const std::optional<std::string> copy = copy_named_by(value)) {
                value = *copy;
                changed = true;
            }
            break;
        case TypeKind::optional:
            return redirect(*description.element, value);
        case TypeKind::array:
        case TypeKind::list:
            for (Value& element : value.as_array()) {
                changed |= redirect(*description.element, element);
            }
            break;
        case TypeKind::map:
            for (Value::Member& entry : value.as_object()) {
                changed |= redirect(*description.element, entry.value);
            }
            break;
        case TypeKind::structure:
            for (const Field& field : description.fields) {
                Value* inner = value.find(field.name);
                changed |= inner != nullptr && redirect(field.authored_type(), *inner);
            }
            break;
        default:
            break;
        }
        return changed;
    }

    bool redirect_properties(Value& attachment) const {
        Value* properties = attachment.find("properties");
        if (properties == nullptr || properties->kind() != Value::Kind::object) {
            return false;
        }

        bool changed = false;
        for (auto& [name, value] : properties->as_object()) {
            const std::optional<std::string> copy = copy_named_by(value);
            if (copy && is_entity_property(member(attachment, "module").as_string(), name)) {
                value = *copy;
                changed = true;
            }
        }
        return changed;
    }

private:
    std::optional<std::string> copy_named_by(const Value& id) const {
        const std::optional<Entity> target = id.kind() == Value::Kind::string
                                                 ? find_reference(world_, owner_, id.as_string())
                                                 : std::nullopt;
        return target ? renaming_.copy_of(stable_id(world_, *target)) : std::nullopt;
    }

    bool is_entity_property(const std::string& module, std::string_view name) const {
        return member(member(schema_of_(module), name), "type") == Value("entity");
    }

    const World& world_;
    Entity owner_;
    const Renaming& renaming_;
    const SchemaFinder& schema_of_;
};

/// A file need not say that a script is enabled, or has no properties.
Value without_defaults(Value attachments) {
    for (Value& attachment : attachments.as_array()) {
        std::erase_if(attachment.as_object(), [](const Value::Member& field) {
            return field.value.is_null() || (field.key == "enabled" && field.value == Value(true));
        });
    }
    return attachments;
}

} // namespace

std::optional<std::string> Renaming::copy_of(std::string_view id) const {
    if (const auto own = entities.find(id); own != entities.end()) {
        return own->second;
    }

    for (std::size_t slash = 0; (slash = id.find('/', slash + 1)) != std::string_view::npos;) {
        if (const auto outer = placements.find(id.substr(0, slash)); outer != placements.end()) {
            return outer->second + std::string(id.substr(slash));
        }
    }
    return std::nullopt;
}

void refer_to_copies(SceneFile& file, const World& world, Entity entity, const Renaming& renaming,
                     const SchemaFinder& schema_of) {
    const Redirector redirector(world, entity, renaming, schema_of);
    Value components = components_of(world, entity);
    Value changes;

    for (const Type* type : world.types_of(entity)) {
        Value* value = components.find(type->name());
        if (value == nullptr) {
            continue;
        }

        if (type == &type_of<Script>()) {
            bool changed = false;
            for (Value& attachment : value->as_array()) {
                changed |= redirector.redirect_properties(attachment);
            }
            if (changed) {
                changes[type->name()] = without_defaults(*value);
            }
        } else if (type == &type_of<LuaScript>()) {
            if (redirector.redirect_properties(*value)) {
                changes[type->name()]["properties"] = member(*value, "properties");
            }
        } else {
            for (const Field& field : type->description().fields) {
                Value* inner = value->find(field.name);
                if (inner != nullptr && redirector.redirect(field.authored_type(), *inner)) {
                    changes[type->name()][field.name] = *inner;
                }
            }
        }
    }

    if (!changes.is_null()) {
        file.merge(stable_id(world, entity), Value::Object{{"components", std::move(changes)}});
    }
}

} // namespace troupe::remote
