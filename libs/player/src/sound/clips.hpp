#pragma once

#include "sdl.hpp"

#include <troupe/ecs/fwd.hpp>

#include <SDL_mixer.h>

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>

namespace troupe::detail {

using SoundSamples = std::shared_ptr<Mix_Chunk>;
using SoundStream = SdlOwned<Mix_Music, Mix_FreeMusic>;

/// Loads sounds by URI while a `SoundDevice` is open. One that does not load is null, and is
/// reported the first time.
class Clips {
public:
    /// The largest file that is decoded whole.
    static constexpr std::uintmax_t max_decoded_file_bytes = std::uintmax_t{64} << 20U;

    explicit Clips(World& world) : world_(world) {}

    /// Decoded once and kept. A pitch other than 1 costs a resampled copy.
    SoundSamples samples(const std::string& uri, float pitch);

    /// Decoded as it plays.
    SoundStream stream(const std::string& uri);

private:
    SoundSamples decode(const std::string& uri);
    std::optional<std::filesystem::path> file_of(const std::string& uri);
    void give_up(const std::string& uri, const std::filesystem::path& file,
                 const std::string& reason, const std::string& hint);

    World& world_;
    std::map<std::string, SoundSamples> decoded_;
    std::set<std::string> failed_;
};

} // namespace troupe::detail
