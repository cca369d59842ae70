#pragma once

// Checkpoints, save files, deltas and the state hash, all by way of reflection.

#include <troupe/ecs.hpp>
#include <troupe/snapshot/checkpoint.hpp>
#include <troupe/snapshot/delta.hpp>
#include <troupe/snapshot/history.hpp>
#include <troupe/snapshot/migrations.hpp>
#include <troupe/snapshot/save.hpp>
#include <troupe/snapshot/state_hash.hpp>
