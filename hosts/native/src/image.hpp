// Each instance has its own copy of the script's file-level and static variables. Loading the
// library once for each would cost pages and a time that grows with their number. So instances
// share one image, and their variables are copied in and out of it as they take turns. Addresses
// are the same for all, so a variable may point at another.
//
// Where the variables are many, or another thread may be using them, each instance loads an image
// of its own instead.
#pragma once

#include "places.hpp"
#include "troupe_link.h"

#include <troupe/script/abi.h>

#include <platform/libraries.hpp>
#include <platform/library_layout.hpp>

#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <span>

namespace troupe::native {

struct Instance;

/// A failure whose place has not been looked up yet.
struct Fault {
    std::string message;
    Stack stack;
};

/// One library, loaded at one address.
class Image : public TroupeLink {
public:
    /// Runs none of the script's code. Throws std::runtime_error.
    static std::shared_ptr<Image> load(const std::filesystem::path& library,
                                       const platform::LibraryLayout& layout,
                                       const TroupeLink& link);

    Image(const Image&) = delete;
    Image& operator=(const Image&) = delete;
    ~Image();

    [[nodiscard]] static bool can_be_shared(const platform::LibraryLayout& layout);

    [[nodiscard]] const TroupeEntry& entry() const { return *entry_; }
    [[nodiscard]] std::span<void (*const)()> constructors() const;
    [[nodiscard]] std::span<void (*const)()> destructors() const;

    /// The variables as they are before any code has run; empty if the image is not shared.
    [[nodiscard]] const std::vector<std::byte>& pristine() const { return pristine_; }

    /// The instance whose variables are in the image, if any.
    [[nodiscard]] Instance* resident() const { return resident_; }

    /// Null drops the resident's variables.
    void make_resident(Instance* instance);

    /// The calls in this image on this thread's stack, short of the frame at `limit`.
    [[nodiscard]] Stack stack_below(const void* limit) const;

    /// Cached, since ten thousand instances may fail alike.
    [[nodiscard]] host::Failure describe(const Fault& fault);

    /// Keeps the first fault of the script's other threads, until it is taken.
    void report_stray(std::string message);
    [[nodiscard]] bool has_stray() const { return has_stray_.load(std::memory_order_relaxed); }
    [[nodiscard]] Fault take_stray();

    /// Guards what the script's other threads may touch: the above, and the resident's `endings`.
    std::mutex mutex;

    /// The instance of the innermost call that is running in this image.
    Instance* running = nullptr;

private:
    Image(std::filesystem::path library, const platform::LibraryLayout& layout,
          const TroupeLink& link);

    std::filesystem::path library_;
    platform::LibraryLayout layout_;
    platform::Library loaded_;
    std::byte* base_ = nullptr;
    const TroupeEntry* entry_ = nullptr;
    std::vector<std::byte> pristine_;
    Instance* resident_ = nullptr;
    std::map<Stack, host::Failure> located_;
    Fault stray_;
    std::atomic<bool> has_stray_ = false;
};

/// Every return address on this thread's stack, short of the frame at `limit` unless that is null.
[[nodiscard]] std::vector<void*> return_addresses(const void* limit);

} // namespace troupe::native
