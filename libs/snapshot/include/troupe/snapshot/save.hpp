#pragma once

// Save files. A component or resource is saved by its described name and fields, or through its
// serializer; a transient one is left out; and any other makes the save fail, naming it. Every
// function here throws Error on failure, and leaves the world and the file as they were.

#include <troupe/ecs/entity.hpp>
#include <troupe/ecs/error.hpp>
#include <troupe/ecs/function_ref.hpp>
#include <troupe/ecs/fwd.hpp>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace troupe {

/// The most that a binary save or delta may hold before compression. JSON is limited to 256 MiB.
inline constexpr std::size_t max_save_bytes = std::size_t{2} << 30;

/// The deepest that values may nest in one.
inline constexpr std::size_t max_save_depth = 256;

/// What is wrong with a save or a delta. Its message is the place, a colon, and the reason.
class SaveError : public Error {
public:
    SaveError(const std::string& place, const std::string& reason)
        : Error(place + ": " + reason), place_length_(place.size()) {}

    /// Its name, and in JSON a line and column.
    std::string_view place() const { return {what(), place_length_}; }
    std::string_view reason() const { return what() + place_length_ + 2; }

private:
    std::size_t place_length_;
};

enum class SaveFormat : std::uint8_t {
    /// Compressed and checksummed.
    binary,
    /// For people to read and edit.
    json,
};

/// The bytes of a save of the whole world. Changes that are still queued are not in it.
std::string save_world(const World& world, SaveFormat format = SaveFormat::binary);

/// The same for one entity and its descendants, for `merge_save`.
std::string save_subtree(const World& world, Entity root, SaveFormat format = SaveFormat::binary);

/// JSON if the name ends in `.json`, and otherwise binary.
SaveFormat save_format_for(const std::filesystem::path& file);

/// Saves the world in the format that the name asks for. A crash or a full disk leaves the old file
/// whole.
void save_file(const World& world, const std::filesystem::path& file);

/// A save's bytes in either format, and what error messages call them.
struct SaveData {
    std::string bytes;
    std::string name = "the save";
};

/// Fails if the file cannot be read, or is too large to be a save.
SaveData read_save(const std::filesystem::path& file);

struct LoadOptions {
    /// A world knows a type once it has been declared or used. A save that holds any other is
    /// refused, unless this is set: then that data is kept out of sight, and saved again.
    bool keep_unknown_types = false;

    /// Runs once the save is known to be sound, while the world is still as it was.
    FunctionRef<void()> when_checked = {};
};

struct LoadReport {
    /// The loaded entities that have no parent.
    std::vector<Entity> roots;

    /// The names of the fields, and with `keep_unknown_types` of the types, that the world does
    /// not know. Their data is kept, and saved again.
    std::vector<std::string> unknown;
};

/// Replaces the world's entities with the save's, under the same handles and in the same order,
/// and sets its clock, random numbers and saved resources. Observers hear every entity go and come,
/// and then the `on_restore` hooks run. Fails inside a step or a deferred scope.
LoadReport load_save(World& world, const SaveData& save, LoadOptions options = {});

/// `load_save` from a file in either format, whatever its name.
LoadReport load_file(World& world, const std::filesystem::path& file, LoadOptions options = {});

/// Adds the save's entities to those that the world has, as clones would be: with new handles, and
/// without `unique` components. References among them follow, and others become null. Fails inside
/// a deferred scope.
LoadReport merge_save(World& world, const SaveData& save, LoadOptions options = {});

/// Turns data that a load kept as unknown into components, links and resources, as far as the world
/// has since learnt their types. It is for types that a plug-in or a script brings after the load.
void load_kept_data(World& world);

} // namespace troupe
