// What has changed in a world since a file was loaded into it.
//
// The file is planned again, which gives every component as a load would make it, with defaults and
// overrides applied. Only where the live value differs from that does the text need to change.
#include "writing/world_differences.hpp"

#include "loading/live_world.hpp"
#include "loading/values.hpp"

#include <troupe/scene/lifetime.hpp>
#include <troupe/scene/tags.hpp>
#include <troupe/space.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace troupe::detail {
namespace {

/// Angles that have been through a quaternion come back this close to what was written.
constexpr double view_tolerance = 2e-6;

class DifferenceWriter {
public:
    DifferenceWriter(World& world, const Document& document)
        : world_(world), planned_(document), outline_(*document) {
        Diagnostics diagnostics;
        LoadContext context{world, world.resource<SceneState>(), diagnostics};
        const auto find = [&](std::string_view id) {
            return std::optional(find_in_world(world, id).value_or(OutsideEntity{}));
        };

        expand_document(context, document->root(), plan_);
        resolve_ids(context, {find}, plan_);
        arrange_hierarchy(context, plan_);
        diagnostics.throw_if_errors();

        for (const PlanIndex index : plan_.spawn_order) {
            plan_.records[index].handle =
                find_by_id(world, plan_.records[index].id).value_or(Entity());
        }
    }

    Document write() {
        std::vector<std::string> gone;
        std::vector<const PlanRecord*> moved;
        for (const PlanIndex index : plan_.spawn_order) {
            const PlanRecord& record = plan_.records[index];
            if (!record.handle) {
                gone.emplace_back(record.id);
                continue;
            }

            if (has_moved(record)) {
                moved.push_back(&record);
            }
            compare_keys(record);
            compare_components(record);
        }

        // From the top down, so that no entity is moved into its own text.
        std::ranges::stable_sort(
            moved, {}, [&](const PlanRecord* record) { return depth_of(record->handle); });

        Document document = change_fields(planned_, std::move(changes_));
        for (const PlanRecord* record : moved) {
            document = write_parent(std::move(document), *record);
        }
        return remove_entities(std::move(document), gone);
    }

    /// Throws if an entity's parent is not the one that the document gives it.
    void require_same_parents() const {
        for (const PlanIndex index : plan_.spawn_order) {
            if (const PlanRecord& record = plan_.records[index];
                record.handle && has_moved(record)) {
                refuse_parent(record, "in its prefab, that id means another entity");
            }
        }
    }

private:
    [[noreturn]] static void refuse_parent(const PlanRecord& record, std::string_view reason) {
        throw Error(
            fmt::format("cannot write the new parent of {}: {}", json_quoted(record.id), reason));
    }

    bool has_moved(const PlanRecord& record) const {
        const Entity parent = world_.parent(record.handle);
        if (record.parent == no_record) {
            return bool(parent);
        }
        return !parent || parent != plan_.records[record.parent].handle;
    }

    std::size_t depth_of(Entity entity) const {
        std::size_t depth = 0;
        for (; entity; entity = world_.parent(entity)) {
            ++depth;
        }
        return depth;
    }

    const void* planned(const PlanRecord& record, const Type& type) {
        for (const Item& item : plan_.items_of(record)) {
            if (item.type->name() == type.name()) {
                return item.value;
            }
        }
        return nullptr;
    }

    /// `spell` gives the key's value for a component, or for its absence.
    template <typename T, typename Spell>
    void compare_key(const PlanRecord& record, std::string key, Spell spell) {
        const Value live = spell(world_.try_get<T>(record.handle));
        if (live != spell(static_cast<const T*>(planned(record, type_of<T>())))) {
            changes_.push_back({std::string(record.id), {std::move(key)}, live});
        }
    }

