// A load is three passes over one flat plan, and only the last touches the world.
//
// 1. Expansion walks the document and the prefabs that it places, applies overrides, and builds
//    each component's final value in an arena.
// 2. Linking indexes the ids, and resolves parents, entity fields and transform domains.
// 3. Spawning moves the values into the world, each entity in one move, parents first.
//
// The first two report every fault and carry on. `troupe check` is those two alone.
#pragma once

#include "loading/scene_state.hpp"

#include <troupe/scene/checking.hpp>
#include <troupe/scene/identity.hpp>

#include <cstdint>
#include <limits>
#include <memory_resource>
#include <span>
#include <string_view>
#include <unordered_set>
#include <vector>

namespace troupe::detail {

/// An index into one of the plan's arrays.
using PlanIndex = std::uint32_t;
inline constexpr PlanIndex no_record = std::numeric_limits<PlanIndex>::max();

/// Everything that has an id is a record, so that one index finds them all.
enum class Role : std::uint8_t {
    spawned,
    placement,
    deleted,  ///< By an override.
    existing, ///< Already in the world: a survivor, or something that a field refers to.
};

struct PlanRecord {
    std::string_view id; ///< With its placements in front. Empty if it has none.
    SourcePosition position;
    Entity handle;

    PlanIndex placement = no_record; ///< The innermost that it is in.
    PlanIndex parent = no_record;
    PlanIndex first_item = 0;
    PlanIndex item_count = 0;

    /// `TextIndex::hash_of(id)`, taken while the text is still in the cache.
    std::uint32_t id_hash = 0;

    Role role = Role::spawned;
    TransformDomain domain = TransformDomain::none;

    /// With neither, a child gets the identity in its parent's domain.
    bool has_transform = false;
    bool requires_transform = false;

    bool has_references = false;
};

/// An id written in a field. Until the plan is spawned, an entity field holds a `placeholder`.
struct Reference {
    std::string_view id;
    SourcePosition position;
    PlanIndex owner = no_record;
    PlanIndex target = no_record;

    /// Whether it is the text of a script property, which need not be meant as an id.
    bool is_mention = false;
};

struct ParentReference : Reference {
    /// Whether the same file also lists the owner among another entity's `children`.
    bool is_also_nested = false;
};

inline Entity placeholder(std::size_t reference) {
    return {static_cast<std::uint32_t>(reference), Entity::max_generation + 1};
}

class ScenePlan {
public:
    ScenePlan() = default;
    ScenePlan(const ScenePlan&) = delete;
    ScenePlan& operator=(const ScenePlan&) = delete;
    ~ScenePlan();

    /// Gives a record a component with its default value, and returns that.
    void* add_item_to(PlanRecord& record, const Type& type);

    /// The same for the last record.
    void* add_item(const Type& type) { return add_item_to(records.back(), type); }

    template <typename T>
    T& add_item() {
        return *static_cast<T*>(add_item(type_of<T>()));
    }

    std::span<Item> items_of(const PlanRecord& record) {
        return std::span(items).subspan(record.first_item, record.item_count);
    }

    /// `<placement>/<id>`, lasting as long as the plan.
    std::string_view join(std::string_view placement, std::string_view id);

    std::vector<PlanRecord> records; ///< In document order.
    std::vector<Item> items;
    std::vector<Reference> references;
    std::vector<ParentReference> parents;

    /// The spawned records, parents first and siblings in document order.
    std::vector<PlanIndex> spawn_order;

    /// The prefabs that it places, directly or not.
    std::vector<const PrefabFile*> prefabs;

    /// Whether it lacks a prefab that could not be placed, or entities beyond a limit. Then an id
    /// that it does not have may well exist.
    bool lacks_a_prefab = false;
    bool is_cut_short = false;

private:
    std::pmr::monotonic_buffer_resource arena_;
};

/// What all the passes of one load share.
struct LoadContext {
    World& world;
    SceneState& state;
    Diagnostics& diagnostics;

    /// Whether the definitions were made by code, where unknown data is a slip with no file to keep
    /// it for.
    bool is_from_code = false;

    /// The text that stands for what code gave, if there is one.
    const SourceText* code = nullptr;

    std::function<void(const ScriptUse&)> check_script = {};

    /// Those on a cycle that has been reported, which a check meets again from each of them.
    std::unordered_set<const PrefabFile*> cyclic_prefabs = {};

    /// Lua cannot tell an empty array from an empty object, so from code either will do for both.
    bool is_empty_table(JsonValue json) const {
        return json.kind() >= JsonKind::array && json.size() == 0 && json.position().source == code;
    }
};

inline IdOrigin origin_of(const LoadContext& context) {
    return context.is_from_code ? IdOrigin::script : IdOrigin::scene;
}

// Expansion. The plan points into the documents, and into the state's prefabs.

void expand_document(LoadContext& context, JsonValue document, ScenePlan& plan);

/// One entry of an `entities` list, whose entities may leave out their ids.
void expand_entry(LoadContext& context, JsonValue entry, ScenePlan& plan);

// Linking

struct OutsideEntity {
    Entity handle;
    TransformDomain domain = TransformDomain::none;

    /// Whether it takes the place of a record with its id, instead of clashing with it.
    bool stands_in = false;
};

/// What there is beyond the plan.
struct Surroundings {
    using Finder = std::function<std::optional<OutsideEntity>(std::string_view id)>;

    /// What a field means by an id that the plan lacks.
    Finder find_target = {};

    /// What already holds an id that the plan declares. Leave it empty if nothing can.
    Finder find_holder = {};
};

/// Finds duplicate ids, and gives every reference its target and every record its parent.
void resolve_ids(LoadContext& context, const Surroundings& surroundings, ScenePlan& plan);

/// Then finds cycles and mixed domains, and fills in `spawn_order` and the inherited domains.
void arrange_hierarchy(LoadContext& context, ScenePlan& plan);

// Spawning

/// Reports an error unless the plan's entities fit, once `leaving` others have gone.
bool check_room(LoadContext& context, const ScenePlan& plan, std::size_t leaving);

/// Returns the new entities in document order. If it throws, it first destroys what it made.
LoadedEntities spawn_plan(LoadContext& context, ScenePlan& plan);

} // namespace troupe::detail
