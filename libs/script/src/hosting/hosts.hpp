#pragma once

#include <troupe/script/abi.h>

#include <platform/libraries.hpp>

#include <filesystem>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

namespace troupe::detail {

struct Language {
    std::string_view host; ///< The plug-in's file name, less ".so".
    std::string_view title;
    std::string_view extensions;
    std::string_view package; ///< What its host is built from.
    std::string_view runtime; ///< What a built host needs in order to load, if anything.

    platform::Library (*load)(const std::filesystem::path&) = &platform::Library::load;
};

/// Null if no language has the file's extension.
[[nodiscard]] const Language* find_language(const std::filesystem::path& file,
                                            std::string_view lua_dialect);

/// The same, but throws.
[[nodiscard]] const Language& language_of(const std::filesystem::path& file,
                                          std::string_view lua_dialect);

/// A plug-in, and its state for one world. It lives until the last of its values has gone.
class LoadedHost {
public:
    /// Looks in `folders`, `TROUPE_HOST_PATH`, and beside the executable. Throws, saying what to
    /// install, if the plug-in is missing or unfit.
    LoadedHost(const Language& language, std::vector<std::filesystem::path> folders,
               const TroupeRuntime& runtime);
    LoadedHost(const LoadedHost&) = delete;
    LoadedHost& operator=(const LoadedHost&) = delete;
    ~LoadedHost() { api_->close(state_); }

    [[nodiscard]] const Language& language() const { return language_; }
    [[nodiscard]] const TroupeHost& api() const { return *api_; }
    [[nodiscard]] TroupeHostState* state() const { return state_; }

private:
    const TroupeHost* api_ = nullptr;
    TroupeHostState* state_ = nullptr;
    const Language& language_;
    std::vector<const TroupeService*> services_;
    std::vector<TroupeHook> hooks_;
    TroupeRuntime runtime_;
};

/// Keeps a script's function or object alive.
class ScriptReference {
public:
    ScriptReference() = default;
    ScriptReference(std::shared_ptr<LoadedHost> host, const TroupeValue& value);
    ScriptReference(const ScriptReference& other) : ScriptReference(other.host_, other.value_) {}
    ScriptReference(ScriptReference&&) noexcept = default;
    ScriptReference& operator=(ScriptReference other) noexcept;
    ~ScriptReference();

    explicit operator bool() const { return host_ != nullptr; }
    [[nodiscard]] const LoadedHost& host() const { return *host_; }
    [[nodiscard]] const TroupeValue& value() const { return value_; }

private:
    std::shared_ptr<LoadedHost> host_;
    TroupeValue value_{};
};

} // namespace troupe::detail
