// Finds a JDK and starts it through JNI. The rest of the host is in ../managed.

#include "natives.hpp"

#include <host/build_cache.hpp>
#include <host/values.hpp>
#include <managed/machine.hpp>
#include <managed/start_up.hpp>
#include <platform/libraries.hpp>
#include <platform/process.hpp>

#include <algorithm>
#include <bit>
#include <cstdlib>

namespace troupe::managed {

namespace {

namespace fs = std::filesystem;

constexpr const char* remedy =
    "install a JDK, version " TROUPE_JAVA_RELEASE " or later (Debian: default-jdk-headless)";
constexpr const char* machine_library = "lib/server/libjvm.so";

bool is_suitable_jdk(const fs::path& home) {
    std::error_code missing;
    if (!home.is_absolute() || !exists(home / machine_library, missing) ||
        !exists(home / "bin/javac", missing) || !exists(home / "release", missing)) {
        return false;
    }

    constexpr std::string_view key = "JAVA_VERSION=\"";
    const std::string release = host::read_file(home / "release");
    const std::size_t at = release.find(key);
    return at != std::string::npos &&
           std::atoi(&release[at + key.size()]) >= std::atoi(TROUPE_JAVA_RELEASE);
}

fs::path find_jdk() {
    if (fs::path chosen = path_from_environment("TROUPE_JDK"); !chosen.empty()) {
        if (is_suitable_jdk(chosen)) {
            return chosen;
        }
        throw std::runtime_error("TROUPE_JDK is " + chosen.string() +
                                 ", which is no suitable JDK; " + remedy);
    }

    Paths homes{path_from_environment("JAVA_HOME"), folder_of_program("javac").parent_path(),
                "/usr/lib/jvm/default-java"};
    std::ranges::copy(newest_first("/usr/lib/jvm"), std::back_inserter(homes));
    homes.push_back(support_folder("java") / "jdk");

    const auto found = std::ranges::find_if(homes, is_suitable_jdk);
    if (found == homes.end()) {
        throw std::runtime_error(std::string(remedy) + ", or set JAVA_HOME to where it is");
    }
    return *found;
}

/// HotSpot fences the main thread's stack at this size, for every other language too.
std::string stack_option() {
    constexpr std::uint64_t least = 1U << 20U;
    constexpr std::uint64_t most = 1U << 26U;
    return "-Xss" + std::to_string(std::clamp(platform::main_stack_limit(), least, most) / 1024) +
           "k";
}

JavaVM* start_vm(const fs::path& jdk, const fs::path& class_archive) {
    const auto library = platform::Library::load(jdk / machine_library);
    JavaVM* vm = nullptr;
    jsize running = 0;
    library.function<decltype(&JNI_GetCreatedJavaVMs)>("JNI_GetCreatedJavaVMs")(&vm, 1, &running);
    if (running != 0) {
        return vm;
    }

    std::vector<std::string> words{
        stack_option(),
        // The process is Troupe's: its signals, its standard output and its temporary files.
        "-Xrs", "-XX:+DisplayVMOutputToStderr", "-Xlog:disable",
        "-Xlog:all=warning,cds*=off:stderr", "-XX:-UsePerfData",
        // Otherwise the working folder would be searched for classes.
        "-Djava.class.path=/dev/null",
        // An error must name its line however hot the code is.
        "-XX:-OmitStackTraceInFastThrow",
        // Scripts do the same on every machine.
        "-Dfile.encoding=UTF-8", "-Duser.language=en", "-Duser.country=US"};

    // The archive suits only the JDK that made it, as it was then.
    std::error_code missing;
    if (equivalent(jdk, class_archive.parent_path() / "jdk", missing) &&
        last_write_time(class_archive, missing) > last_write_time(jdk / "lib/modules", missing)) {
        words.push_back("-XX:SharedArchiveFile=" + class_archive.string());
    }

    std::vector<JavaVMOption> options(words.size());
    std::ranges::transform(words, options.begin(),
                           [](std::string& word) { return JavaVMOption{word.data(), nullptr}; });
    JavaVMInitArgs settings{JNI_VERSION_10, static_cast<jint>(options.size()), options.data(),
                            JNI_TRUE};

    void* environment = nullptr;
    if (library.function<decltype(&JNI_CreateJavaVM)>("JNI_CreateJavaVM")(&vm, &environment,
                                                                          &settings) != JNI_OK) {
        throw std::runtime_error("the JDK in " + jdk.string() + " could not start");
    }

    // It is attached again as a daemon, like every other.
    vm->DetachCurrentThread();
    return vm;
}

class HotSpot final : public Machine {
public:
    HotSpot() {
        const fs::path jdk = find_jdk();
        const fs::path folder = support_folder("java");
        identity_ = host::identity_of(folder / "host.jar") + host::identity_of(jdk / "lib/modules");

        const StartUpScope scope;
        vm_ = start_vm(jdk, folder / "compiler.jsa");

        JNIEnv* java = environment();
        if (java == nullptr || java->PushLocalFrame(16) != JNI_OK) {
            throw std::runtime_error("this thread cannot run Java");
        }
        load_host(*java, folder);
        java->PopLocalFrame(nullptr);
    }

