// The scene that is being edited. Its file's text is the only truth: an edit changes the text, and
// the world that is shown is then loaded from it afresh. So what is seen is what will be saved, an
// edit that would break the file is refused, and undoing is only putting text back.
#pragma once

#include "project/references.hpp"
#include "project/stage.hpp"
#include "project/undo_history.hpp"

#include <troupe/scene/scene_file.hpp>
#include <troupe/snapshot/checkpoint.hpp>

namespace troupe::remote {

class OpenScene final : public Subject {
public:
    /// A scene or a prefab. Throws unless it is a JSON object.
    OpenScene(Theatre& theatre, const std::filesystem::path& file, SchemaFinder schema_of);

    [[nodiscard]] const SceneFile& file() const { return file_; }
    [[nodiscard]] const UndoHistory& history() const { return history_; }
    [[nodiscard]] Stage& stage() { return *stage_; }

    /// What is wrong with the project and the scene, as entries of the log.
    [[nodiscard]] const Value::Array& problems() const { return problems_; }

    /// Goes up whenever the world may look different.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

    World& world() override { return stage_->world(); }
    World& running_world() override;
    Value origin_of(Entity entity) override;

    Entity spawn(const Value& definition, const Spot& spot) override;
    Entity duplicate(Entity entity) override;
    void patch(Entity entity, const Value& fields) override;
    void destroy(Entity entity) override;
    void reparent(Entity entity, Entity parent, Keep keep) override;
    void move(Entity entity, glm::vec3 position, bool passing) override;

    /// Puts an entity next to another, under that one's parent. Of a prefab's entities only the
    /// roots can take part, and each stands for its whole placement.
    void reorder(Entity entity, Entity sibling, bool after);

    /// Makes all the edits of `changes` one step to undo, or if it throws, none of them.
    void edit_together(const std::string& label, FunctionRef<void()> changes);

    /// Takes a field out of the file, so that it has its prefab's value or its default.
    void revert(Entity entity, const std::string& field);

    /// Throws if a prefab gives the entity, or the scene refers to it by its old id.
    void change_id(Entity entity, const std::string& id);

    /// False if there was nothing to do.
    bool undo();
    bool redo();

    void save();

    /// Takes back the passing moves of a drag that was never finished.
    void settle();

    /// Takes the file as it is on disk, as a step that can be undone.
    void read_again();

    /// For when the project's other files have changed.
    void reopen_project();

private:
    void edit(const std::string& label, FunctionRef<void()> change);
    void edit_through_world(const std::string& label, FunctionRef<void()> change);
    Diagnostics load();
    bool go_to(std::optional<std::string> text);
    [[nodiscard]] std::string id_in_file(Entity entity);
    [[nodiscard]] std::string id_of_definition(Entity entity);
    [[nodiscard]] std::string label_of(Entity entity);
    [[nodiscard]] std::vector<Entity> roots_of(const std::string& id);
    Entity add(const std::string& label, const Value& definition, const Spot& spot);

    Theatre& theatre_;
    SchemaFinder schema_of_;
    SceneFile file_;
    UndoHistory history_;
    bool is_in_a_group_ = false;

    std::unique_ptr<Stage> stage_;
    Checkpoint empty_;
    Diagnostics project_faults_;
    Value::Array problems_;

    std::uint64_t revision_ = 0;

    /// The id of the entity that passing moves have left unlike its text, if any.
    std::string astray_;
};

} // namespace troupe::remote
