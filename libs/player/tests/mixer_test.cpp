// These listen to the real mixer, through SDL's driver that writes its output to a file.

#include "scratch_folder.hpp"

#include <troupe/player/mixer.hpp>
#include <troupe/scene/audio.hpp>
#include <troupe/scene/loading.hpp>
#include <troupe/scene/outbox.hpp>
#include <troupe/space/transform.hpp>

#include <gmock/gmock.h>

#include <chrono>
#include <fstream>
#include <thread>

namespace mixer_test {

using namespace troupe;
using testing::HasSubstr;

constexpr int loudness = 10'000;

/// A tenth of a second of a square wave of 600 cycles a second, at the mixer's own rate.
std::string tone_file() {
    std::string file;
    const auto add = [&](std::uint32_t number, int bytes) {
        for (int byte = 0; byte < bytes; ++byte) {
            file += static_cast<char>(number >> (8 * byte));
        }
    };

    constexpr std::uint32_t samples = 4800;
    file += "RIFF";
    add(36 + 2 * samples, 4);
    file += "WAVEfmt ";
    for (const std::uint32_t word : {16, 0x1'0001, 48'000, 96'000, 0x10'0002}) {
        add(word, 4);
    }
    file += "data";
    add(2 * samples, 4);
    for (std::uint32_t sample = 0; sample < samples; ++sample) {
        add(sample / 40 % 2 == 0 ? loudness : -loudness, 2);
    }
    return file;
}

struct Heard {
    /// The loudest sample, with the clip's own at 1.
    double left = 0;
    double right = 0;

    int cycles = 0;
};

class Mixing : public testing::Test {
protected:
    Mixing() {
        setenv("SDL_AUDIODRIVER", "disk", 1);
        setenv("SDL_DISKAUDIOFILE", (folder.path() / "output").c_str(), 1);
        setenv("SDL_DISKAUDIODELAY", "2", 1);

        folder.write("assets/tone.wav", tone_file());
        Diagnostics diagnostics;
        install_scene(world, Project(folder.path()), diagnostics);
        mixer.emplace(world);
    }

    ~Mixing() override { unsetenv("SDL_AUDIODRIVER"); }

    static AudioSource hum() {
        return {.clip = "asset://tone", .play_on_start = true, .loop = true};
    }

    /// Updates the mixer, and then listens for a fifth of a second of its output.
    Heard listen(double seconds = 0) {
        constexpr std::size_t already_mixed = 16'384;
        constexpr std::size_t length = 38'400;

        mixer->update(seconds);
        const std::size_t start = file_size(folder.path() / "output") + already_mixed;
        while (file_size(folder.path() / "output") < start + length) {
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        }
        return measure(start, length);
    }

    /// Of those bytes of the output, which never stops growing.
    Heard measure(std::size_t start, std::size_t length) const {
        std::vector<std::int16_t> samples(length / 2);
        std::ifstream(folder.path() / "output", std::ios::binary)
            .seekg(static_cast<std::streamoff>(start))
            .read(reinterpret_cast<char*>(samples.data()), static_cast<std::streamsize>(length));

        Heard heard;
        for (std::size_t at = 2; at + 1 < samples.size(); at += 2) {
            heard.left = std::max(heard.left, std::abs(samples[at]) / double{loudness});
            heard.right = std::max(heard.right, std::abs(samples[at + 1]) / double{loudness});
            heard.cycles += samples[at - 2] > 0 && samples[at] <= 0 ? 1 : 0;
        }
        return heard;
    }

