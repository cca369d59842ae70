#include "studio.hpp"

#include <zlib.h>
#include <zstd.h>

#include <random>

namespace assets_test {

using namespace troupe;
using studio::png_of;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    return text.replace(text.find(from), from.size(), to);
}

std::string base64(std::string_view bytes) {
    const char* digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    for (std::size_t at = 0; at < bytes.size(); at += 3) {
        std::uint32_t group = 0;
        for (std::size_t i = at; i < at + 3; ++i) {
            group = group << 8U | (i < bytes.size() ? static_cast<std::uint8_t>(bytes[i]) : 0U);
        }
        for (std::size_t i = 0; i < 4; ++i) {
            text += at + i <= bytes.size() ? digits[group >> (18 - 6 * i) & 63U] : '=';
        }
    }
    return text;
}

template <typename T>
std::string bytes_of(const std::vector<T>& values) {
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

std::string compressed(std::string bytes, std::string_view how) {
    std::string packed(bytes.size() + 100, '\0');
    if (how == "zstd") {
        packed.resize(ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(), 1));
        return packed;
    }

    z_stream stream{};
    stream.next_in = reinterpret_cast<Bytef*>(bytes.data());
    stream.avail_in = static_cast<uInt>(bytes.size());
    stream.next_out = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_out = static_cast<uInt>(packed.size());
    deflateInit2(&stream, 6, Z_DEFLATED, how == "gzip" ? 31 : 15, 8, Z_DEFAULT_STRATEGY);
    deflate(&stream, Z_FINISH);
    packed.resize(stream.total_out);
    deflateEnd(&stream);
    return how.empty() ? bytes : packed;
}

class Assets : public studio::Studio {
protected:
    /// Has the renderer notice, however coarse the file system's clock.
    void save(const std::string& file, std::string_view bytes) {
        folder.write(file, bytes);
        last_write_time(folder.path() / file,
                        std::filesystem::file_time_type(std::chrono::seconds(++saves_)));
        renderer->reload_changed_assets();
    }

    void expect_placeholder(const std::string& words) {
        draw();
        EXPECT_GT(count('M'), 20) << words;
        EXPECT_THAT(warnings(), ElementsAre(HasSubstr(words)));
        draw();
        EXPECT_THAT(warnings(), IsEmpty());
    }

    /// Nothing may throw, crash or spoil the next load.
    void garble(const std::string& file, const std::string& good) {
        save(file, good);
        draw();
        const Image before = image;

        std::mt19937 dice(1);
        for (int round = 0; round < 150; ++round) {
            std::string bad = good;
            for (auto changes = 1 + dice() % 3; changes > 0; --changes) {
                char& byte = bad[dice() % bad.size()];
                const bool is_digit = byte >= '0' && byte <= '9';
                byte = static_cast<char>(is_digit ? '0' + dice() % 10 : round % 2 ? dice() : byte);
            }
            save(file, round % 10 == 0 ? bad.substr(0, dice() % bad.size()) : bad);
            draw();
        }
        EXPECT_GT(warnings().size(), 1U);

        save(file, good);
        draw();
        EXPECT_TRUE(image.pixels == before.pixels);
    }

private:
    int saves_ = 0;
};

TEST_F(Assets, AMissingImageIsAPlaceholderWithOneWarningUntilItArrives) {
    show(R"({"id": "a", "components": {"Sprite": {"texture": "asset://hero", "size": [4, 4],
                                                  "color": [0, 0, 0, 1]}}},
            {"id": "b", "components": {"Sprite": {"texture": "asset://hero"}}})");
    expect_placeholder(R"(cannot find "asset://hero")");
    EXPECT_FALSE(renderer->reload_changed_assets());

    folder.write("assets/hero.png", png_of({"G"}));
    EXPECT_NE(look(0, 0), 'G') << "not until it is asked to look";
    EXPECT_TRUE(renderer->reload_changed_assets());
    EXPECT_EQ(look(0, 0), 'G');

    save("assets/hero.png", png_of({"B"}));
    EXPECT_EQ(look(0, 0), 'B');
    EXPECT_THAT(warnings(), IsEmpty());
}

