#pragma once

#include "scratch_folder.hpp"

#include <troupe/scene/diagnostics.hpp>
#include <troupe/scene/loading.hpp>

#include <gmock/gmock.h>

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace project_folder {

/// A text with one thing wrong, and a `^` in front of the place to be reported.
struct Mistake {
    std::string marked_text;

    /// Part of the report, which reads `severity: message (hint)`.
    std::string words;

    std::string text() const;
};

/// One line for each: `file name:line:column: severity: message (hint)`.
std::vector<std::string> lines_of(const troupe::Diagnostics& diagnostics);

/// Expects that the mistake, at its mark, is all that was reported.
void expect_only(const Mistake& mistake, const std::vector<std::string>& reported);

/// A project in a temporary folder, and a world that is opened on it when first needed.
class ProjectFolder : public testing::Test {
protected:
    static constexpr const char* project_file = "troupe.project.json";
    static constexpr const char* main_scene = "scenes/main.scene.json";

    ProjectFolder() { write(project_file, "{}"); }

    void write(const std::string& path, std::string_view bytes) const {
        scratch.write(root / path, bytes);
    }
    std::string read(const std::string& path) const { return scratch.read(root / path); }

    /// `prefab://<name>` and `scene://<name>`, from the elements of their `entities`.
    void write_prefab(const std::string& name, const std::string& entities) const;
    void write_scene(const std::string& name, const std::string& entities) const;

    /// Starts again with a new world and no diagnostics, on a path in the project.
    troupe::World& open(const std::string& path = ".");
    troupe::World& world() { return world_ ? *world_ : open(); }

    /// Makes these entities the main scene, and loads it into a new world. The load must succeed.
    void load(const std::string& entities);

    /// What a check of that path, in a new world, reports.
    std::vector<std::string> check(const std::string& path = ".");

    std::vector<std::string> reported() const { return lines_of(diagnostics); }

    troupe::Entity entity(std::string_view id);

    /// With spaces between: those given, or every entity's in sorted order.
    std::string ids(const std::vector<troupe::Entity>& entities);
    std::string ids();

    std::string parent_of(std::string_view id);

    /// The world position to three decimals, such as "1.5 -2 0".
    std::string position_of(std::string_view id);

    /// A component, or `Component.field`, as JSON.
    std::string json_of(std::string_view id, std::string_view path);

    test_support::ScratchFolder scratch;
    std::filesystem::path root = scratch.path() / "game";
    troupe::Diagnostics diagnostics;
    troupe::LoadedEntities loaded;

private:
    std::unique_ptr<troupe::World> world_;
};

troupe::Value parse_value(const std::string& json);

/// The message of the error that it throws; empty if it throws none.
std::string failure_of(troupe::FunctionRef<void()> action);

} // namespace project_folder
