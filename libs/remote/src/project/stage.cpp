#include "project/stage.hpp"

#include <troupe/scene/loading.hpp>
#include <troupe/scene/outbox.hpp>

namespace troupe::remote {

namespace {

std::unique_ptr<Runtime> open_runtime(Theatre& theatre, bool scripts, Diagnostics& diagnostics) {
    RuntimeOptions options = theatre.options;
    options.scripts &= scripts;
    options.on_output = [&log = theatre.log](std::string_view text) { log.print(text); };
    options.on_problem = [&log = theatre.log](std::string_view text) { log.report(text); };

    std::unique_ptr<Runtime> runtime = Runtime::open(theatre.path, diagnostics, std::move(options));
    if (!runtime) {
        diagnostics.throw_if_errors();
    }

    theatre.log.set_root(project_of(runtime->world()).root());
    if (theatre.prepare) {
        theatre.prepare(runtime->world());
    }
    return runtime;
}

} // namespace

Stage::Stage(Theatre& theatre, bool scripts, Diagnostics& diagnostics)
    : theatre_(theatre),
      runtime_(open_runtime(theatre, scripts, diagnostics)),
      live_(world()),
      view_(world(), theatre.canvas) {}

void Stage::report_warnings() {
    theatre_.log.report(std::exchange(outbox(world()).warnings, {}).to_text());
}

} // namespace troupe::remote
