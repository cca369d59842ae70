#include <troupe/ecs/error.hpp>
#include <troupe/scene/diagnostics.hpp>
#include <troupe/scene/files.hpp>

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace troupe {
namespace {

constexpr mode_t readable_and_writable = 0666;

class Descriptor {
public:
    Descriptor(const std::filesystem::path& file, int flags)
        : number_(::open(file.c_str(), flags | O_CLOEXEC, readable_and_writable)) {}
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;

    ~Descriptor() {
        if (is_open()) {
            ::close(number_);
        }
    }

    bool is_open() const { return number_ >= 0; }
    bool set_mode(mode_t mode) const { return ::fchmod(number_, mode) == 0; }
    bool flush() const { return ::fsync(number_) == 0; }

    bool write(std::string_view bytes) const {
        while (!bytes.empty()) {
            const ssize_t written = ::write(number_, bytes.data(), bytes.size());
            if (written < 0 && errno != EINTR) {
                return false;
            }
            bytes.remove_prefix(written < 0 ? 0 : static_cast<std::size_t>(written));
        }
        return true;
    }

private:
    int number_;
};

[[noreturn]] void fail_to_write(const std::filesystem::path& file, int cause) {
    throw Error(fmt::format("cannot write {}: {}", display_name(file),
                            std::generic_category().message(cause)));
}

} // namespace

void write_file_atomically(const std::filesystem::path& file, std::string_view bytes) {
    struct stat old{};
    const bool exists = ::stat(file.c_str(), &old) == 0;

    if (exists && !S_ISREG(old.st_mode)) {
        const Descriptor device(file, O_WRONLY);
        if (!device.is_open() || !device.write(bytes)) {
            fail_to_write(file, errno);
        }
        return;
    }

    // A rename would replace even a file that its owner has made read-only.
    if (exists && ::access(file.c_str(), W_OK) != 0) {
        fail_to_write(file, errno);
    }

    std::error_code error;
    const std::filesystem::path target =
        exists ? std::filesystem::canonical(file, error) : std::filesystem::absolute(file, error);
    if (error) {
        fail_to_write(file, error.value());
    }

    for (unsigned attempt = 0;; ++attempt) {
        const std::filesystem::path draft =
            target.parent_path() / fmt::format(".troupe-{}-{}.tmp", ::getpid(), attempt);
        const Descriptor output(draft, O_WRONLY | O_CREAT | O_EXCL);
        if (!output.is_open() && errno == EEXIST) {
            continue;
        }

        if (!output.is_open() || (exists && !output.set_mode(old.st_mode)) ||
            !output.write(bytes) || !output.flush() ||
            ::rename(draft.c_str(), target.c_str()) != 0) {
            const int cause = errno;
            ::unlink(draft.c_str());
            fail_to_write(file, cause);
        }
        break;
    }

    // The new file is in place either way, and some file systems cannot flush a folder.
    Descriptor(target.parent_path(), O_RDONLY | O_DIRECTORY).flush();
}

} // namespace troupe
