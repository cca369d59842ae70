#include "project/definitions.hpp"

#include "rpc/methods.hpp"

#include <troupe/scene/identity.hpp>
#include <troupe/space/pose.hpp>

#include <cmath>
#include <set>

namespace troupe::remote {

namespace {

/// The file is walked for each entity of a copy.
constexpr std::size_t max_copied_entities = 1000;

class IdMaker {
public:
    IdMaker(const World& world, const SceneFile& file)
        : world_(world), written_(ids_written_in(file)) {}

    /// "coin" and "coin-7" both lead to the first that is free of "coin", "coin-2", ...
    std::string like(std::string stem) {
        const std::size_t dash = stem.find_last_not_of("0123456789");
        if (dash != std::string::npos && dash > 0 && dash + 1 < stem.size() && stem[dash] == '-') {
            stem.resize(dash);
        }

        for (int number = 1;; ++number) {
            std::string id = number == 1 ? stem : stem + "-" + std::to_string(number);
            if (!find_by_id(world_, id) && !made_.contains(id) && !written_.contains(id)) {
                return *made_.insert(std::move(id)).first;
            }
        }
    }

private:
    const World& world_;
    std::unordered_set<std::string_view> written_;
    std::set<std::string> made_;
};

std::string stem_for(const Value& definition) {
    const Value& name = member(definition, definition.find("prefab") ? "prefab" : "name");
    std::string_view words = name.kind() == Value::Kind::string ? name.as_string().c_str() : "";
    words.remove_prefix(words.rfind('/') + 1);

    std::string stem;
    for (const char letter : words.substr(0, 64)) {
        if (letter >= 'A' && letter <= 'Z') {
            stem += static_cast<char>(letter - 'A' + 'a');
        } else if ((letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9')) {
            stem += letter;
        } else if (!stem.empty() && stem.back() != '-') {
            stem += '-';
        }
    }

    stem.resize(stem.find_last_not_of('-') + 1);
    return stem.empty() ? "entity" : stem;
}

void give_ids(Value& definition, IdMaker& ids) {
    if (definition.kind() != Value::Kind::object) {
        return;
    }

    if (definition.find("id") == nullptr) {
        Value::Object& members = definition.as_object();
        members.insert(members.begin(), {"id", ids.like(stem_for(definition))});
    }
    if (Value* children = definition.find("children");
        children != nullptr && children->kind() == Value::Kind::array) {
        for (Value& child : children->as_array()) {
            give_ids(child, ids);
        }
    }
}

void forget_parents(Value& fields) {
    if (fields.kind() != Value::Kind::object) {
        return;
    }

    for (const TransformDomain domain :
         {TransformDomain::two_d, TransformDomain::three_d, TransformDomain::isometric}) {
        if (Value* transform = fields.find(to_string(domain))) {
            transform->erase("parent");
        }
    }
    std::erase_if(fields.as_object(), [](const Value::Member& field) {
        return field.key.ends_with("D.parent") || field.key.ends_with("IsoTransform.parent");
    });
    for (Value::Member& inner : fields.as_object()) {
        forget_parents(inner.value);
    }
}

class Copier {
public:
    Copier(const World& world, const SceneFile& file, Renaming& renaming)
        : world_(world), file_(file), renaming_(renaming), ids_(world, file) {}

    /// Null if its placement has been copied already.
    Value copy(Entity entity) {
        if (++copied_ > max_copied_entities) {
            throw Error("at most 1,000 entities are duplicated at once; make a prefab of more");
        }

        const std::optional<SceneFile::Origin> origin = file_.origin_of(stable_id(world_, entity));
        if (!origin) {
            return {};
        }

        const bool placed = !origin->placement.is_null();
        Value definition = placed ? origin->placement : origin->fields;
        const std::string old_id = definition["id"].as_string();
        auto& new_ids = placed ? renaming_.placements : renaming_.entities;
        if (new_ids.contains(old_id)) {
            return {};
        }

        // Nesting takes their place.
        forget_parents(definition);
        definition["id"] = new_ids[old_id] = ids_.like(old_id);

        Value::Array children;
        for (const Entity child : world_.children(placed ? Entity() : entity)) {
            if (Value inner = copy(child); !inner.is_null()) {
                children.push_back(std::move(inner));
            }
        }
        if (!children.empty()) {
            definition["children"] = std::move(children);
        }
        return definition;
    }

private:
    const World& world_;
    const SceneFile& file_;
    Renaming& renaming_;
    IdMaker ids_;
    std::size_t copied_ = 0;
};

Value to_thousandths(std::initializer_list<float> numbers) {
    Value::Array rounded;
    for (const double number : numbers) {
        rounded.emplace_back(std::round(number * 1000) / 1000 + 0.0);
    }
    return rounded;
}

} // namespace

std::unordered_set<std::string_view> ids_written_in(const SceneFile& file) {
    std::unordered_set<std::string_view> ids;
    for (std::vector lists{file.json()["entities"], file.json()["instances"]}; !lists.empty();) {
        const JsonValue list = lists.back();
        lists.pop_back();

        for (const JsonValue entry : list.elements()) {
            ids.insert(entry["id"].string());
            lists.push_back(entry["children"]);
        }
    }
    return ids;
}

Value with_ids(const World& world, const SceneFile& file, Value definition) {
    IdMaker ids(world, file);
    give_ids(definition, ids);
    return definition;
}

Value definition_of_copy(const World& world, const SceneFile& file, Entity entity,
                         Renaming& renaming) {
    return Copier(world, file, renaming).copy(entity);
}

Value position_fields(const World& world, Entity entity) {
    Value fields;
    if (const auto* flat = world.try_get<Transform2D>(entity)) {
        fields["Transform2D"]["position"] = to_thousandths({flat->position.x, flat->position.y});
    } else if (const auto* deep = world.try_get<Transform3D>(entity)) {
        fields["Transform3D"]["position"] =
            to_thousandths({deep->position.x, deep->position.y, deep->position.z});
    } else {
        const auto& isometric = world.get<IsoTransform>(entity);
        fields["IsoTransform"]["tile"] = to_thousandths({isometric.tile.x, isometric.tile.y});
    }
    return Value::Object{{"components", std::move(fields)}};
}

} // namespace troupe::remote
