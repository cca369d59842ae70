#include <malloc.h>
#include <platform/process.hpp>
#include <pthread.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace troupe::platform {

std::filesystem::path executable_folder() {
    std::error_code unknown;
    return std::filesystem::read_symlink("/proc/self/exe", unknown).parent_path();
}

std::int64_t process_id() {
    return ::getpid();
}

std::uint64_t main_stack_limit() {
    rlimit stack{};
    ::getrlimit(RLIMIT_STACK, &stack);
    return stack.rlim_cur;
}

std::size_t allocated_size(void* block) {
    return ::malloc_usable_size(block);
}

bool fill_randomly(std::span<unsigned char> bytes) {
    return ::getentropy(bytes.data(), bytes.size()) == 0;
}

void abandon_thread() {
    // pthread_exit would unwind through callers that were promised no exception.
    for (;;) {
        ::syscall(SYS_exit, 0);
    }
}

void at_thread_end(void (*function)(void*), void* data) {
    thread_local void (*last_function)(void*) = nullptr;
    static const pthread_key_t key = [] {
        pthread_key_t made{};
        ::pthread_key_create(&made, [](void* kept) { last_function(kept); });
        return made;
    }();

    last_function = function;
    ::pthread_setspecific(key, data);
}

} // namespace troupe::platform
