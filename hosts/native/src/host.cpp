// The host of C and C++: each script is compiled into a shared library, which calls services
// directly.

#include "builder.hpp"
#include "call.hpp"
#include "link.hpp"

#include <host/host_table.hpp>
#include <host/values.hpp>

#include <algorithm>
#include <cstdio>
#include <list>
#include <utility>

namespace troupe::native {

namespace {

static_assert(std::extent_v<decltype(TroupeEntry::hooks)> == troupe_max_hooks);

/// One version of a script, with one version of each header that it includes.
struct Program {
    std::uint64_t version = 0;
    Build build;
    std::vector<std::uint64_t> header_versions;
    std::shared_ptr<Image> shared_image;
};

class NativeHost {
public:
    explicit NativeHost(const TroupeRuntime& runtime) : runtime_(runtime), builder_(runtime) {
        for (const TroupeService* service : std::span(runtime.services, runtime.service_count)) {
            services_.push_back({service->call, service});
        }
        Call::intercept_terminate();
    }

    /// Worlds share nothing.
    static std::nullptr_t lock() { return {}; }

    const TroupeFailure* compile(const TroupeSource& source) {
        const Build& build = program_for(source).build;
        return build.failure ? failure.report(*build.failure) : nullptr;
    }

    void forget(std::uint64_t version) {
        programs_.remove_if([&](const Program& program) {
            return program.version == version ||
                   std::ranges::count(program.header_versions, version) != 0;
        });
    }

    const TroupeFailure* instantiate(const TroupeSource& source, const TroupeValue& properties,
                                     TroupeScript*& script) {
        Program& program = program_for(source);
        if (program.build.failure) {
            return failure.report(*program.build.failure);
        }

        const std::shared_ptr<Image> image = image_for(program);
        std::unique_ptr<Instance> instance(
            new Instance{{}, runtime_, closures_, image, image->pristine()});
        instance->properties = copy_for_script(properties, instance->memory);
        for (std::size_t hook = 0; hook < runtime_.hook_count; ++hook) {
            instance->hooks |= image->entry().hooks[hook] != nullptr ? 1U << hook : 0;
        }

        if (const std::optional<Fault> fault = construct(*instance)) {
            discard(std::move(instance));
            return failure.report(image->describe(*fault));
        }
        script = instance.release();
        return nullptr;
    }

    const TroupeFailure* call_hook(Instance& instance, std::uint32_t hook,
                                   const TroupeValue* argument) {
        // Text may lie in the variables of another instance, which are about to be swapped out.
        TroupeValue text{};
        if (argument != nullptr && argument->kind == troupe_string) {
            text = copy_for_script(*argument, Call::scratch());
            argument = &text;
        }

        Call call(instance);
        call.run([&] { instance.image->entry().hooks[hook](argument); });
        return outcome_of(call);
    }

    const TroupeFailure* call_closure(std::int64_t reference,
                                      std::span<const TroupeValue> arguments) {
        const Closure closure = *closures_[reference];
        if (closure.owner == nullptr) {
            return failure.report({.message = "the script that made this function has ended"});
        }

        const TroupeValue list =
            copy_for_script(host::items_value(troupe_list, arguments), Call::scratch());
        Call call(*closure.owner);
        call.run([&] { closure.function(list, closure.drop.data); });
        return outcome_of(call);
    }

    static void discard(std::unique_ptr<Instance> instance) {
        Image& image = *instance->image;
        if (const std::optional<Fault> fault = destruct(*instance)) {
            // Troupe has finished with the instance, and can no longer be told.
            const host::Failure late = image.describe(*fault);
            const std::string place = late.path + ":" + std::to_string(late.line) + ": ";
            std::fflush(stdout);
            std::fprintf(stderr, "%swarning: %s\n", late.path.empty() ? "" : place.c_str(),
                         late.message.c_str());
        }

        const std::scoped_lock lock(image.mutex);
        if (image.resident() == instance.get()) {
            image.make_resident(nullptr);
        }
    }

    void retain(std::int64_t reference) { closures_.retain(reference); }
    void release(std::int64_t reference) { closures_.let_go(reference); }

    host::FailureSlot failure;

private:
    /// Also tells Troupe that the running script depends on them.
    [[nodiscard]] std::vector<std::uint64_t> versions_of(const Build& build) const {
        std::vector<std::uint64_t> versions;
        for (const std::string& header : build.headers) {
            const TroupeSource* source = nullptr;
            const bool read = runtime_.read_module(runtime_.context, header.c_str(), &source) != 0;
            versions.push_back(read && source != nullptr ? source->version : 0);
        }
        return versions;
    }

    Program& program_for(const TroupeSource& source) {
        for (Program& program : programs_) {
            if (program.version == source.version &&
                program.header_versions == versions_of(program.build)) {
                return program;
            }
        }

        Program program{source.version, builder_.build(source)};
        program.header_versions = versions_of(program.build);
        return programs_.emplace_back(std::move(program));
    }

    std::shared_ptr<Image> image_for(Program& program) const {
        if (program.shared_image) {
            return program.shared_image;
        }

        const Build& build = program.build;
        auto image = Image::load(build.library, build.layout, link_to(runtime_, services_));
        program.shared_image = Image::can_be_shared(build.layout) ? image : nullptr;
        return image;
    }

    /// The schema comes first if it can, so that initializers see its defaults.
    static std::optional<Fault> construct(Instance& instance) {
        const TroupeEntry& entry = instance.image->entry();
        const std::span constructors = instance.image->constructors();

        std::vector<void (*)()> steps(constructors.begin(), constructors.end());
        if (entry.declare_schema != nullptr) {
            steps.insert(entry.schema_needs_constructors != 0 ? steps.end() : steps.begin(),
                         entry.declare_schema);
        }

        Call call(instance);
        for (auto step = steps.begin(); step != steps.end() && !call.failed(); ++step) {
            call.run(*step);
        }
        return call.finish();
    }

    static std::optional<Fault> destruct(Instance& instance) {
        Call call(instance, Call::Services::closed);
        for (const auto& [reference, closure] : std::exchange(instance.lent, {})) {
            closure->owner = nullptr;
            if (closure->drop.function != nullptr) {
                instance.spent.push_back(closure->drop);
            }
        }
        static_cast<void>(call.finish());

        // A destructor may make another static object.
        for (std::unique_lock lock(instance.image->mutex); !instance.endings.empty(); lock.lock()) {
            const Ending ending = instance.endings.back();
            instance.endings.pop_back();
            lock.unlock();
            call.run([&] { ending.function(ending.data); });
        }

        const std::span destructors = instance.image->destructors();
        std::for_each(destructors.rbegin(), destructors.rend(),
                      [&](void (*destructor)()) { call.run(destructor); });
        return call.finish();
    }

    const TroupeFailure* outcome_of(Call& call) {
        const std::optional<Fault>& fault = call.finish();
        return fault ? failure.report(call.instance().image->describe(*fault)) : nullptr;
    }

    Closures closures_;
    const TroupeRuntime& runtime_;
    Builder builder_;
    std::vector<TroupeLinkedService> services_;
    std::list<Program> programs_;
};

} // namespace

} // namespace troupe::native

extern "C" __attribute__((visibility("default"))) const TroupeHost* troupe_host() {
    return &troupe::host::table_for<troupe::native::NativeHost, troupe::native::Instance>;
}
