#pragma once

#include "loading/file_stamp.hpp"

#include <troupe/scene/project.hpp>

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

namespace troupe::detail {

/// What placing something adds to a scene, with all the prefabs inside it. In doubles, because ten
/// small files can describe more than any integer holds.
struct ExpansionSize {
    double entities = 0;
    double placements = 0;
    double bytes = 0;
};

struct PrefabFile {
    std::string uri;
    ResolvedFile resolution;
    FileStamp stamp;

    /// Null if the file was not found, or is not JSON.
    std::shared_ptr<const JsonDocument> document;

    /// What reading the file reported, for each load that places it to repeat.
    Diagnostics faults;

    /// An estimate that ignores overrides and cycles.
    ExpansionSize size;
    bool is_surveyed = false;

    /// The file's own ids. Those of placements lead to their prefabs, the others to null.
    std::unordered_map<std::string_view, const PrefabFile*> ids;

    /// Whether it has an entity or placement with that id, in itself or in a prefab that it places.
    bool declares(std::string_view id, std::size_t depth = 0) const;
};

/// Reads each prefab once, and measures it without expanding it.
class PrefabLibrary {
public:
    /// The result keeps its address until `clear`.
    const PrefabFile& open(const Project& project, std::string_view uri);

    /// Whether any that was opened has been saved since, or has arrived.
    bool is_outdated(const Project& project) const;

    void clear() { files_.clear(); }

private:
    void survey(const Project& project, PrefabFile& prefab, JsonValue list);

    std::map<std::string, PrefabFile, std::less<>> files_;

    /// How many calls of `survey` are under way, which bounds the stack.
    std::size_t depth_ = 0;
};

} // namespace troupe::detail