    void compare_keys(const PlanRecord& record) {
        compare_key<Name>(record, "name",
                          [](auto* name) { return name ? Value(name->text) : Value(); });
        compare_key<Layer>(record, "layer",
                           [](auto* layer) { return layer ? Value(layer->name) : Value(); });
        compare_key<Disabled>(record, "enabled", [](auto* off) { return Value(off == nullptr); });
        compare_key<Persistent>(record, "persistent",
                                [](auto* on) { return Value(on != nullptr); });
        compare_key<AuthoredTags>(record, "tags", [](auto* tags) {
            return to_value(tags ? tags->names : std::vector<std::string>());
        });
    }

    void compare_components(const PlanRecord& record) {
        const auto is_saved = [](const Type& type) {
            return is_authorable(type) && !type.description().transient;
        };
        const auto change_for = [&](const Type& type) {
            return FieldChange{std::string(record.id), {"components", std::string(type.name())}};
        };

        for (const Item& item : plan_.items_of(record)) {
            if (is_saved(*item.type) && !world_.has(record.handle, *item.type)) {
                changes_.push_back(change_for(*item.type));
            }
        }

        for (const Type* type : world_.types_of(record.handle)) {
            if (!is_saved(*type)) {
                continue;
            }

            const void* live = world_.try_get(record.handle, *type);
            if (const void* before = planned(record, *type)) {
                compare(*type, before, live, change_for(*type));
                continue;
            }

            // A new component starts empty, and then gains the fields that are not defaults.
            const bool has_fields = is_plain_structure(*type);
            if (!is_implied(record, *type)) {
                changes_.push_back(change_for(*type));
                changes_.back().value = has_fields ? Value::Object{} : authored(*type, live);
                if (!has_fields) {
                    continue;
                }
            }
            compare(*type, Boxed(*type).get(), live, change_for(*type));
        }
    }

    /// Whether a load would add it unasked.
    bool is_implied(const PlanRecord& record, const Type& type) {
        if (domain_of_type(type) != TransformDomain::none && record.parent != no_record &&
            !has_moved(record)) {
            return domain_of_type(type) == record.domain;
        }

        return std::ranges::any_of(plan_.items_of(record), [&](const Item& item) {
            const std::vector<const Type*> required = all_required_by(world_, *item.type);
            return world_.has(record.handle, *item.type) &&
                   std::ranges::find(required, type.name(), &Type::name) != required.end();
        });
    }

    static bool is_plain_structure(const Type& type) {
        const Description& description = type.description();
        return !description.serializer &&
               (description.kind == TypeKind::structure || description.kind == TypeKind::opaque);
    }

    /// With ids for entities, whether it is a live value or a planned one.
    Value authored(const Type& type, const void* object) const {
        Value value = to_value(type, object);
        spell_placeholders(value);
        replace_handles(world_, value);
        return value;
    }

    /// An entity of the file keeps its id here even if it is gone, so that a reference to it counts
    /// as changed. One in a scene that is not loaded does not, so that the reference is kept.
    void spell_placeholders(Value& value) const {
        each_handle(value, [&](Value& handle) {
            if (handle.as_entity().pending()) {
                const PlanRecord& target =
                    plan_.records[plan_.references[handle.as_entity().index()].target];
                handle = target.role == Role::spawned ? Value(target.id) : Value(target.handle);
            }
        });
    }

    void compare(const Type& type, const void* before, const void* live, const FieldChange& at) {
        if (!is_plain_structure(type)) {
            compare_values(authored(type, before), authored(type, live), at);
            return;
        }

        for (const Field& field : type.description().fields) {
            if (to_value(field, before, ValueForm::stored) ==
                to_value(field, live, ValueForm::stored)) {
                continue;
            }

            FieldChange change = at;
            change.path.push_back(field.name);
            if (field.view.type == nullptr) {
                compare(*field.type, field.in(before), field.in(live), change);
            } else {
                change.value = to_value(field, live);
                change.tolerance = view_tolerance;
                changes_.push_back(std::move(change));
            }
        }
    }

