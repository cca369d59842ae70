#include "sdk/generators.hpp"

namespace troupe::detail {

SdkFiles csharp_sdk(const SdkSubject&) {
    return {};
}

} // namespace troupe::detail
