#include "formats/document.hpp"
#include "saves/records.hpp"
#include "values/data.hpp"

#include <troupe/ecs/reflection.hpp>
#include <troupe/ecs/world.hpp>
#include <troupe/scene/files.hpp>
#include <troupe/snapshot/migrations.hpp>

#include <algorithm>
#include <cctype>

namespace troupe {

namespace detail {

namespace {

Value start_header(const World& world, std::string_view holds) {
    const Migrations* steps = world.try_resource<Migrations>();
    return Value::Object{{"holds", holds},
                         {"data_version", steps != nullptr ? steps->version() : 0}};
}

/// The order of tables outlives their rows, and decides the order of rows to come.
Value table_order(const Image& image) {
    Value::Array tables;

    for (const Image::Table& table : image.tables) {
        std::vector<std::string_view> names;
        for (const Image::Column& column : table.columns) {
            const Description& description = column.type->description();
            if (column.type == &type_of<DisabledAbove>()) {
                names.push_back(disabled_above_name);
            } else if (!description.transient && !description.name.empty()) {
                names.push_back(description.name);
            }
        }

        std::ranges::sort(names);
        tables.emplace_back(Value::Array(names.begin(), names.end()));
    }
    return tables;
}

Value member_order(const Image& image) {
    Value::Object sets;

    for (const Image::Set& set : image.sets) {
        if (!set.type->description().transient) {
            Value::Array indices;
            for (const SparseSet::Entry& member : set.members) {
                indices.emplace_back(member.index);
            }
            sets.push_back({std::string(set.type->name()), std::move(indices)});
        }
    }

    std::ranges::sort(sets, {}, &Value::Member::key);
    return sets;
}

Value world_header(const World& world, Census& census, SaveFormat format) {
    const Image& image = census.image();
    const FreeSlots free(image);

    Value header = start_header(world, holds_world);
    header["seed"] = unsigned_to_data(image.seed);
    header["random"] = unsigned_to_data(image.random.state());
    header["clock"] = to_value(image.clock);
    header["resources"] = components_to_data(census.resources(), format);
    header["free"] = list_of(free.handles);
    header["retired"] = Value::Array(free.retired.begin(), free.retired.end());
    header["tables"] = table_order(image);
    header["sets"] = member_order(image);
    return header;
}

std::string write_save(const Value& header, Census& census, std::span<const Entity> entities,
                       SaveFormat format) {
    const auto writer = format == SaveFormat::json ? write_json(header) : write_binary(header);

    for (const Entity entity : entities) {
        writer->add_record(
            entity_record(entity, census.holdings(entity), census.children(entity), format));
    }
    return writer->finish();
}

} // namespace

} // namespace detail

std::string save_world(const World& world, SaveFormat format) {
    const detail::Image image = detail::survey(world);
    detail::Census census(image);

    std::vector<Entity> entities;
    entities.reserve(world.size());
    for (const detail::Image::Table& table : image.tables) {
        for (const std::uint32_t index : table.entities) {
            entities.push_back(census.at(index));
        }
    }
    return detail::write_save(detail::world_header(world, census, format), census, entities,
                              format);
}

std::string save_subtree(const World& world, Entity root, SaveFormat format) {
    if (!world.alive(root)) {
        world.fail("cannot save " + world.label(root) + ", which is not alive");
    }

    std::vector<Entity> entities = world.descendants(root).to_vector();
    entities.insert(entities.begin(), root);

    const detail::Image image = detail::survey(world);
    detail::Census census(image);
    return detail::write_save(detail::start_header(world, detail::holds_subtree), census, entities,
                              format);
}

SaveFormat save_format_for(const std::filesystem::path& file) {
    std::string name = file.filename().string();
    std::ranges::transform(name, name.begin(),
                           [](unsigned char letter) { return std::tolower(letter); });
    return name.ends_with(".json") ? SaveFormat::json : SaveFormat::binary;
}

void save_file(const World& world, const std::filesystem::path& file) {
    write_file_atomically(file, save_world(world, save_format_for(file)));
}

} // namespace troupe
