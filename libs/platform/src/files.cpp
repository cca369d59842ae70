#include <fcntl.h>
#include <platform/files.hpp>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <string>

namespace troupe::platform {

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

std::error_code last_error() {
    return {errno, std::generic_category()};
}

} // namespace

std::error_code write_denial(const std::filesystem::path& path) {
    return ::access(path.c_str(), W_OK) == 0 ? std::error_code() : last_error();
}

std::error_code replace_file(const std::filesystem::path& file, std::string_view bytes) {
    struct stat old{};
    const bool exists = ::stat(file.c_str(), &old) == 0;

    if (exists && !S_ISREG(old.st_mode)) {
        const Descriptor device(file, O_WRONLY);
        return device.is_open() && device.write(bytes) ? std::error_code() : last_error();
    }

    // A rename would replace even a file that its owner has made read-only.
    std::error_code error = exists ? write_denial(file) : std::error_code();
    if (error) {
        return error;
    }

    const std::filesystem::path target =
        exists ? std::filesystem::canonical(file, error) : std::filesystem::absolute(file, error);
    if (error) {
        return error;
    }

    const std::string stem = ".troupe-" + std::to_string(::getpid()) + "-";
    for (unsigned attempt = 0;; ++attempt) {
        const std::filesystem::path draft =
            target.parent_path() / (stem + std::to_string(attempt) + ".tmp");
        const Descriptor output(draft, O_WRONLY | O_CREAT | O_EXCL);
        if (!output.is_open() && errno == EEXIST) {
            continue;
        }

        if (!output.is_open() || (exists && !output.set_mode(old.st_mode)) ||
            !output.write(bytes) || !output.flush() ||
            ::rename(draft.c_str(), target.c_str()) != 0) {
            error = last_error();
            ::unlink(draft.c_str());
            return error;
        }
        break;
    }

    // The new file is in place either way, and some file systems cannot flush a folder.
    Descriptor(target.parent_path(), O_RDONLY | O_DIRECTORY).flush();
    return {};
}

std::filesystem::path make_private_folder(const std::filesystem::path& prefix) {
    std::string pattern = prefix.string() + "XXXXXX";
    if (::mkdtemp(pattern.data()) == nullptr) {
        const std::error_code error = last_error();
        throw std::system_error(error, "cannot make a folder in " + prefix.parent_path().string());
    }
    return pattern;
}

} // namespace troupe::platform
