#include "sdk/generators.hpp"

namespace troupe::detail {

SdkFiles c_sdk(const SdkSubject&) {
    return {};
}

} // namespace troupe::detail