TEST_F(Assets, AnImageThatIsDamagedTooLargeOrOutsideTheProjectIsRefused) {
    show(R"({"id": "a", "components": {"Sprite": {"texture": "asset://a.png", "size": [4, 4]}}})");
    const std::string good = png_of({"RGB", "BGR"});

    save("assets/a.png", "");
    expect_placeholder("a.png:0: cannot draw \"asset://a.png\": it is not a PNG");
    save("assets/a.png", good.substr(0, good.size() - 24));
    expect_placeholder("the image is damaged");
    save("assets/a.png", png_of({std::string(8193, 'R')}));
    expect_placeholder("it is 8193 by 1 pixels, and the limit is 8192 a side");

    resize_file(folder.path() / "assets/a.png", 129U << 20U);
    renderer->reload_changed_assets();
    expect_placeholder("it is larger than 128 MiB");

    const test_support::ScratchFolder elsewhere;
    elsewhere.write("private.png", good);
    create_symlink(elsewhere.path() / "private.png", folder.path() / "assets/link.png");
    world.get_mut<Sprite>(entity("a")).texture = "asset://link";
    expect_placeholder("leads outside the project");
}

TEST_F(Assets, AFontIsUsedIfItIsWholeAndOtherwiseTheTextIsMagenta) {
    const std::string font =
        test_support::read_file("/usr/share/fonts/truetype/dejavu/DejaVuSansMono-Bold.ttf");
    if (font.empty()) {
        GTEST_SKIP() << "it needs DejaVu (Debian: fonts-dejavu-core)";
    }

    show(R"({"id": "a", "components": {"Text": {"text": "iii", "size": 4, "font": "asset://f"}}})");
    expect_placeholder("cannot find");
    EXPECT_LT(lit_box()[2] - lit_box()[0], 40);

    save("assets/f.ttf", font);
    draw();
    EXPECT_GT(lit_box()[2] - lit_box()[0], 60) << "its letters are of one width";
    EXPECT_EQ(count('M'), 0);

    save("assets/f.ttf", font.substr(0, font.size() / 2));
    expect_placeholder("the font is cut short");
    save("assets/f.ttf", std::string(font).replace(font.size() / 2, 4, "oops"));
    expect_placeholder("does not match its checksum");
    save("assets/f.ttf", "a font, or so they say");
    expect_placeholder("it is not a TrueType or OpenType font");
}

/// Four cells of two pixels, which fill the four units in the middle of the frame.
class TileMaps : public Assets {
protected:
    TileMaps() {
        folder.write("assets/art/sheet.png", png_of({"RRGGRG", "RRGGBY"}));
        show(R"({"id": "map", "components": {"Transform2D": {"position": [-2, -2]},
                 "Tilemap2D": {"asset": "asset://maps/level", "pixels_per_unit": 1}}})");
    }

    static std::string map_of(const std::string& layers) {
        return R"({"width": 2, "height": 2, "tilewidth": 2, "tileheight": 2,
                   "orientation": "orthogonal",
                   "tilesets": [{"firstgid": 1, "image": "../art/sheet.png",
                                 "tilewidth": 2, "tileheight": 2}],
                   "layers": [)" +
               layers + "]}";
    }

    static std::string layer_of(const std::string& data, const std::string& more = "") {
        return R"({"type": "tilelayer", "width": 2, "height": 2, )" + more + R"( "data": )" + data +
               "}";
    }

    void save_map(const std::string& text) { save("assets/maps/level.tmj", text); }
};

TEST_F(TileMaps, EveryEncodingOfALayerShowsTheSame) {
    const studio::Rows expected{"RR..", "RR..", "GGRG", "GGBY"};
    save_map("\xEF\xBB\xBF" + map_of(layer_of("[1, 0,\r\n 2, 3.0]")));
    EXPECT_EQ(middle(), expected);
    EXPECT_EQ(statistics.draw_calls, 1U);

    for (const std::string how : {"", "zlib", "gzip", "zstd"}) {
        const std::string data = base64(compressed(bytes_of<std::uint32_t>({1, 0, 2, 3}), how));
        save_map(map_of(
            layer_of('"' + data + '"', R"("encoding": "base64", "compression": ")" + how + "\",")));
        EXPECT_EQ(middle(), expected) << how;
    }
    EXPECT_THAT(warnings(), IsEmpty());
}

