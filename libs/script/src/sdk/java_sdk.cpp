#include "sdk/generators.hpp"

namespace troupe::detail {

SdkFiles java_sdk(const SdkSubject&) {
    return {};
}

} // namespace troupe::detail
