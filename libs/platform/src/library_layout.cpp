#include <link.h>
#include <platform/library_layout.hpp>

#include <algorithm>
#include <cstring>
#include <stdexcept>
#include <string_view>
#include <utility>
#include <vector>

namespace troupe::platform {

namespace {

using Segment = ElfW(Phdr);

[[noreturn]] void refuse_library() {
    throw std::runtime_error("the compiler did not make a shared library for this machine");
}

template <class T>
T read_at(std::string_view bytes, std::size_t offset) {
    if (offset > bytes.size() || bytes.size() - offset < sizeof(T)) {
        refuse_library();
    }

    T value;
    std::memcpy(&value, bytes.data() + offset, sizeof(T));
    return value;
}

std::vector<Segment> segments_of(std::string_view library) {
    const auto header = read_at<ElfW(Ehdr)>(library, 0);
    if (!library.starts_with(ELFMAG) || header.e_phentsize != sizeof(Segment)) {
        refuse_library();
    }

    std::vector<Segment> segments(header.e_phnum);
    for (std::size_t index = 0; index < segments.size(); ++index) {
        segments[index] = read_at<Segment>(library, header.e_phoff + index * sizeof(Segment));
    }
    return segments;
}

void find_variables(const std::vector<Segment>& segments, LibraryLayout& layout) {
    const auto sealed = std::ranges::find(segments, ElfW(Word){PT_GNU_RELRO}, &Segment::p_type);
    const std::size_t sealed_end = sealed != segments.end() ? sealed->p_vaddr + sealed->p_memsz : 0;

    for (const Segment& segment : segments) {
        const std::size_t begin = std::max<std::size_t>(segment.p_vaddr, sealed_end);
        const std::size_t end = segment.p_vaddr + segment.p_memsz;
        layout.has_other_variables |= segment.p_type == PT_TLS;
        layout.size = std::max(layout.size, end);

        if (segment.p_type == PT_LOAD && (segment.p_flags & PF_W) != 0 && begin < end) {
            layout.has_other_variables |= layout.variables.size != 0;
            layout.variables = {begin, end - begin};
        }
    }
}

bool imports_threads(std::string_view names) {
    const auto starters = {"pthread_create", "thrd_create", "_M_start_thread", "GOMP_parallel",
                           "__kmpc_fork_call"};
    return std::ranges::any_of(
        starters, [&](const char* name) { return names.find(name) != std::string_view::npos; });
}

} // namespace

LibraryLayout take_over(std::string& library) {
    const std::vector<Segment> segments = segments_of(library);
    const auto dynamic = std::ranges::find(segments, ElfW(Word){PT_DYNAMIC}, &Segment::p_type);
    if (dynamic == segments.end()) {
        refuse_library();
    }

    LibraryLayout layout;
    find_variables(segments, layout);

    Extent names;
    for (std::size_t offset = dynamic->p_offset;; offset += sizeof(ElfW(Dyn))) {
        auto entry = read_at<ElfW(Dyn)>(library, offset);
        auto& value = entry.d_un.d_val;

        switch (entry.d_tag) {
        case DT_INIT_ARRAY:
            layout.constructors.offset = value;
            break;
        case DT_INIT_ARRAYSZ:
            layout.constructors.size = std::exchange(value, 0);
            break;
        case DT_FINI_ARRAY:
            layout.destructors.offset = value;
            break;
        case DT_FINI_ARRAYSZ:
            layout.destructors.size = std::exchange(value, 0);
            break;
        case DT_STRTAB:
            names.offset = value; // The first segment lies in memory as it does in the file.
            break;
        case DT_STRSZ:
            names.size = value;
            break;
        case DT_NULL:
            layout.starts_threads = imports_threads(library.substr(names.offset, names.size));
            return layout;
        default:
            break;
        }
        std::memcpy(&library[offset], &entry, sizeof(entry));
    }
}

} // namespace troupe::platform