TEST_F(TileMaps, TilesFlipAndTurnAsInTiled) {
    // Across, down, diagonally, and the quarter turn clockwise that is the last and the first.
    save_map(map_of(layer_of("[2147483651, 1073741827, 536870915, 2684354563]")));
    EXPECT_THAT(middle(), ElementsAre("GRBY", "YBRG", "RBBR", "GYYG"));
}

TEST_F(TileMaps, LayersStackHideShiftAndTintInGroupsAndChunks) {
    save_map(map_of(layer_of("[1, 1, 1, 1]") + "," +
                    layer_of("[2, 2, 2, 2]", R"("visible": false,)") + R"(,
        {"type": "objectgroup", "objects": []},
        {"type": "group", "offsetx": 1, "tintcolor": "#00ffff", "layers": [
            {"offsety": 1, "chunks": [{"x": -1, "y": 0, "width": 2, "height": 1, "data": [2, 3]}]}
        ]})"));

    EXPECT_THAT(middle(), ElementsAre("RRRR", "G.GR", "GBGR", "RRRR"));
}

TEST_F(TileMaps, ALayerWithParallaxMovesLessThanTheCamera) {
    save_map(map_of(layer_of("[1, 0, 0, 0]", R"("parallaxx": 0.5,)")));
    world.set(entity("camera"), Transform2D{{-2, 0}});
    EXPECT_EQ(middle()[0], "..RR");

    world.set(entity("camera"), Transform2D{{2, 0}});
    EXPECT_EQ(middle()[0], "RR..");
}

TEST_F(TileMaps, ATilesetMayBeAFileOfItsOwnWithMarginsPicturesAndAnimations) {
    folder.write("assets/sets/spaced.png", png_of({"WWWWWWW", "WBBWYYW", "WBBWYYW", "WWWWWWW"}));
    folder.write("assets/sets/tall one.png", png_of({"G", "G", "G", "G"}));
    folder.write("assets/sets/spaced.tsj", R"({"image": "spaced.png", "margin": 1, "spacing": 1,
        "tilewidth": 2, "tileheight": 2, "tiles": [{"id": 0, "animation": [
            {"tileid": 0, "duration": 100}, {"tileid": 1, "duration": 100}]}]})");
    save_map(replaced(map_of(layer_of("[10, 0, 11, 25]")), R"("tilesets": [)", R"("tilesets": [
        {"firstgid": 20, "tiles": [{"id": 5, "image": "..\\sets\\tall one.png"}]},
        {"firstgid": 10, "source": "../sets/spaced.tsj"},)"));
    EXPECT_THAT(middle(), ElementsAre("BBG.", "BBG.", "YYG.", "YYG."));

    world.step(0.06);
    world.step(0.06);
    EXPECT_EQ(middle()[0], "YYG.");

    save("assets/sets/tall one.png", png_of({"R", "R", "R", "R"}));
    EXPECT_EQ(middle()[0], "YYR.");
}

TEST_F(TileMaps, AnIsometricOneIsADiamondWithItsFirstCellAtTheTop) {
    folder.write("assets/art/sheet.png", png_of({"R G B Y ", "        "}));
    save_map(replaced(map_of(layer_of("[1, 2, 3, 4]")), "orthogonal", "isometric"));

    EXPECT_THAT(middle(), ElementsAre(".R..", "B.G.", ".Y..", "...."));
}

TEST_F(TileMaps, APlainListOfTilesIsReadToo) {
    save_map(R"({"tile_size": [2, 2], "map_size": [2, 2],
                 "tilesets": [{"texture": "asset://art/sheet", "first_tile": 1}],
                 "layers": [{"tiles": [0, 2, 1, 0], "parallax": [1, 1]}]})");
    EXPECT_THAT(middle(), ElementsAre("..GG", "..GG", "RR..", "RR.."));
}

