#include "builder.hpp"

#include <host/build_cache.hpp>

#include <algorithm>
#include <iomanip>
#include <sstream>
#include <utility>

namespace troupe::managed {

namespace {

constexpr std::size_t max_errors_shown = 20;

std::string errors_as_text(std::span<const TroupeValue> errors) {
    std::ostringstream text;
    text.imbue(std::locale::classic());
    for (const TroupeValue& each : errors) {
        const host::Failure error = Connection::failure_in(each);
        text << std::quoted(error.path) << ' ' << error.line << ' ' << error.column << ' '
             << std::quoted(error.message) << '\n';
    }
    return text.str();
}

std::vector<host::Failure> errors_from_text(const std::string& saved) {
    std::istringstream text(saved);
    text.imbue(std::locale::classic());

    std::vector<host::Failure> errors;
    for (host::Failure error; text >> std::quoted(error.path) >> error.line >> error.column >>
                              std::quoted(error.message);) {
        errors.push_back(error);
    }
    return errors;
}

/// The first error, with the next ones as its trace.
[[noreturn]] void fail_with(const std::vector<host::Failure>& errors) {
    host::Failure first = errors.front();
    for (std::size_t index = 1; index < std::min(errors.size(), max_errors_shown); ++index) {
        const host::Failure& next = errors[index];
        first.trace += next.path + ":" + std::to_string(next.line) + ": " + next.message + "\n";
    }
    if (errors.size() > max_errors_shown) {
        first.trace += "and " + std::to_string(errors.size() - max_errors_shown) + " more\n";
    }
    throw ScriptFailure{std::move(first)};
}

} // namespace

BuiltScript Builder::build(const TroupeSource& source) {
    PathSet members = files_of_program(source);

    // Files that make one program are all modules, so that they all restart together.
    std::map<std::string, std::uint64_t> versions;
    Build unreadable;
    for (const std::string& path : members) {
        try {
            versions[path] = members.size() > 1 ? watch(path) : source.version;
        } catch (const std::runtime_error& error) {
            unreadable.errors.push_back({.path = path, .message = error.what()});
        }
        if (const std::uint32_t line = files_->find(path)->garbled_line) {
            unreadable.errors.push_back(
                {path, line, "this line is not UTF-8; save the file as UTF-8"});
        }
    }

    // A broken file takes with it those that need it, and the rest are tried again. Each of them
    // comes by the same steps to the same program.
    for (;;) {
        std::vector<NamedText> texts;
        BuiltScript script;
        for (const std::string& path : members) {
            texts.push_back({path, files_->find(path)->text});
            script.versions.push_back(versions[path]);
        }

        Build outcome =
            unreadable.errors.empty() ? compile(texts, &sdk()) : std::exchange(unreadable, {});
        if (outcome.errors.empty()) {
            script.key = std::move(outcome.key);
            script.image = std::move(outcome.image);
            return script;
        }

        const auto errors_for = [&](const std::string& path) {
            const PathSet needed = files_->needed_by(path);
            std::vector<host::Failure> errors = outcome.errors;
            std::erase_if(errors, [&](const host::Failure& error) {
                return members.contains(error.path) && !needed.contains(error.path);
            });
            return errors;
        };

        if (const auto errors = errors_for(source.path); !errors.empty()) {
            fail_with(errors);
        }

        PathSet sound = members;
        std::erase_if(sound, [&](const std::string& path) { return !errors_for(path).empty(); });
        members = std::move(sound);
    }
}

PathSet Builder::files_of_program(const TroupeSource& source) {
    const std::string_view text(source.text, source.size);
    const ProjectFiles::File* known = files_ ? files_->find(source.path) : nullptr;
    if (known != nullptr && known->text == text) {
        return files_->tied_to(source.path);
    }

    files_.emplace(connection_.language.syntax)
        .add_saved(connection_.runtime.root, connection_.language.extension);

    // Troupe reloads one file at a time, but a change across several compiles only as a whole. So
    // files that are tied together are taken as they are saved.
    if (files_->find(source.path) == nullptr || files_->tied_to(source.path).size() == 1) {
        files_->add(source.path, std::string(text));
    }
    return files_->tied_to(source.path);
}

std::uint64_t Builder::watch(const std::string& path) const {
    const TroupeRuntime& runtime = connection_.runtime;
    const TroupeSource* module = nullptr;
    if (runtime.read_module(runtime.context, path.c_str(), &module) == 0) {
        throw std::runtime_error(runtime.error(runtime.context));
    }
    if (module == nullptr) {
        throw std::runtime_error(path + " is no longer in the project");
    }
    return module->version;
}

const Build& Builder::sdk() {
    if (sdk_) {
        return *sdk_;
    }

    const TroupeRuntime& runtime = connection_.runtime;
    TroupeValue files{};
    if (runtime.sdk(runtime.context, connection_.language.name, &files) == 0) {
        throw std::runtime_error(runtime.error(runtime.context));
    }

    std::vector<NamedText> texts;
    for (std::size_t pair = 0; pair < files.size; ++pair) {
        const std::string_view path = host::text_of(files.items[2 * pair]);
        if (path.ends_with(connection_.language.extension)) {
            texts.push_back({path, host::text_of(files.items[2 * pair + 1])});
        }
    }

    Build outcome = compile(texts, nullptr);
    if (!outcome.errors.empty()) {
        const host::Failure& error = outcome.errors.front();
        throw std::runtime_error("the SDK does not compile: " + error.path + ":" +
                                 std::to_string(error.line) + ": " + error.message);
    }
    return sdk_.emplace(std::move(outcome));
}

Build Builder::compile(const std::vector<NamedText>& files, const Build* against) const {
    std::vector<std::string_view> inputs{against != nullptr ? against->key
                                                            : connection_.machine.identity()};
    for (const auto& [path, text] : files) {
        inputs.insert(inputs.end(), {path, text});
    }

    const std::string key = connection_.language.name + ("-" + host::digest_of(inputs));
    const auto folder = host::cached_build(key, [&](const std::filesystem::path& empty) {
        std::vector<std::array<TroupeValue, 2>> pairs;
        pairs.reserve(files.size());

        std::vector arguments{against != nullptr ? host::text_value(against->image)
                                                 : TroupeValue{}};
        for (const auto& [path, text] : files) {
            pairs.push_back({host::text_value(path), host::text_value(text)});
            arguments.push_back(host::items_value(troupe_list, pairs.back()));
        }

        const auto answer = host::items_of(connection_.ask(Request::compile, arguments));
        host::write_file(empty / "image", host::text_of(answer.front()));
        host::write_file(empty / "errors", errors_as_text(answer.subspan(1)));
    });

    return {key, host::read_file(folder / "image"),
            errors_from_text(host::read_file(folder / "errors"))};
}

} // namespace troupe::managed
