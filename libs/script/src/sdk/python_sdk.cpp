#include "sdk/generators.hpp"

namespace troupe::detail {

SdkFiles python_sdk(const SdkSubject&) {
    return {};
}

} // namespace troupe::detail
