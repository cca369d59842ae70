#include "sound/clips.hpp"

#include "sound/sound_device.hpp"

#include <troupe/scene/loading.hpp>
#include <troupe/scene/outbox.hpp>

#include <algorithm>
#include <cmath>

namespace troupe::detail {
namespace {

constexpr const char* sound_formats_hint = "a clip is a WAV, Ogg Vorbis, Opus, FLAC or MP3 file";

/// SDL_mixer has no pitch. Claiming another rate for the samples, and converting back, gives one.
SoundSamples with_pitch(const Mix_Chunk& clip, float pitch) {
    const auto claimed_rate = static_cast<int>(SoundDevice::rate * std::clamp(pitch, 0.25F, 4.0F));
    const SdlOwned<SDL_AudioStream, SDL_FreeAudioStream> converter(
        SDL_NewAudioStream(SoundDevice::format, SoundDevice::speakers, claimed_rate,
                           SoundDevice::format, SoundDevice::speakers, SoundDevice::rate));
    if (!converter) {
        return nullptr;
    }

    // In pieces, since the converter's own buffers grow to many times what it is given at once.
    constexpr Uint32 piece = 1U << 16U;
    for (Uint32 done = 0; done < clip.alen; done += piece) {
        SDL_AudioStreamPut(converter.get(), clip.abuf + done,
                           static_cast<int>(std::min(piece, clip.alen - done)));
    }
    SDL_AudioStreamFlush(converter.get());

    const int size = std::max(0, SDL_AudioStreamAvailable(converter.get()));
    const auto bytes = std::make_shared<std::vector<Uint8>>(size);
    SDL_AudioStreamGet(converter.get(), bytes->data(), size);

    return {Mix_QuickLoad_RAW(bytes->data(), size),
            [bytes](Mix_Chunk* chunk) { Mix_FreeChunk(chunk); }};
}

} // namespace

SoundSamples Clips::samples(const std::string& uri, float pitch) {
    const auto [entry, is_new] = decoded_.try_emplace(uri);
    if (is_new) {
        entry->second = decode(uri);
    }

    const SoundSamples& clip = entry->second;
    return clip && pitch != 1 && !std::isnan(pitch) ? with_pitch(*clip, pitch) : clip;
}

SoundStream Clips::stream(const std::string& uri) {
    const std::optional<std::filesystem::path> file = file_of(uri);
    if (!file) {
        return nullptr;
    }

    SoundStream music(Mix_LoadMUS_RW(SDL_RWFromFile(file->string().c_str(), "rb"), 1));
    if (!music) {
        give_up(uri, *file, Mix_GetError(), sound_formats_hint);
    }
    return music;
}

SoundSamples Clips::decode(const std::string& uri) {
    const std::optional<std::filesystem::path> file = file_of(uri);
    if (!file) {
        return nullptr;
    }

    if (std::error_code unknown; file_size(*file, unknown) > max_decoded_file_bytes && !unknown) {
        give_up(uri, *file, "it is over 64 MiB", "play it from an AudioSource with `streaming`");
        return nullptr;
    }

    Mix_Chunk* const chunk = Mix_LoadWAV(file->string().c_str());
    if (chunk == nullptr) {
        give_up(uri, *file, Mix_GetError(), sound_formats_hint);
        return nullptr;
    }
    return {chunk, Mix_FreeChunk};
}

std::optional<std::filesystem::path> Clips::file_of(const std::string& uri) {
    if (uri.empty() || failed_.contains(uri)) {
        return std::nullopt;
    }

    const ResolvedFile found = project_of(world_).resolve(uri);
    if (!found) {
        failed_.insert(uri);
        outbox(world_).warnings.add({Severity::warning, {}, found.problem, found.hint});
        return std::nullopt;
    }
    return found.file;
}

void Clips::give_up(const std::string& uri, const std::filesystem::path& file,
                    const std::string& reason, const std::string& hint) {
    failed_.insert(uri);
    outbox(world_).warnings.add({Severity::warning,
                                 {.file = display_name(file)},
                                 "cannot play " + json_quoted(uri) + ": " + reason,
                                 hint});
}

} // namespace troupe::detail
