#pragma once

#include <troupe/space/install.hpp>
#include <troupe/space/pose.hpp>
#include <troupe/space/radius.hpp>
#include <troupe/space/reparent.hpp>
#include <troupe/space/rotation.hpp>
#include <troupe/space/transform.hpp>
#include <troupe/space/vectors.hpp>
