#include "saves/contents.hpp"

#include "saves/records.hpp"
#include "values/data.hpp"

#include <troupe/ecs/reflection.hpp>
#include <troupe/ecs/world.hpp>
#include <troupe/snapshot/migrations.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace troupe::detail {

namespace {

std::string spell(Entity entity) {
    return fmt::format("entity {}v{}", entity.index(), entity.generation());
}

void migrate(const World& world, const Contents& contents, std::string& name, Value* data) {
    const Migrations* steps = world.try_resource<Migrations>();
    if (steps != nullptr && contents.data_version) {
        steps->apply(*contents.data_version, name, data);
    }
}

/// The members of an object that may be absent or null.
std::span<Value::Member> members_of(Value& object, std::string_view key) {
    Value* found = object.find(key);
    return found != nullptr && !found->is_null() ? found->as_object() : std::span<Value::Member>();
}

std::span<Value> elements_of(Value& object, std::string_view key) {
    Value* found = object.find(key);
    return found != nullptr ? found->as_array() : std::span<Value>();
}

class ContentsReader {
public:
    ContentsReader(const World& world, const ReadOptions& options, Contents& contents)
        : world_(world), options_(options), contents_(contents) {}

    void read_header(Value& header) {
        if (options_.migrate) {
            contents_.data_version = known_version(required(header, "data_version"));
        }

        contents_.holds = required(header, "holds").as_string();
        contents_.header = std::move(header);

        if (options_.with_resources) {
            Leftovers unknown;
            read_components(members_of(contents_.header, "resources"), contents_.resources,
                            unknown);
            keep(std::move(unknown), contents_.resources);
        }
    }

    void read_record(Value& record) {
        const Entity entity = required(record, "entity").as_entity();
        if (entity.generation() == 0 || entity.pending()) {
            throw Error("a record's entity is not a handle that a world gives out");
        }

        try {
            if (!contents_.positions.emplace(entity, contents_.entries.size()).second) {
                throw Error("it is listed twice");
            }
            read_entry(record, contents_.entries.emplace_back(Contents::Entry{entity}));
        } catch (const std::runtime_error& error) {
            throw Error(fmt::format("{}: {}", spell(entity), error.what()));
        }
    }

private:
    std::uint32_t known_version(const Value& saved) const {
        const Migrations* steps = world_.try_resource<Migrations>();
        const std::uint32_t ours = steps != nullptr ? steps->version() : 0;
        const std::uint64_t theirs = unsigned_from_data(saved);

        if (theirs > ours) {
            throw Error(fmt::format("it is from a newer game: its data has version {}, and this "
                                    "game's migrations go up to {}",
                                    theirs, ours));
        }
        return static_cast<std::uint32_t>(theirs);
    }

    void read_entry(Value& record, Contents::Entry& entry) {
        Leftovers unknown;
        read_components(members_of(record, "components"), entry.components, unknown);
        for (auto& [name, links] : members_of(record, "links")) {
            read_links(name, links.as_array(), entry, unknown);
        }
        keep(std::move(unknown), entry.components);
        check_links(entry.links);

        for (const Value& child : elements_of(record, "children")) {
            entry.children.push_back(child.as_entity());
        }
        for (const Value& name : elements_of(record, "removed")) {
            if (const Type* type = saved_type(world_, contents_, name.as_string())) {
                entry.removed.push_back(type);
            }
        }

        for (const auto& [name, targets] : members_of(record, "unlinked")) {
            const Type* type = saved_type(world_, contents_, name);
            for (std::size_t i = 0; type != nullptr && i < targets.as_array().size(); ++i) {
                expect_kind_of_storage(*type, true);
                entry.unlinked.push_back({type, targets.as_array()[i].as_entity()});
            }
        }
    }

    void read_components(std::span<Value::Member> members, std::vector<Boxed>& values,
                         Leftovers& unknown) {
        for (auto& [name, data] : members) {
            migrate(world_, contents_, name, &data);
            remap(data);

            const Type* type = world_.find_type(name);
            if (type == nullptr) {
                note_unknown(unknown.components, name, std::move(data));
            } else if (is_wanted(*type)) {
                expect_kind_of_storage(*type, false);
                if (std::ranges::find(values, type, &Boxed::type) != values.end()) {
                    throw Error(name + " is given twice");
                }

                void* value = values.emplace_back(*type).get();
                if (Value rest = from_data(*type, value, data, contents_.unknown);
                    !rest.is_null()) {
                    append_member(unknown.fields, name, std::move(rest));
                }
            }
        }
    }