    /// Objects are changed member by member, which is also all that an override can do.
    void compare_values(const Value& before, const Value& live, FieldChange change) {
        if (compare_elements(before, live, change)) {
            return;
        }
        if (before.kind() != Value::Kind::object || live.kind() != Value::Kind::object) {
            if (before != live) {
                change.value = live;
                changes_.push_back(std::move(change));
            }
            return;
        }

        const auto compare_member = [&](const std::string& key, const Value& old,
                                        const Value& now) {
            FieldChange inner = change;
            inner.path.push_back(key);
            compare_values(old, now, std::move(inner));
        };
        for (const auto& [key, value] : live.as_object()) {
            const Value* old = before.find(key);
            compare_member(key, old != nullptr ? *old : Value(), value);
        }
        for (const auto& [key, value] : before.as_object()) {
            if (live.find(key) == nullptr) {
                compare_member(key, value, {});
            }
        }
    }

    /// A list of objects that the file itself spells is changed element by element, which keeps
    /// their omitted fields and unknown data. False if this is no such list.
    bool compare_elements(const Value& before, const Value& live, const FieldChange& at) {
        if (before.kind() != Value::Kind::array || live.kind() != Value::Kind::array ||
            before.as_array().size() != live.as_array().size() ||
            !std::ranges::all_of(live.as_array(), [](const Value& element) {
                return element.kind() == Value::Kind::object;
            })) {
            return false;
        }

        const std::size_t size = live.as_array().size();
        const std::vector<std::string_view> path(at.path.begin(), at.path.end());
        const JsonValue written = value_at(outline_.find(at.id).definition, path);
        if (!(written.is_array() ? written.size() == size : written.is_object() && size == 1)) {
            return false;
        }

        for (std::size_t index = 0; index < size; ++index) {
            FieldChange inner = at;
            if (written.is_array()) {
                inner.path.push_back(std::to_string(index));
            }
            compare_values(before.as_array()[index], live.as_array()[index], std::move(inner));
        }
        return true;
    }

    /// By the transform's `parent` where that will do, since it is one line; otherwise by nesting.
    Document write_parent(Document document, const PlanRecord& record) {
        const Entity parent = world_.parent(record.handle);
        const std::string parent_id = parent ? stable_id(world_, parent) : "";
        const TransformDomain domain = domain_of(world_, record.handle);

        const auto* authored_id = world_.try_get<StableId>(parent);
        if (parent && (authored_id == nullptr || authored_id->origin != IdOrigin::scene) &&
            !outline_.try_find(parent_id)) {
            refuse_parent(record, "no scene declares it");
        }

        const SceneOutline::Place place = SceneOutline(*document).find(record.id);
        const bool is_own = place.local_id.empty();
        if (is_own && (place.is_nested || domain == TransformDomain::none)) {
            document = move_definition(document, record.id,
                                       domain == TransformDomain::none ? parent_id : "");
        } else if (!is_own &&
                   (domain == TransformDomain::none || (!parent && is_nested_in_prefab(record)))) {
            refuse_parent(record, "its prefab or placement decides that");
        }

        if (domain == TransformDomain::none) {
            return document;
        }
        return change_fields(std::move(document),
                             {{std::string(record.id),
                               {"components", std::string(to_string(domain)), "parent"},
                               parent ? Value(parent_id) : Value()}});
    }

    bool is_nested_in_prefab(const PlanRecord& record) const {
        const auto index = static_cast<PlanIndex>(&record - plan_.records.data());
        return !std::ranges::binary_search(plan_.parents, index, {}, &Reference::owner);
    }

    World& world_;
    Document planned_;
    SceneOutline outline_;
    ScenePlan plan_;
    std::vector<FieldChange> changes_;
};

} // namespace

Document write_differences(const Document& document, World& world) {
    const Document edited = DifferenceWriter(world, document).write();
    if (edited->source().text() == document->source().text()) {
        return document;
    }

    // A second look proves that the result loads. It also finds what an edit has uncovered: a
    // component that is no longer deleted by an override has the prefab's values again.
    DifferenceWriter again(world, edited);
    again.require_same_parents();
    return again.write();
}

} // namespace troupe::detail
