#include "loading/scene_plan.hpp"
#include "project/project_settings.hpp"

#include <troupe/scene/component_data.hpp>

#include <fmt/core.h>

#include <set>

namespace troupe {

namespace fs = std::filesystem;

namespace {

class ProjectChecker {
public:
    ProjectChecker(World& world, Diagnostics& diagnostics,
                   const std::function<void(const ScriptUse&)>& check_script)
        : context_{world, world.resource<detail::SceneState>(), diagnostics},
          project_(context_.state.project) {
        if (check_script && context_.state.options.require_scripts) {
            context_.check_script = [this, check_script](const ScriptUse& use) {
                if (is_new(use)) {
                    check_script(use);
                }
            };
        }
    }

    void run() {
        context_.state.forget_files();

        if (!project_.opened_file().empty()) {
            check_file(project_.opened_file(), false);
            return;
        }

        project_.check_listings(context_.diagnostics);
        check_global_scripts();
        for (const fs::path& file : scene_files(context_.diagnostics)) {
            check_file(file, false);
        }

        for (const std::string& uri : project_.prefabs()) {
            const ResolvedFile found = project_.resolve(uri);
            if (found) {
                check_file(found.file, placed_prefabs_.contains(found.file));
            } else {
                context_.diagnostics.error({}, found.problem, found.hint);
            }
        }
    }

private:
    /// A prefab's script is met again in each placement, mostly with the same properties.
    bool is_new(const ScriptUse& use) {
        const SourceLocation at = use.position.locate();
        return script_uses_
            .insert(
                fmt::format("{}:{}:{}:{}", at.file, at.line, at.column, to_json(use.properties)))
            .second;
    }

    std::set<fs::path> scene_files(Diagnostics& diagnostics) const {
        std::set<fs::path> files;
        for (const SceneListing& scene : project_.scenes()) {
            files.insert(scene.file);
        }

        if (const ResolvedFile start = project_.start_scene()) {
            files.insert(start.file);
        } else {
            const JsonValue main_scene = project_.json()["main_scene"];
            diagnostics.error((main_scene ? main_scene : project_.json()).position(), start.problem,
                              start.hint);
        }
        return files;
    }

    void check_global_scripts() {
        if (!context_.state.options.require_scripts) {
            return;
        }

        for (const JsonValue script : detail::global_scripts(project_.json())) {
            if (const ResolvedFile found = project_.resolve_script(script.string()); !found) {
                context_.diagnostics.error(script.position(), found.problem, found.hint);
            } else if (context_.check_script) {
                context_.check_script({script.string(), {}, script.position()});
            }
        }
    }

    /// What a placed prefab refers to beyond itself has been judged where it is placed.
    void check_file(const fs::path& file, bool is_placed) {
        const auto document = JsonDocument::read(file, context_.diagnostics);
        if (!document) {
            return;
        }

        const auto find = [&](std::string_view id) -> std::optional<detail::OutsideEntity> {
            if (is_placed) {
                return detail::OutsideEntity{};
            }

            const auto found = declared_ids().find(id);
            if (found == declared_ids().end()) {
                return std::nullopt;
            }
            return detail::OutsideEntity{.domain = found->second};
        };

        detail::ScenePlan plan;
        detail::expand_document(context_, document->root(), plan);
        detail::resolve_ids(context_, {find}, plan);
        detail::arrange_hierarchy(context_, plan);

        for (const detail::PrefabFile* prefab : plan.prefabs) {
            placed_prefabs_.insert(prefab->resolution.file);
        }
    }

    /// Every id of every scene, with its domain if they agree on one. Found on first need.
    const std::map<std::string, TransformDomain, std::less<>>& declared_ids() {
        if (declared_ids_) {
            return *declared_ids_;
        }

        Diagnostics ignored;
        detail::LoadContext quiet{context_.world, context_.state, ignored};
        declared_ids_.emplace();

        for (const fs::path& file : scene_files(ignored)) {
            const auto document = JsonDocument::read(file, ignored);
            detail::ScenePlan plan;
            detail::expand_document(quiet, document ? document->root() : JsonValue(), plan);
            detail::resolve_ids(quiet, {}, plan);
            detail::arrange_hierarchy(quiet, plan);

            for (const detail::PlanRecord& record : plan.records) {
                if (record.role == detail::Role::spawned) {
                    TransformDomain& domain =
                        declared_ids_->emplace(record.id, record.domain).first->second;
                    domain = domain == record.domain ? domain : TransformDomain::none;
                }
            }
        }
        return *declared_ids_;
    }

    detail::LoadContext context_;
    const Project& project_;

    std::set<std::string> script_uses_;
    std::set<fs::path> placed_prefabs_;
    std::optional<std::map<std::string, TransformDomain, std::less<>>> declared_ids_;
};

} // namespace

void check_project(World& world, Diagnostics& diagnostics,
                   const std::function<void(const ScriptUse&)>& check_script) {
    ProjectChecker(world, diagnostics, check_script).run();
}

} // namespace troupe