    bool ask(Request request, const TroupeRuntime& runtime, std::span<const TroupeValue> arguments,
             TroupeValue& answer) override {
        const TroupeValue list = host::items_value(troupe_list, arguments);
        return enter(ask_, answer,
                     {{{.i = static_cast<jint>(request)},
                       {.j = address_of(&runtime)},
                       {.j = address_of(list.items)},
                       {.i = static_cast<jint>(list.size)}}});
    }

    bool call_hook(const TroupeRuntime& runtime, std::int64_t instance, std::uint32_t hook,
                   const TroupeValue& argument, TroupeValue& answer) override {
        const auto [head, payload] = std::bit_cast<std::array<jlong, 2>>(argument);
        return enter(call_hook_, answer,
                     {{{.j = address_of(&runtime)},
                       {.l = pointer_at<_jobject>(instance)},
                       {.i = static_cast<jint>(hook)},
                       {.j = head},
                       {.j = payload}}});
    }

    [[nodiscard]] const std::string& identity() const override { return identity_; }

private:
    /// Attaches the thread until it ends. Null if it cannot.
    [[nodiscard]] JNIEnv* environment() const {
        void* java = nullptr;
        if (vm_->GetEnv(&java, JNI_VERSION_10) != JNI_OK &&
            vm_->AttachCurrentThreadAsDaemon(&java, nullptr) == JNI_OK) {
            platform::at_thread_end(
                [](void* vm) { static_cast<JavaVM*>(vm)->DetachCurrentThread(); }, vm_);
        }
        return static_cast<JNIEnv*>(java);
    }

    /// An entry returns 0 for nil, or the address of its answer, which is negated for a failure.
    bool enter(jmethodID entry, TroupeValue& answer, const std::array<jvalue, 5>& arguments) const {
        static constexpr std::array breakdown{host::text_value(""), host::integer_value(0),
                                              host::text_value("Java is out of memory or stack")};

        JNIEnv* java = environment();
        const jlong outcome =
            java != nullptr ? java->CallStaticLongMethodA(entries_, entry, arguments.data()) : 0;
        if (java == nullptr || java->ExceptionCheck() == JNI_TRUE) {
            if (java != nullptr) {
                java->ExceptionClear();
            }
            answer = host::items_value(troupe_list, breakdown);
            return false;
        }

        answer = outcome != 0 ? *pointer_at<TroupeValue>(std::abs(outcome)) : TroupeValue{};
        return outcome >= 0;
    }

    /// The host's classes are handed over as bytes. A class path could not name a folder whose
    /// letters the locale lacks.
    void load_host(JNIEnv& java, const fs::path& folder) {
        const auto checked = [&](auto result) {
            if (java.ExceptionCheck() == JNI_TRUE) {
                java.ExceptionDescribe();
                throw std::runtime_error("the classes in " + folder.string() + " could not start");
            }
            return result;
        };

        jclass loaders = checked(java.FindClass("java/lang/ClassLoader"));
        jobject system = checked(java.CallStaticObjectMethod(
            loaders,
            java.GetStaticMethodID(loaders, "getSystemClassLoader", "()Ljava/lang/ClassLoader;")));

        const std::string code = host::read_file(folder / "ImageLoader.class");
        jclass image_loader =
            checked(java.DefineClass(nullptr, system, reinterpret_cast<const jbyte*>(code.data()),
                                     static_cast<jsize>(code.size())));
        jmethodID make = checked(java.GetMethodID(
            image_loader, "<init>", "(Ljava/lang/String;Ljava/lang/ClassLoader;[B)V"));
        jobject loader =
            checked(java.NewObject(image_loader, make, java.NewStringUTF("troupe"), system,
                                   bytes_for(java, host::read_file(folder / "host.jar"))));

        const auto load = [&](const char* name) {
            jmethodID method =
                java.GetMethodID(loaders, "loadClass", "(Ljava/lang/String;)Ljava/lang/Class;");
            return static_cast<jclass>(
                checked(java.CallObjectMethod(loader, method, java.NewStringUTF(name))));
        };

        checked(register_natives(java, load("troupe.internal.Native")));
        entries_ = static_cast<jclass>(java.NewGlobalRef(load("troupe.host.Entry")));
        ask_ = checked(java.GetStaticMethodID(entries_, "ask", "(IJJI)J"));
        call_hook_ =
            checked(java.GetStaticMethodID(entries_, "callHook", "(JLjava/lang/Object;IJJ)J"));
    }

    std::string identity_;
    JavaVM* vm_ = nullptr;
    jclass entries_ = nullptr;
    jmethodID ask_ = nullptr;
    jmethodID call_hook_ = nullptr;
};

Machine& hotspot() {
    // Java cannot start twice, and a world may outlive this plug-in's static objects.
    static Machine& machine = *new HotSpot();
    return machine;
}

constexpr Language language{Syntax::java, "java", ".java", hotspot};

} // namespace

} // namespace troupe::managed

extern "C" [[gnu::visibility("default")]] const TroupeHost* troupe_host() {
    return &troupe::managed::host_table(troupe::managed::language);
}
