#include "hosting/sources.hpp"

#include <troupe/ecs/error.hpp>
#include <troupe/scene/files.hpp>

#include <algorithm>

namespace troupe::detail {

Source::Source(std::string from_root, std::string contents, std::uint64_t number)
    : TroupeSource{}, name(std::move(from_root)), code(std::move(contents)) {
    path = name.c_str();
    text = code.data();
    size = code.size();
    version = number;
}

const std::string& Sources::locate(const std::string& module) {
    if (const auto known = paths_.find(module); known != paths_.end()) {
        return known->second;
    }

    const ResolvedFile found = project_.resolve_script(module);
    if (!found) {
        throw Error(found.problem + (found.hint.empty() ? "" : "; " + found.hint));
    }
    return paths_[module] = found.file.lexically_relative(project_.root()).generic_string();
}

Sources::Stamp Sources::stamp_of(const std::string& path) const {
    const std::filesystem::path file = project_.root() / path;
    std::error_code missing;
    return {std::filesystem::last_write_time(file, missing),
            std::filesystem::file_size(file, missing)};
}

std::shared_ptr<const Source> Sources::read(const std::string& path) {
    // A save between these two is then seen as a change.
    files_[path].stamp = stamp_of(path);

    const ResolvedFile found = project_.resolve_path(path);
    if (!found) {
        throw Error(found.problem);
    }
    return std::make_shared<Source>(path, read_text(found.file, max_script_bytes), ++last_version_);
}

const Source& Sources::script(const std::string& path) {
    auto found = versions_.find(path);
    if (found == versions_.end()) {
        found = versions_.emplace(path, read(path)).first;
    }
    return *found->second;
}

const Source* Sources::module(const std::string& path) {
    if (!versions_.contains(path)) {
        const ResolvedFile found = project_.resolve_path(path);
        if (found.status == ResolvedFile::Status::missing) {
            return nullptr;
        }
        if (!found) {
            throw Error(found.problem);
        }
    }

    files_[path].is_module = true;
    try {
        return &script(path);
    } catch (const Error& error) {
        throw Error(path + ": " + error.what());
    }
}

bool Sources::is_module(const std::string& path) const {
    const auto found = files_.find(path);
    return found != files_.end() && found->second.is_module;
}

std::vector<std::shared_ptr<const Source>> Sources::find_changes() {
    bool any_saved = false;
    for (auto& [path, file] : files_) {
        if (const Stamp stamp = stamp_of(path); stamp != file.stamp) {
            file.stamp = stamp;
            file.differs = true;
            any_saved = true;
        }
    }

    // A version that was refused is offered again, as the file just saved may be what it lacked.
    std::vector<std::shared_ptr<const Source>> changes;
    for (auto& [path, file] : files_) {
        if (!any_saved || !file.differs) {
            continue;
        }

        try {
            const std::shared_ptr<const Source> fresh = read(path);
            const auto current = versions_.find(path);
            file.differs = current == versions_.end() || current->second->code != fresh->code;
            if (file.differs) {
                changes.push_back(fresh);
            }
        } catch (const Error&) {
            // Many editors save by removing the file first. Its return will change the stamp.
            continue;
        }
    }

    std::stable_partition(changes.begin(), changes.end(),
                          [this](const auto& source) { return is_module(source->name); });
    return changes;
}

Sources::Versions Sources::with(const std::shared_ptr<const Source>& changed) {
    Versions versions = versions_;
    for (auto& [path, source] : versions) {
        if (is_module(changed->name) && is_module(path)) {
            source = std::make_shared<Source>(path, source->code, ++last_version_);
        }
    }

    versions[changed->name] = changed;
    return versions;
}

} // namespace troupe::detail
