#pragma once

#include <troupe/ecs.hpp>
#include <troupe/scene/json.hpp>

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace troupe {

/// A scene or prefab file, open for editing.
///
/// An edit rewrites only the text that it concerns. Comments, order, spelling, unknown data, line
/// ends and encoding stay as they were, and omitted fields stay omitted. Each edit costs one parse
/// of the file, and one that throws has changed nothing.
///
/// An entity that a prefab gives, such as `ship/hull`, is edited through its placement's overrides.
class SceneFile {
public:
    /// Nothing, with errors, unless the file is a JSON object. Its other faults can be edited away.
    static std::optional<SceneFile> open(const std::filesystem::path& file,
                                         Diagnostics& diagnostics);

    const std::filesystem::path& path() const { return file_; }

    /// Both are valid until the next edit.
    JsonValue json() const { return document_->root(); }
    const std::string& text() const { return document_->source().text(); }

    bool is_modified() const { return text() != saved_->source().text(); }

    /// Whether the file's text is no longer what was opened or last saved. Costs a reading of it.
    bool has_changed_on_disk() const;

    /// Loads the scene as it is here, saved or not, as `load_scene_file` would from the disk.
    bool load_into(World& world, Diagnostics& diagnostics) const;

    /// What the file itself says of one entity.
    struct Origin {
        /// Shaped like an entity, less its `children`. Of one that a prefab gives, its overrides.
        Value fields;

        /// The placement that gives it, as written. Null for one of the file's own entities.
        Value placement;
    };

    /// Nothing if the file has no such entity. Costs a walk over the file's entities.
    std::optional<Origin> origin_of(std::string_view id) const;

    /// Replaces the whole text, as to undo an edit. Throws unless it is a JSON object.
    void set_text(std::string text);

    /// Merges something shaped like an entity into one, as an override does: objects merge, null
    /// deletes, and anything else replaces, an empty object too.
    void merge(std::string_view id, const Value& fields);

    /// `field` is a key of the entity (`name`), a component (`Sprite`), or a dotted path into one
    /// (`Sprite.color`, `Script.1.enabled`). A null value deletes it. Throws if the file has no
    /// such entity.
    void set(std::string_view id, std::string_view field, const Value& value);

    /// Removes the overrides of that field, so that the prefab's value shows again.
    void revert(std::string_view id, std::string_view field);

    /// Appends an entity or placement to the roots, or to the children of one of the file's own.
    void add_entity(const Value& definition, std::string_view parent = {});

    /// With the entities nested in it.
    void remove_entity(std::string_view id);

    /// Moves the text of one of the file's own entities or placements next to another's, into the
    /// list that holds that one. Throws if either is not such, or `other` is nested in `id`.
    void move_before(std::string_view id, std::string_view other);
    void move_after(std::string_view id, std::string_view other);

    /// Makes the file say what the world now has for the entities that the file declares: their
    /// values, components and parents, and which of them are gone. What is unchanged is not
    /// touched, so an override stays even if the prefab has come to agree with it. Other entities,
    /// transient components and run-time tags are left out, as is the order of siblings.
    /// Throws if the file is not loaded in that world, or has errors or would gain any.
    void update_from(World& world);

    /// Replaces the file atomically, if there is anything to save. Throws if it cannot, or if the
    /// file has changed on disk since it was opened or saved.
    void save();

private:
    SceneFile(std::filesystem::path file, std::shared_ptr<const JsonDocument> document)
        : file_(std::move(file)),
          format_(document->format()),
          saved_(document),
          document_(std::move(document)) {}

    std::filesystem::path file_;
    TextFormat format_;
    std::shared_ptr<const JsonDocument> saved_;
    std::shared_ptr<const JsonDocument> document_;
};

} // namespace troupe
