#include <troupe/runtime.hpp>

#include <cstdio>
#include <cstdlib>

int main() {
    std::string output;
    troupe::RuntimeOptions options;
    options.host_folders = {GAME_HOST_FOLDER};
    options.on_output = [&](std::string_view text) { output += text; };

    troupe::Diagnostics diagnostics;
    const auto runtime = troupe::Runtime::open("game/hello/main.scene.json", diagnostics, options);
    if (!runtime || !runtime->load(diagnostics)) {
        std::fputs(diagnostics.to_text().c_str(), stderr);
        return EXIT_FAILURE;
    }

    runtime->start();
    runtime->stop();
    return output == "Hello from van\n" ? EXIT_SUCCESS : EXIT_FAILURE;
}