TEST_F(TileMaps, OnlyTheTilesInViewAreDrawnAndNoSeamShowsBetweenThem) {
    const std::string cells = bytes_of(std::vector<std::uint32_t>(1'000'000, 2));
    save_map(map_of(R"({"width": 1000, "height": 1000, "compression": "zstd", "data": ")" +
                    base64(compressed(cells, "zstd")) + "\"}"));
    world.set(entity("camera"), Transform2D{{700.33F, -900.77F}, 0.4F});
    draw();

    EXPECT_TRUE(std::ranges::all_of(image.pixels, [](Image::Pixel at) { return at[1] == 255; }));
    EXPECT_LT(statistics.tiles_drawn, 45U);
}

TEST_F(TileMaps, AFaultIsReportedWithItsPlace) {
    const std::string good = map_of(layer_of("[1, 1, 1, 1]"));
    const std::string too_much = base64(compressed(std::string(100'000, '\1'), "zlib"));

    for (const auto& [from, to, words] : std::vector<std::array<std::string, 3>>{
             {"[1, 1, 1, 1]", "[1, 1, 1]",
              "level.tmj:5: cannot draw \"asset://maps/level\": the "
              "layer has 3 cells, and should have 2 by 2"},
             {"[1, 1, 1, 1]", "[1, 1, 1, -1]", "a cell must be a whole number"},
             {"[1, 1, 1, 1]", "\"#\"", "not base64"},
             {"[1, 1, 1, 1]", '"' + too_much + R"(", "compression": "zlib")", "is not 4 cells"},
             {"[1, 1, 1, 1]", "[1, 1", "level.tmj:5:"},
             {"[1, 1, 1, 1]", R"([1, 1, 1, 1], "opacity": "half")", "expected a number"},
             {"orthogonal", "hexagonal", "level.tmj:2:"},
             {R"("tilewidth": 2)", R"("tilewidth": 0)", "tilewidth must be a whole number from 1"},
             {R"(layer", "width": 2)", R"(layer", "width": 16000000)", "more than 16777216 cells"},
             {"sheet.png", "gone.png", "there is no file \"assets/art/gone.png\""},
             {"../art/", "../../../", "leads outside the project"},
             {"../art/", "/", "leads outside the project"},
             {R"("image": "../art/sheet.png")", R"("source": "set.tsx")", "Tiled's XML format"},
         }) {
        folder.write("assets/maps/set.tsx", "<tileset/>");
        save_map(replaced(good, from, to));
        expect_placeholder(words);
    }
}

TEST_F(TileMaps, GarbledFilesDoNoHarm) {
    garble("assets/maps/level.tmj", map_of(layer_of("[1, 2, 3, 1]")));
    garble("assets/art/sheet.png", png_of({"RRGGRG", "RRGGBY"}));
}

/// A square of side 2, as a strip in a node that is moved under a parent that doubles it, and seen
/// square on: it covers the top right quarter of the frame.
class Models : public Assets {
protected:
    Models() {
        folder.write("assets/my flag.png", png_of({"RG", "BY"}));
        load(R"({"id": "eye", "components": {"Transform3D": {"position": [0, 0, 9]}, "Camera3D": {
                  "perspective": false, "orthographic_size": 4, "clear_color": [0, 0, 0, 1]}}},
                {"id": "sun", "components": {"DirectionalLight": {"direction": [0, 0, -1]}}},
                {"id": "thing", "components": {"Transform3D": {},
                  "MeshRenderer": {"model": "asset://thing", "color": [1, 1, 1, 1]}}})");
    }

    const std::string buffer =
        bytes_of<float>({-1, 1, 0, 0, 0, -1, -1, 0, 0, 1, 1, 1, 0, 1, 0, 1, -1, 0, 1, 1}) +
        bytes_of<std::uint8_t>({0, 1, 2, 3});

    const std::string json = R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
        "nodes": [{"scale": [2, 2, 2], "children": [1]}, {"translation": [1, 1, 0], "mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1},
                                    "indices": 2, "mode": 5, "material": 0}]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0},
                                                "metallicFactor": 0}}],
        "textures": [{"source": 0, "sampler": 0}], "samplers": [{"magFilter": 9728}],
        "images": [{"uri": "my%20flag.png"}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
            {"bufferView": 0, "byteOffset": 12, "componentType": 5126, "count": 4, "type": "VEC2"},
            {"bufferView": 1, "componentType": 5121, "count": 4, "type": "SCALAR"}],
        "bufferViews": [{"buffer": 0, "byteLength": 80, "byteStride": 20},
                        {"buffer": 0, "byteOffset": 80, "byteLength": 4}],
        "buffers": [{"uri": "square.bin", "byteLength": 84}]})";

    std::string glb() const {
        std::string text = replaced(json, R"("uri": "square.bin", )", "");
        text.resize((text.size() + 3) / 4 * 4, ' ');

        const auto word = [](std::size_t value) {
            return bytes_of<std::uint32_t>({static_cast<std::uint32_t>(value)});
        };
        const std::string chunks = word(text.size()) + "JSON" + text + word(buffer.size()) +
                                   std::string("BIN\0", 4) + buffer;
        return "glTF" + word(2) + word(12 + chunks.size()) + chunks;
    }

    studio::Rows quarters() { return sample({-4, 4}, {8, 8}, 4, 4); }
};

