#include "project/open_scene.hpp"

#include "project/definitions.hpp"
#include "world/entities.hpp"

#include <troupe/scene/identity.hpp>
#include <troupe/space/pose.hpp>

#include <set>
#include <utility>

namespace troupe::remote {

namespace {

constexpr std::size_t max_problems_shown = 100;

SceneFile open_or_throw(const std::filesystem::path& path) {
    Diagnostics diagnostics;
    std::optional<SceneFile> file = SceneFile::open(path, diagnostics);
    diagnostics.throw_if_errors();
    return std::move(file.value());
}

/// The line that an edit would have broken is one that nobody has seen, so only the reason is
/// given.
void refuse_if_errors(const Diagnostics& diagnostics) {
    for (const Diagnostic& fault : diagnostics.sorted()) {
        if (fault.severity == Severity::error) {
            throw Error(fault.message + (fault.hint.empty() ? "" : "; " + fault.hint));
        }
    }
}

/// In a request, a component with no fields asks only that it be there, and empty text or a default
/// asks for no key at all.
Value as_file_changes(const World& world, Entity entity, Value fields, bool is_placed) {
    if (Value* components = fields.find("components"); components && !components->is_null()) {
        std::erase_if(components->as_object(), [&](const Value::Member& component) {
            return component.value == Value(Value::Object()) &&
                   world.has(entity, component_type(world, component.key));
        });
    }

    const Value unsaid = Value::Object{{"name", ""},
                                       {"layer", ""},
                                       {"enabled", true},
                                       {"persistent", false},
                                       {"tags", Value::Array()}};
    for (auto& [key, value] : fields.as_object()) {
        const bool must_override = is_placed && value.kind() == Value::Kind::boolean;
        if (value == member(unsaid, key) && !must_override) {
            value = {};
        }
    }

    const Value& components = member(fields, "components");
    if (components.is_null() || components.as_object().empty()) {
        fields.erase("components");
    }
    return fields;
}

/// What the ids in a subtree have before a slash, which is how a placement's entities are named.
std::set<std::string> id_prefixes_in(const World& world, Entity root) {
    std::set<std::string> prefixes;
    const auto add_those_of = [&](Entity entity) {
        const std::string id = stable_id(world, entity);
        for (std::size_t slash = 0; (slash = id.find('/', slash + 1)) != std::string::npos;) {
            prefixes.insert(id.substr(0, slash));
        }
    };

    add_those_of(root);
    for (const Entity descendant : world.descendants(root)) {
        add_those_of(descendant);
    }
    return prefixes;
}

} // namespace

OpenScene::OpenScene(Theatre& theatre, const std::filesystem::path& file, SchemaFinder schema_of)
    : theatre_(theatre), schema_of_(std::move(schema_of)), file_(open_or_throw(file)) {
    reopen_project();
}

void OpenScene::reopen_project() {
    Diagnostics faults;
    auto stage = std::make_unique<Stage>(theatre_, false, faults);

    empty_ = Checkpoint(stage->world());
    stage_ = std::move(stage);
    project_faults_ = std::move(faults);
    load();
}

Diagnostics OpenScene::load() {
    Diagnostics faults;
    empty_.restore(world());
    file_.load_into(world(), faults);
    astray_.clear();
    ++revision_;

    problems_ = theatre_.log.entries_in(project_faults_.to_text() + faults.to_text());
    problems_.resize(std::min(problems_.size(), max_problems_shown));
    return faults;
}

void OpenScene::settle() {
    if (!astray_.empty()) {
        load();
    }
}

void OpenScene::save() {
    settle();
    file_.save();
}

void OpenScene::edit(const std::string& label, FunctionRef<void()> change) {
    const SceneFile before = file_;
    try {
        change();
        refuse_if_errors(load());
    } catch (...) {
        file_ = before;
        load();
        throw;
    }

    if (!is_in_a_group_) {
        history_.record(label, before.text(), file_.text());
    }
}

void OpenScene::edit_together(const std::string& label, FunctionRef<void()> changes) {
    const SceneFile before = file_;
    const bool is_inner = std::exchange(is_in_a_group_, true);
    try {
        changes();
    } catch (...) {
        is_in_a_group_ = is_inner;
        file_ = before;
        load();
        throw;
    }

    is_in_a_group_ = is_inner;
    if (!is_inner) {
        history_.record(label, before.text(), file_.text());
    }
}

/// For a change that ends in `update_from`, which writes every way in which the world differs from
/// the text. The caller's handles may not be good in `change`.
void OpenScene::edit_through_world(const std::string& label, FunctionRef<void()> change) {
    settle();
    edit(label, change);
}

World& OpenScene::running_world() {
    throw Error("that needs a running world; start play first");
}

std::string OpenScene::id_in_file(Entity entity) {
    return stable_id(world(), entity);
}

/// Its own id or, for a root of a prefab, its placement's. Throws for the rest of a prefab.
std::string OpenScene::id_of_definition(Entity entity) {
    const Value placement = member(origin_of(entity), "placement");
    if (placement.is_null()) {
        return id_in_file(entity);
    }

    const Entity parent = world().parent(entity);
    if (parent && member(origin_of(parent), "placement") == placement) {
        throw Error(json_quoted(id_in_file(entity)) +
                    " has its place in its prefab; open that to change the order");
    }
    return placement.as_string();
}

std::string OpenScene::label_of(Entity entity) {
    const std::string_view name = world().name(entity);
    return name.empty() ? id_in_file(entity) : std::string(name);
}

/// An entity itself, or the topmost of those that a placement gives.
std::vector<Entity> OpenScene::roots_of(const std::string& id) {
    if (const std::optional<Entity> own = find_by_id(world(), id)) {
        return {*own};
    }

    const auto is_given = [this, prefix = id + "/"](Entity entity) {
        const auto* stable = world().try_get<StableId>(entity);
        return stable != nullptr && stable->value.starts_with(prefix);
    };

    std::vector<Entity> roots = in_order(world().query(Filter().include_disabled()));
    std::erase_if(roots, [&](Entity entity) {
        return !is_given(entity) || is_given(world().parent(entity));
    });
    return roots;
}

Value OpenScene::origin_of(Entity entity) {
    const std::optional<SceneFile::Origin> origin = file_.origin_of(id_in_file(entity));
    if (!origin) {
        return {};
    }
    return Value::Object{{"placement", member(origin->placement, "id")},
                         {"prefab", member(origin->placement, "prefab")},
                         {"fields", origin->fields}};
}

Entity OpenScene::add(const std::string& label, const Value& definition, const Spot& spot) {
    const std::string parent_id = spot.parent ? id_in_file(spot.parent) : "";
    const Value& id = member(definition, "id");

    // Nothing can be written inside an entity that a prefab gives, but a transform can name it.
    const bool can_nest = !spot.parent || member(origin_of(spot.parent), "placement").is_null();

    edit(label, [&] {
        file_.add_entity(definition, can_nest ? parent_id : "");
        if (can_nest && !spot.position) {
            return;
        }

        refuse_if_errors(load());
        const std::vector<Entity> roots = roots_of(id.as_string());
        if (!can_nest) {
            for (const Entity root : roots) {
                stage_->live().reparent(root, resolve_entity(world(), parent_id),
                                        Keep::local_transform);
            }
            file_.update_from(world());
        }
        if (spot.position) {
            for (const Entity root : move_together(world(), roots, *spot.position)) {
                file_.merge(id_in_file(root), position_fields(world(), root));
            }
        }
    });

    const std::vector<Entity> roots = roots_of(id.as_string());
    return roots.empty() ? Entity() : roots.front();
}

Entity OpenScene::spawn(const Value& definition, const Spot& spot) {
    const Value complete = with_ids(world(), file_, definition);
    const Value& label = member(complete, complete.find("name") != nullptr ? "name" : "id");
    return add("Add " + (label.kind() == Value::Kind::string ? label.as_string() : "an entity"),
               complete, spot);
}

Entity OpenScene::duplicate(Entity entity) {
    // A placement is copied whole, so it goes beside the root of the one that it copies.
    const auto placement_of = [this](Entity one) { return member(origin_of(one), "placement"); };
    const Value placement = placement_of(entity);
    Entity parent = world().parent(entity);
    while (parent && !placement.is_null() && placement_of(parent) == placement) {
        parent = world().parent(parent);
    }

    const std::string label = "Duplicate " + label_of(entity);
    Renaming renaming;
    const Value definition = definition_of_copy(world(), file_, entity, renaming);
    const std::string& id = member(definition, "id").as_string();

    edit_together(label, [&] {
        add(label, definition, {parent});

        const SceneFile plain_copy = file_;
        for (const Entity root : roots_of(id)) {
            refer_to_copies(file_, world(), root, renaming, schema_of_);
            for (const Entity descendant : world().descendants(root)) {
                refer_to_copies(file_, world(), descendant, renaming, schema_of_);
            }
        }
        if (file_.text() != plain_copy.text()) {
            refuse_if_errors(load());
        }
    });

    const std::vector<Entity> roots = roots_of(id);
    return roots.empty() ? Entity() : roots.front();
}

void OpenScene::patch(Entity entity, const Value& fields) {
    const std::string id = id_in_file(entity);
    const Value origin = origin_of(entity);
    const bool is_placed = !member(origin, "placement").is_null();

    const std::string transform(to_string(domain_of(world(), entity)));
    const Value& written = member(member(member(origin, "fields"), "components"), transform);

    edit("Change " + label_of(entity), [&] {
        // The world refuses what a file is only warned for, and in better words.
        const Value& components = member(fields, "components");
        const bool is_sound = components.is_null() || components.kind() == Value::Kind::object;
        const Value changes =
            is_sound ? as_file_changes(world(), entity, fields, is_placed) : fields;

        stage_->live().patch(entity, fields);
        file_.merge(id, changes);

        // A file may name the parent in the transform, but removing that is no reparenting.
        const Value* change = member(changes, "components").find(transform);
        if (change != nullptr && change->is_null() && written.find("parent") != nullptr) {
            file_.set(id, transform + ".parent", member(written, "parent"));
        }
    });
}

void OpenScene::revert(Entity entity, const std::string& field) {
    const std::string id = id_in_file(entity);
    const bool is_placed = !member(origin_of(entity), "placement").is_null();

    edit("Revert " + field, [&] {
        if (is_placed) {
            file_.revert(id, field);
        } else {
            file_.set(id, field, {});
        }
    });
}

void OpenScene::change_id(Entity entity, const std::string& id) {
    if (!member(origin_of(entity), "placement").is_null()) {
        throw Error("the id of an entity that a prefab gives is its placement's and the prefab's");
    }

    const std::string old = id_in_file(entity);
    edit("Change the id " + old, [&] { file_.set(old, "id", id); });
}

void OpenScene::destroy(Entity entity) {
    const std::string id = id_in_file(entity);
    std::set<std::string> placements = id_prefixes_in(world(), entity);

    edit_through_world("Delete " + label_of(entity), [&] {
        world().destroy(resolve_entity(world(), id));
        file_.update_from(world());

        // One that gives nothing any more would stay in the file, where no row shows it.
        const std::unordered_set<std::string_view> written = ids_written_in(file_);
        std::erase_if(placements, [&](const std::string& placement) {
            return !written.contains(placement) || !roots_of(placement).empty();
        });
        for (const std::string& placement : placements) {
            file_.remove_entity(placement);
        }
    });
}

void OpenScene::reparent(Entity entity, Entity parent, Keep keep) {
    if (world().parent(entity) == parent) {
        return;
    }

    const Value id = id_of(world(), entity);
    const Value parent_id = id_of(world(), parent);
    edit_through_world("Reparent " + label_of(entity), [&] {
        stage_->live().reparent(entity_named(world(), id), entity_named(world(), parent_id), keep);
        file_.update_from(world());
    });
}

void OpenScene::reorder(Entity entity, Entity sibling, bool after) {
    const std::string label = "Reorder " + label_of(entity);
    const Value id = id_of(world(), entity);
    const Value parent_id = id_of(world(), world().parent(sibling));
    const std::string moved = id_of_definition(entity);
    const std::string other = id_of_definition(sibling);
    const auto parent = [&] { return entity_named(world(), parent_id); };

    edit_together(label, [&] {
        reparent(entity, parent(), Keep::world_pose);

        edit(label,
             [&] { after ? file_.move_after(moved, other) : file_.move_before(moved, other); });

        // The sibling's transform names the parent, so this text has left the parent's too.
        if (world().parent(entity_named(world(), id)) != parent()) {
            edit_through_world(label, [&] {
                for (const Entity root : roots_of(moved)) {
                    stage_->live().reparent(root, parent(), Keep::local_transform);
                }
                file_.update_from(world());
            });
        }
    });
}

void OpenScene::move(Entity entity, glm::vec3 position, bool passing) {
    const std::string id = id_in_file(entity);
    if (astray_ != id) {
        settle();
    }

    const Entity moved = resolve_entity(world(), id);
    stage_->live().move(moved, position, passing);
    astray_ = id;
    ++revision_;

    if (!passing) {
        edit("Move " + label_of(moved), [&] { file_.merge(id, position_fields(world(), moved)); });
    }
}

bool OpenScene::go_to(std::optional<std::string> text) {
    if (!text) {
        return false;
    }

    file_.set_text(std::move(*text));
    load();
    return true;
}

bool OpenScene::undo() {
    return go_to(history_.undo(file_.text()));
}

bool OpenScene::redo() {
    return go_to(history_.redo(file_.text()));
}

void OpenScene::read_again() {
    SceneFile on_disk = open_or_throw(file_.path());
    history_.record("Reload from disk", file_.text(), on_disk.text());
    file_ = std::move(on_disk);
    load();
}

} // namespace troupe::remote
