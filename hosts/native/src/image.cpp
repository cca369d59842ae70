#include "image.hpp"

#include "instance.hpp"

#include <unwind.h>

#include <cstring>
#include <stdexcept>
#include <utility>

namespace troupe::native {

namespace {

constexpr std::size_t max_shared_variable_bytes = 16384;
constexpr std::size_t max_frames = 256;

platform::Library load_script(const std::filesystem::path& library) {
    try {
        return platform::Library::load_apart(library);
    } catch (const std::runtime_error& error) {
        throw std::runtime_error(std::string("cannot load the compiled script: ") + error.what());
    }
}

} // namespace

std::shared_ptr<Image> Image::load(const std::filesystem::path& library,
                                   const platform::LibraryLayout& layout, const TroupeLink& link) {
    std::shared_ptr<Image> image(new Image(library, layout, link));

    // A thread may outlive its script, so its code and its link must stay.
    if (layout.starts_threads) {
        static std::mutex mutex;
        static auto& kept = *new std::vector<std::shared_ptr<Image>>;
        const std::scoped_lock lock(mutex);
        kept.push_back(image);
    }
    return image;
}

Image::Image(std::filesystem::path library, const platform::LibraryLayout& layout,
             const TroupeLink& link)
    : TroupeLink(link),
      library_(std::move(library)),
      layout_(layout),
      loaded_(load_script(library_)) {
    const auto attach = loaded_.function<const TroupeEntry* (*)(TroupeLink*)>("troupe_attach");
    base_ = platform::module_of(attach).base;
    entry_ = attach(this);

    if (can_be_shared(layout)) {
        const std::byte* variables = base_ + layout.variables.offset;
        pristine_.assign(variables, variables + layout.variables.size);
    }
}

Image::~Image() {
    loaded_.unload();
}

bool Image::can_be_shared(const platform::LibraryLayout& layout) {
    return layout.variables.size <= max_shared_variable_bytes && !layout.has_other_variables &&
           !layout.starts_threads;
}

std::span<void (*const)()> Image::constructors() const {
    return {reinterpret_cast<void (*const*)()>(base_ + layout_.constructors.offset),
            layout_.constructors.size / sizeof(void (*)())};
}

std::span<void (*const)()> Image::destructors() const {
    return {reinterpret_cast<void (*const*)()>(base_ + layout_.destructors.offset),
            layout_.destructors.size / sizeof(void (*)())};
}

void Image::make_resident(Instance* instance) {
    if (instance == resident_) {
        return;
    }

    if (instance != nullptr && !pristine_.empty()) {
        std::byte* variables = base_ + layout_.variables.offset;
        if (resident_ != nullptr) {
            std::memcpy(resident_->variables.data(), variables, pristine_.size());
        }
        std::memcpy(variables, instance->variables.data(), pristine_.size());
    }
    resident_ = instance;
}

Stack Image::stack_below(const void* limit) const {
    Stack stack;
    for (const void* address : return_addresses(limit)) {
        const std::uintptr_t offset =
            reinterpret_cast<std::uintptr_t>(address) - reinterpret_cast<std::uintptr_t>(base_);
        if (offset < layout_.size) {
            stack.push_back(offset);
        }
    }
    return stack;
}

host::Failure Image::describe(const Fault& fault) {
    auto known = located_.find(fault.stack);
    if (known == located_.end()) {
        known = located_.emplace(fault.stack, locate(library_, fault.stack)).first;
    }

    host::Failure failure = known->second;
    failure.message = fault.message;
    return failure;
}

void Image::report_stray(std::string message) {
    const std::scoped_lock lock(mutex);
    if (!has_stray_.exchange(true)) {
        stray_ = {std::move(message), stack_below(nullptr)};
    }
}

Fault Image::take_stray() {
    const std::scoped_lock lock(mutex);
    has_stray_ = false;
    return std::exchange(stray_, {});
}

std::vector<void*> return_addresses(const void* limit) {
    struct Walk {
        std::uintptr_t limit;
        std::vector<void*> addresses;
    } walk{limit != nullptr ? reinterpret_cast<std::uintptr_t>(limit) : UINTPTR_MAX};

    _Unwind_Backtrace(
        [](_Unwind_Context* frame, void* data) {
            Walk& so_far = *static_cast<Walk*>(data);
            if (_Unwind_GetCFA(frame) > so_far.limit || so_far.addresses.size() == max_frames) {
                return _URC_END_OF_STACK;
            }
            // NOLINTNEXTLINE(performance-no-int-to-ptr): the unwinder gives addresses as integers.
            so_far.addresses.push_back(reinterpret_cast<void*>(_Unwind_GetIP(frame)));
            return _URC_NO_REASON;
        },
        &walk);
    return std::move(walk.addresses);
}

} // namespace troupe::native