TEST_F(Models, EveryPackagingOfAModelShowsTheSame) {
    folder.write("assets/square.bin", buffer);
    const std::string inside = "data:application/octet-stream;base64," + base64(buffer);

    for (const std::string& bytes :
         {json, "\xEF\xBB\xBF" + json, replaced(json, "square.bin", inside), glb()}) {
        save("assets/thing.gltf", bytes);
        EXPECT_THAT(quarters(), ElementsAre("..RG", "..BY", "....", "...."));
        EXPECT_THAT(warnings(), IsEmpty());
    }

    save("assets/thing.gltf", replaced(json, "[2, 2, 2]", "[-2, 2, 2]"));
    EXPECT_THAT(quarters(), ElementsAre("GR..", "YB..", "....", "....")) << "mirrored";
    EXPECT_EQ(renderer->pick({10, 10}), entity("thing"));
}

TEST_F(Models, AFaultIsReportedAndDrawnAsAPlaceholder) {
    world.get_mut<MeshRenderer>(entity("thing")).size = {3, 3, 3};
    folder.write("assets/square.bin", buffer);

    for (const auto& [from, to, words] : std::vector<std::array<std::string, 3>>{
             {"{", "", "it is not a glTF model"},
             {R"("mesh": 0)", R"("mesh": 0, "children": [0])", "is its own ancestor"},
             {R"("mesh": 0)", R"("mesh": 7)", "it has no mesh 7"},
             {R"(4, "type": "VEC3")", R"(5, "type": "VEC3")", "goes beyond buffer view 0"},
             {R"(4, "type": "VEC2")", R"(3, "type": "VEC2")", "4 positions, but 3 of TEXCOORD_0"},
             {R"("byteLength": 4)", R"("byteLength": 5)", "goes beyond its buffer"},
             {R"("byteOffset": 80)", R"("byteOffset": 0)", "an index is 128"},
             {"square.bin", "../../square.bin", "leads outside the project"},
             {"my%20flag.png", "%2E%2E/%2E%2E/flag.png", "leads outside the project"},
             {"my%20flag.png", "square.bin", "image 0: it is not a PNG"},
             {"{", R"({"extensionsRequired": ["KHR_draco_mesh_compression"],)", "KHR_draco"},
             {"{", R"({"extras": )" + std::string(100'000, '['), "it is not a glTF model"},
         }) {
        save("assets/thing.gltf", replaced(json, from, to));
        expect_placeholder(words);
    }

    save("assets/thing.gltf", glb().substr(0, glb().size() - 3));
    expect_placeholder("the model is cut short");
}

TEST_F(Models, GarbledFilesDoNoHarm) {
    world.get_mut<DirectionalLight>(entity("sun")).shadows = false;
    garble("assets/thing.glb", glb());
}

} // namespace assets_test
