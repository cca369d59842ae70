// Scripts: the service table, the lifecycle, and the generated SDKs.
#pragma once

#include <troupe/script/language_sdk.hpp>
#include <troupe/script/scripts.hpp>
#include <troupe/script/service_table.hpp>
#include <troupe/script/tooling.hpp>
