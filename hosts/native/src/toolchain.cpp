#include "toolchain.hpp"

#include <host/build_cache.hpp>
#include <platform/libraries.hpp>
#include <platform/programs.hpp>

#include <cstdlib>
#include <sstream>
#include <stdexcept>

namespace troupe::native {

namespace {

constexpr std::string_view entry_text =
#include "entry.h.inc"
    ;
constexpr std::string_view support_text =
#include "support.c.inc"
    ;

// A failure's line comes from its return address, so every call keeps its frame and its line.
constexpr std::string_view common_options =
    "-O2 -g1 -gdwarf-4 -fPIC -pipe -pthread -fvisibility=hidden -ffp-contract=off -funwind-tables "
    "-fno-optimize-sibling-calls -U_FORTIFY_SOURCE -fdiagnostics-color=never -ftabstop=1";
constexpr std::string_view gcc_options = "-fno-crossjumping -fno-tree-tail-merge -fno-ipa-icf";
constexpr std::string_view clang_options =
    "-mllvm -enable-tail-merge=false -Wno-error=incompatible-pointer-types-discards-qualifiers";

// What compilers only warn of by default, and would be a crash in play.
constexpr std::string_view c_options =
    "-std=gnu17 -Werror=implicit-function-declaration -Werror=int-conversion "
    "-Werror=incompatible-pointer-types -x c";
constexpr std::string_view cpp_options = "-std=gnu++20 -Werror=return-type -x c++";

// With `now` and `relro`, what stays writable is the script's variables and nothing else.
constexpr std::string_view link_options =
    "-shared -lm -Wl,-z,defs,-z,now,-z,relro "
    "-Wl,--wrap=stdout,--wrap=printf,--wrap=vprintf,--wrap=puts,--wrap=putchar,--wrap=_ZSt4cout "
    "-Wl,--wrap=exit,--wrap=_exit,--wrap=_Exit,--wrap=quick_exit,--wrap=abort,--wrap=__assert_fail "
    "-Wl,--wrap=__cxa_atexit";

void add_words(std::vector<std::string>& words, std::string_view text) {
    std::istringstream stream{std::string(text)};
    for (std::string word; stream >> word;) {
        words.push_back(word);
    }
}

std::string variable(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

std::vector<std::string> find_compiler(bool cpp) {
    const char* setting = cpp ? "CXX" : "CC";
    const std::string cannot = cpp ? "cannot compile C++ scripts: " : "cannot compile C scripts: ";
    const std::string remedy = cpp ? "; install g++" : "; install gcc";

    std::vector<std::string> command;
    add_words(command, variable(setting));
    if (!command.empty()) {
        const std::filesystem::path program = platform::find_program(command.front());
        if (program.empty()) {
            throw std::runtime_error(cannot + setting + " names '" + command.front() +
                                     "', and there is no such program" + remedy + ", or change it");
        }
        command.front() = program;
        return command;
    }

    add_words(command, cpp ? "c++ g++ clang++" : "cc gcc clang");
    for (const std::string& name : command) {
        if (const std::filesystem::path program = platform::find_program(name); !program.empty()) {
            return {program};
        }
    }
    throw std::runtime_error(cannot + "there is no compiler on the PATH" + remedy + ", or set " +
                             setting);
}

/// The plug-in decides the options, and the text that is compiled with each script.
std::string plugin_identity() {
    return host::identity_of(platform::module_of(entry_text.data()).file);
}

} // namespace

Toolchain::Toolchain(bool cpp, const std::filesystem::path& sdk, std::filesystem::path root)
    : cpp_(cpp), root_(std::move(root)), command_(find_compiler(cpp)) {
    // Any word may be the real compiler, as in "ccache gcc".
    std::vector<std::string> parts{plugin_identity(), sdk.filename()};
    for (const std::string& word : command_) {
        const std::filesystem::path program = platform::find_program(word);
        parts.push_back(program.empty() ? word : word + host::identity_of(program));
    }
    for (const char* name : {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH"}) {
        parts.push_back(variable(name));
    }
    identity_ = host::digest_of({parts.begin(), parts.end()});

    add_words(command_, common_options);
    command_.push_back("-I" + sdk.string());
}

std::optional<std::string> Toolchain::preprocess(const std::filesystem::path& folder,
                                                 const std::string& path,
                                                 std::string_view text) const {
    return run(folder, path, text, {"-E", "-o", folder / "preprocessed"});
}

std::optional<std::string> Toolchain::link(const std::filesystem::path& folder,
                                           const std::string& path, std::string_view text) {
    if (!is_clang_) {
        std::vector<std::string> command = command_;
        command.emplace_back("--version");
        is_clang_ = platform::run_program(command, root_).output.find("clang") != std::string::npos;
    }

    host::write_file(folder / "troupe_entry.h", entry_text);
    host::write_file(folder / "troupe_support", support_text);
    host::write_file(folder / "exports", "{ global: troupe_attach; local: *; };\n");

    std::vector<std::string> options{folder / "troupe_support", "-o", folder / "script.so",
                                     "-Xlinker",
                                     "--version-script=" + (folder / "exports").string()};
    add_words(options, *is_clang_ ? clang_options : gcc_options);
    add_words(options, link_options);
    return run(folder, path, text, options);
}

std::optional<std::string> Toolchain::run(const std::filesystem::path& folder,
                                          const std::string& path, std::string_view text,
                                          std::vector<std::string> options) const {
    std::vector<std::string> command = command_;
    const std::string beside = "./" + std::filesystem::path(path).parent_path().string();
    command.insert(command.end(), {"-iquote", beside, "-iquote", "./scripts", "-iquote", "."});
    add_words(command, cpp_ ? cpp_options : c_options);

    host::write_file(folder / "troupe_script", text);
    command.push_back(folder / "troupe_script");
    command.insert(command.end(), options.begin(), options.end());

    platform::ProgramResult result =
        platform::run_program(command, root_, {"LC_ALL=C", "PWD=" + std::string(project_alias)});
    return result.succeeded ? std::nullopt : std::optional(std::move(result.output));
}

bool is_cpp(std::string_view path) {
    return !path.ends_with(".c");
}

} // namespace troupe::native