    void read_links(const std::string& saved_name, Value::Array& links, Contents::Entry& entry,
                    Leftovers& unknown) {
        std::string name;
        for (Value& link : links) {
            name = saved_name;
            migrate(world_, contents_, name, &link["value"]);
        }

        const Type* type = world_.find_type(name);
        if (type == nullptr) {
            Value kept = std::move(links);
            remap(kept);
            note_unknown(unknown.links, name, std::move(kept));
            return;
        }

        for (std::size_t i = 0; is_wanted(*type) && i < links.size(); ++i) {
            expect_kind_of_storage(*type, true);
            entry.links.push_back({type, required(links[i], "target").as_entity(),
                                   required(links[i], "order").as_integer(), Boxed(*type)});

            remap(links[i]["value"]);
            from_data(*type, entry.links.back().value.get(), links[i]["value"], contents_.unknown);
        }
    }

    static void check_links(const std::vector<Contents::Link>& links) {
        std::set<std::pair<const Type*, Entity>> seen;

        for (const Contents::Link& link : links) {
            const bool exclusive = link.type->description().exclusive;
            if (!seen.emplace(link.type, exclusive ? Entity() : link.target).second) {
                throw Error(fmt::format("{} is given twice", link.type->name()));
            }
        }
    }

    static void expect_kind_of_storage(const Type& type, bool is_link) {
        if ((type.storage == Storage::relationship) != is_link || &type == &type_of<ChildOf>()) {
            throw Error(fmt::format("{} is saved as a {}, which it is not", type.name(),
                                    is_link ? "relationship of the game's" : "component"));
        }
    }

    bool is_wanted(const Type& type) {
        return types_.includes(type) && (options_.keep_unique || !type.description().unique);
    }

    void remap(Value& data) const {
        if (options_.remap) {
            visit_entities(type_of<Value>(), &data,
                           [this](Entity& entity) { entity = options_.remap(entity); });
        }
    }

    /// An empty name is one that a migration removed.
    void note_unknown(Value& kept, const std::string& name, Value data) {
        if (!name.empty()) {
            contents_.unknown.insert(name);
            contents_.unknown_types.insert(name);
            append_member(kept, name, std::move(data));
        }
    }

    void keep(Leftovers unknown, std::vector<Boxed>& values) const {
        if (options_.keep_unknown && !unknown.empty()) {
            values.push_back(Boxed::moved_from(type_of<Leftovers>(), &unknown));
        }
    }

    const World& world_;
    const ReadOptions& options_;
    Contents& contents_;
    SavedTypes types_;
};

/// Notes each entry's parent, and makes sure that nothing cascades from itself.
void check_structure(Contents& contents) {
    std::vector<Contents::Entry>& entries = contents.entries;
    std::vector<std::size_t> dependants(entries.size());

    const auto each_supporter = [&](const Contents::Entry& entry, auto visit) {
        if (entry.parent) {
            visit(*entry.parent);
        }
        for (const Contents::Link& link : entry.links) {
            if (link.type->description().cascade && contents.positions.contains(link.target)) {
                visit(contents.positions.at(link.target));
            }
        }
    };

    for (std::size_t position = 0; position < entries.size(); ++position) {
        for (const Entity child : entries[position].children) {
            Contents::Entry* below = contents.find(child);
            if (below != nullptr && std::exchange(below->parent, position)) {
                throw Error(spell(child) + " is listed as a child twice");
            }
        }
    }
    for (const Contents::Entry& entry : entries) {
        each_supporter(entry, [&](std::size_t supporter) { ++dependants[supporter]; });
    }

    // Peel off those that nothing depends on. A cycle is what cannot be peeled.
    std::vector<std::size_t> peeled;
    for (std::size_t position = 0; position < entries.size(); ++position) {
        if (dependants[position] == 0) {
            peeled.push_back(position);
        }
    }
    for (std::size_t next = 0; next < peeled.size(); ++next) {
        each_supporter(entries[peeled[next]], [&](std::size_t supporter) {
            if (--dependants[supporter] == 0) {
                peeled.push_back(supporter);
            }
        });
    }

    if (peeled.size() != entries.size()) {
        throw Error("its parents and cascading links form a cycle");
    }
}

} // namespace

Contents::Entry* Contents::find(Entity entity) {
    const auto found = positions.find(entity);
    return found != positions.end() ? &entries[found->second] : nullptr;
}

Contents read_contents(const World& world, DocumentReader& document, const std::string& name,
                       const ReadOptions& options) {
    Contents contents;
    ContentsReader reader(world, options, contents);
    document.read([&](Value& header) { reader.read_header(header); },
                  [&](Value& record) { reader.read_record(record); });

    try {
        check_structure(contents);
    } catch (const Error& error) {
        throw SaveError(name, error.what());
    }
    return contents;
}

const Type* saved_type(const World& world, const Contents& contents, std::string name) {
    migrate(world, contents, name, nullptr);
    const Type* type = world.find_type(name);
    return type != nullptr && !type->description().transient ? type : nullptr;
}

const Value& required(const Value& object, std::string_view key) {
    const Value* member = object.find(key);
    if (member == nullptr) {
        throw Error(fmt::format("\"{}\" is missing", key));
    }
    return *member;
}

} // namespace troupe::detail
