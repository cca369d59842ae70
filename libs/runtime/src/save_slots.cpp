// Scripts name slots and never files, so that they can write nowhere but the folder of saves.

#include "save_slots.hpp"

#include <troupe/scene/json.hpp>
#include <troupe/script/scripts.hpp>

#include <algorithm>

namespace troupe::detail {

namespace {

namespace fs = std::filesystem;

constexpr std::size_t longest_slot_name = 64;
constexpr std::size_t most_slots = 1000;
constexpr const char* slot_extension = ".save";

bool is_slot_name(std::string_view name) {
    const auto is_allowed = [](char character) {
        return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z') ||
               (character >= '0' && character <= '9') || character == '-' || character == '_';
    };
    return !name.empty() && name.size() <= longest_slot_name &&
           std::ranges::all_of(name, is_allowed);
}

fs::path file_of(World& world, std::string_view slot) {
    if (!is_slot_name(slot)) {
        throw Error("a slot's name has 1 to 64 letters, digits, hyphens and underscores, unlike " +
                    json_quoted(slot.substr(0, 2 * longest_slot_name)));
    }
    return world.resource<SaveSlots>().folder / (std::string(slot) + slot_extension);
}

bool is_on_disk(const fs::path& file) {
    std::error_code ignored;
    return is_regular_file(file, ignored);
}

std::vector<std::string> list_slots(World& world) {
    std::vector<std::string> names;
    std::error_code no_folder;

    for (const fs::path& file :
         fs::directory_iterator(world.resource<SaveSlots>().folder, no_folder)) {
        if (file.extension() == slot_extension && is_slot_name(file.stem().native()) &&
            is_on_disk(file)) {
            names.push_back(file.stem());
        }
    }

    std::ranges::sort(names);
    return names;
}

void request_write(World& world, std::string_view slot) {
    const fs::path file = file_of(world, slot);
    std::set<fs::path>& requests = world.resource<SaveSlots>().to_write;

    if (!is_on_disk(file) && !requests.contains(file) &&
        list_slots(world).size() + requests.size() >= most_slots) {
        throw Error("there are already 1,000 slots, which is the limit; delete one");
    }
    requests.insert(file);
}

void request_load(World& world, std::string_view slot) {
    const fs::path file = file_of(world, slot);
    auto& slots = world.resource<SaveSlots>();

    if (!is_on_disk(file) && !slots.to_write.contains(file)) {
        throw Error("nothing is saved in the slot " + json_quoted(slot));
    }
    slots.to_load = file;
}

bool delete_slot(World& world, std::string_view slot) {
    const fs::path file = file_of(world, slot);
    world.resource<SaveSlots>().to_write.erase(file);

    std::error_code error;
    const bool deleted = is_on_disk(file) && fs::remove(file, error);
    if (error) {
        throw Error("cannot delete the slot " + json_quoted(slot) + ": " + error.message());
    }
    return deleted;
}

} // namespace

void describe(Reflect<SaveSlots>& type) {
    type.internal().transient();
}

void install_save_slots(World& world, fs::path folder) {
    world.set_resource(SaveSlots{std::move(folder)});
    ServiceTable& table = service_table(world);

    table.add("Save.write(slot)", "Saves the world in a slot when this frame ends.", request_write);
    table.add(
        "Save.load(slot)",
        "Replaces the world with a slot's when this frame ends, and starts every script afresh.",
        request_load);
    table.add("Save.was_loaded()",
              "Whether the scripts started from a save, whose entities they need not make again.",
              [](World& playing) { return playing.resource<SaveSlots>().was_loaded; });

    table.add(
        "Save.exists(slot)", "Whether something is saved in the slot.",
        [](World& playing, std::string_view slot) { return is_on_disk(file_of(playing, slot)); });
    table.add("Save.get_slots()", "The names of the slots that hold something, sorted.",
              list_slots);
    table.add("Save.delete(slot)", "Empties the slot at once. False if it was empty.", delete_slot);
}

} // namespace troupe::detail
