// Finds .NET and starts it through hostfxr. The rest of the host is in ../managed.

#include <coreclr_delegates.h>
#include <host/build_cache.hpp>
#include <hostfxr.h>
#include <managed/machine.hpp>
#include <managed/start_up.hpp>
#include <platform/libraries.hpp>

#include <cstdio>
#include <cstdlib>
#include <optional>
#include <utility>

// Interop.cs spells out these structures.
static_assert(sizeof(TroupeValue) == 16 && offsetof(TroupeService, call) == 48);
static_assert(offsetof(TroupeRuntime, services) == 40 && offsetof(TroupeRuntime, error) == 80);
static_assert(offsetof(TroupeRuntime, apply_schema) == 120 &&
              offsetof(TroupeRuntime, random) == 144);

namespace troupe::managed {

namespace {

namespace fs = std::filesystem;

constexpr const char* remedy =
    "install the .NET SDK, version " TROUPE_DOTNET_MAJOR " or later (conda-forge: dotnet-sdk)";

struct DotnetSdk {
    fs::path root;
    fs::path hostfxr;
    fs::path compiler;
    fs::path references;
};

/// The newest version in that folder, if it will do.
fs::path newest_part(const fs::path& folder) {
    for (const fs::path& version : newest_first(folder)) {
        if (std::atoi(version.filename().c_str()) >= std::atoi(TROUPE_DOTNET_MAJOR)) {
            return version;
        }
    }
    return {};
}

std::optional<DotnetSdk> sdk_in(const fs::path& root) {
    const fs::path host = newest_part(root / "host/fxr");
    const fs::path tools = newest_part(root / "sdk");
    const fs::path pack = newest_part(root / "packs/Microsoft.NETCore.App.Ref");
    const Paths references = newest_first(pack / "ref");

    if (root.empty() || host.empty() || tools.empty() || pack.empty() || references.empty()) {
        return std::nullopt;
    }
    return DotnetSdk{root, host / "libhostfxr.so", tools / "Roslyn/bincore", references.front()};
}

DotnetSdk find_sdk() {
    if (const fs::path chosen = path_from_environment("TROUPE_DOTNET"); !chosen.empty()) {
        if (const auto sdk = sdk_in(chosen)) {
            return *sdk;
        }
        throw std::runtime_error("TROUPE_DOTNET is " + chosen.string() +
                                 ", which has no suitable SDK; " + remedy);
    }

    for (const fs::path& root :
         Paths{path_from_environment("DOTNET_ROOT"), folder_of_program("dotnet"), "/usr/lib/dotnet",
               "/usr/lib64/dotnet", "/usr/share/dotnet", path_from_environment("HOME") / ".dotnet",
               support_folder("csharp") / "dotnet"}) {
        if (const auto sdk = root.is_absolute() ? sdk_in(root) : std::nullopt) {
            return *sdk;
        }
    }
    throw std::runtime_error(std::string(remedy) + ", or set DOTNET_ROOT to where it is");
}

thread_local std::string hostfxr_complaints;

void require_success(int status) {
    if (status < 0) {
        throw std::runtime_error(".NET could not start (" +
                                 std::to_string(static_cast<unsigned>(status)) +
                                 "): " + std::exchange(hostfxr_complaints, "") + remedy);
    }
}

void write_error(const char* text, int size) {
    std::fflush(stdout);
    std::fwrite(text, 1, static_cast<std::size_t>(size), stderr);
}

class CoreClr final : public Machine {
public:
    CoreClr() {
        const DotnetSdk sdk = find_sdk();
        const fs::path assembly = support_folder("csharp") / "Troupe.Host.dll";
        const char* debug = std::getenv("TROUPE_CSHARP_DEBUG");
        const bool optimises = debug == nullptr || std::string_view(debug) != "1";
        identity_ = (optimises ? "" : "debug ") + host::identity_of(assembly) +
                    sdk.references.string() +
                    host::identity_of(sdk.compiler / "Microsoft.CodeAnalysis.CSharp.dll");

        const StartUpScope scope;
        start(sdk, assembly);

        entry<void (*)(const char*, const char*, int, decltype(&write_error))>("Start")(
            sdk.compiler.c_str(), sdk.references.c_str(), optimises ? 1 : 0, write_error);
        ask_ = entry<decltype(ask_)>("Ask");
        call_hook_ = entry<decltype(call_hook_)>("CallHook");
    }

    bool ask(Request request, const TroupeRuntime& runtime, std::span<const TroupeValue> arguments,
             TroupeValue& answer) override {
        return ask_(static_cast<int>(request), &runtime, arguments.data(),
                    static_cast<int>(arguments.size()), &answer) != 0;
    }

    bool call_hook(const TroupeRuntime& runtime, std::int64_t instance, std::uint32_t hook,
                   const TroupeValue& argument, TroupeValue& answer) override {
        return call_hook_(&runtime, instance, static_cast<int>(hook), &argument, &answer) != 0;
    }

    [[nodiscard]] const std::string& identity() const override { return identity_; }

private:
    void start(const DotnetSdk& sdk, const fs::path& assembly) {
        const auto hostfxr = platform::Library::load(sdk.hostfxr);
        hostfxr.function<hostfxr_set_error_writer_fn>("hostfxr_set_error_writer")(
            [](const char* line) { hostfxr_complaints.append(line).append("; "); });

        const fs::path settings = fs::path(assembly).replace_extension("runtimeconfig.json");
        const hostfxr_initialize_parameters parameters{
            .size = sizeof(parameters), .host_path = nullptr, .dotnet_root = sdk.root.c_str()};
        hostfxr_handle context = nullptr;
        require_success(hostfxr.function<hostfxr_initialize_for_runtime_config_fn>(
            "hostfxr_initialize_for_runtime_config")(settings.c_str(), &parameters, &context));

        const auto delegate = [&](hostfxr_delegate_type type) {
            void* function = nullptr;
            require_success(hostfxr.function<hostfxr_get_runtime_delegate_fn>(
                "hostfxr_get_runtime_delegate")(context, type, &function));
            return function;
        };
        find_entry_ = reinterpret_cast<get_function_pointer_fn>(delegate(hdt_get_function_pointer));
        require_success(reinterpret_cast<load_assembly_fn>(delegate(hdt_load_assembly))(
            assembly.c_str(), nullptr, nullptr));
    }

    template <class Pointer>
    Pointer entry(const char* name) const {
        void* function = nullptr;
        // NOLINTNEXTLINE(performance-no-int-to-ptr): the macro is hostfxr's.
        const char* unmanaged = UNMANAGEDCALLERSONLY_METHOD;
        require_success(find_entry_("TroupeHost.Entry, Troupe.Host", name, unmanaged, nullptr,
                                    nullptr, &function));
        return reinterpret_cast<Pointer>(function);
    }

    std::string identity_;
    get_function_pointer_fn find_entry_ = nullptr;
    int (*ask_)(int, const TroupeRuntime*, const TroupeValue*, int, TroupeValue*) = nullptr;
    int (*call_hook_)(const TroupeRuntime*, std::int64_t, int, const TroupeValue*,
                      TroupeValue*) = nullptr;
};

Machine& core_clr() {
    // .NET cannot be stopped, and a world may outlive this plug-in's static objects.
    static Machine& machine = *new CoreClr();
    return machine;
}

constexpr Language language{Syntax::csharp, "csharp", ".cs", core_clr};

} // namespace

} // namespace troupe::managed

extern "C" [[gnu::visibility("default")]] const TroupeHost* troupe_host() {
    return &troupe::managed::host_table(troupe::managed::language);
}