    test_support::ScratchFolder folder;
    World world;
    std::optional<Mixer> mixer;
};

TEST_F(Mixing, ASourceIsHeardAtItsVolumeTimesItsBusesStreamedOrNot) {
    EXPECT_TRUE(mixer->audible());

    for (const bool streaming : {false, true}) {
        AudioSource source = hum();
        source.streaming = streaming;
        source.bus = "music";
        const Entity entity = world.spawn(source);

        set_bus_volume(world, "music", 1);
        set_bus_volume(world, master_bus, 1);
        const Heard heard = listen();
        EXPECT_NEAR(heard.left, 1, 0.01);
        EXPECT_NEAR(heard.right, 1, 0.01);
        EXPECT_NEAR(heard.cycles, 120, 1);

        world.get_mut<AudioSource>(entity).volume = 0.5F;
        set_bus_volume(world, "music", 0.5F);
        set_bus_volume(world, master_bus, 0.5F);
        EXPECT_NEAR(listen().left, 0.125, 0.01);

        world.clock().pause();
        EXPECT_EQ(listen().left, 0);
        world.clock().resume();
        EXPECT_NEAR(listen().left, 0.125, 0.01);

        world.destroy(entity);
        EXPECT_EQ(listen().left, 0);
    }
}

TEST_F(Mixing, ASoundStopsWithItsEntityOnEveryPath) {
    const std::function<void(Entity)> endings[] = {
        [&](Entity entity) { stop_sound(world, entity); },
        [&](Entity entity) { world.remove<AudioSource>(entity); },
        [&](Entity entity) { world.set_enabled(world.parent(entity), false); },
        [&](Entity entity) { world.destroy(world.parent(entity)); },
        [&](Entity) { world.clear(); },
    };

    for (const auto& end : endings) {
        const Entity entity = world.spawn(AudioSource{.clip = "asset://tone", .loop = true});
        world.set_parent(entity, world.spawn());
        EXPECT_EQ(listen().left, 0);

        play_sound(world, entity);
        play_sound(world, entity);
        EXPECT_NEAR(listen().left, 1, 0.01);

        end(entity);
        EXPECT_EQ(listen().left, 0);
        EXPECT_EQ(mixer->sounds(), 0U);
    }
}

TEST_F(Mixing, ASoundPlayedOnceIsHeardWholeEvenInAPause) {
    world.clock().pause();
    play_sound_once(world, {.clip = "asset://tone", .loop = true});
    listen();
    mixer->update(0);

    EXPECT_EQ(measure(0, file_size(folder.path() / "output")).cycles, 60);
    EXPECT_EQ(mixer->sounds(), 0U);
}

TEST_F(Mixing, PitchChangesTheNoteAndFadingInFollowsTheFrames) {
    AudioSource source = hum();
    source.pitch = 2;
    source.fade_in = 2;
    world.spawn(source);

    EXPECT_EQ(listen(1).left, 0);
    const double halfway = listen(1).left;
    const Heard whole = listen(1);

    EXPECT_NEAR(halfway / whole.left, 0.5, 0.02);
    EXPECT_NEAR(whole.cycles, 240, 6);
}

TEST_F(Mixing, ASourceWithARangeFadesAndPansAboutTheListener) {
    AudioSource source = hum();
    source.range = 20;
    world.spawn(source, Transform2D{.position = {105, 0}});
    world.spawn(AudioListener{.primary = false}, Transform2D{});
    const Entity listener = world.spawn(AudioListener{}, Transform2D{.position = {100, 0}});

    Heard heard = listen();
    EXPECT_NEAR(heard.right, 0.75, 0.01);
    EXPECT_NEAR(heard.left, 0.375, 0.01);

    world.get_mut<Transform2D>(listener).rotation = 3.14159F;
    heard = listen();
    EXPECT_NEAR(heard.left, 0.75, 0.01);
    EXPECT_NEAR(heard.right, 0.375, 0.01);

    world.get_mut<Transform2D>(listener).position.y = 30;
    EXPECT_EQ(listen().left, 0);
}

TEST_F(Mixing, AMissingOrCorruptClipIsOneWarningAndTheRestPlayOn) {
    folder.write("assets/empty.wav", "");
    folder.write("assets/cut.wav", tone_file().substr(0, 30));
    folder.write("assets/noise.ogg", "OggS" + std::string(5000, 'x'));
    folder.write("assets/prose.mp3", std::string(5000, 'x'));
    world.spawn(hum());

    for (const char* clip :
         {"asset://absent", "asset://empty", "asset://cut", "asset://noise", "asset://prose"}) {
        for (const bool streaming : {true, false, true}) {
            play_sound_once(world, {.clip = clip, .streaming = streaming});
            mixer->update(0);
        }

        const Diagnostics warnings = std::exchange(outbox(world).warnings, {});
        EXPECT_EQ(warnings.warning_count(), 1U) << clip;
        EXPECT_THAT(warnings.to_text(), HasSubstr(clip));
    }
    EXPECT_NEAR(listen().left, 1, 0.01);
}

TEST_F(Mixing, AFloodOfSoundsDoesNotPushOutTheMusic) {
    world.spawn(hum());
    for (int shot = 0; shot < 1000; ++shot) {
        play_sound_once(world, {.clip = "asset://tone", .volume = 0});
    }

    EXPECT_NEAR(listen().left, 1, 0.01);
    EXPECT_EQ(mixer->sounds(), Mixer::max_sounds);
}

TEST_F(Mixing, WithNoDeviceItPlaysOnUnheard) {
    EXPECT_THROW(Mixer{world}, Error);

    mixer.reset();
    setenv("SDL_AUDIODRIVER", "absent", 1);
    mixer.emplace(world);
    world.spawn(hum());
    mixer->update(0);

    EXPECT_FALSE(mixer->audible());
    EXPECT_EQ(mixer->sounds(), 1U);
    EXPECT_TRUE(outbox(world).warnings.empty());
}

} // namespace mixer_test
