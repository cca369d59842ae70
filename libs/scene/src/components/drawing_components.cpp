#include "components/builtin_components.hpp"

#include <troupe/scene/drawing_components.hpp>

namespace troupe {

void describe(Reflect<SpriteShape>& type) {
    type.value("rectangle", SpriteShape::rectangle)
        .value("circle", SpriteShape::circle)
        .value("triangle", SpriteShape::triangle);
}

void describe(Reflect<Sprite>& type) {
    type.name("Sprite")
        .help("A picture or a plain shape.")
        .field("texture", &Sprite::texture,
               {.hint = FieldHint::asset, .help = "The image; with none, the shape is filled."})
        .field("shape", &Sprite::shape, {.help = "The outline."})
        .field("size", &Sprite::size, {.help = "In world units."})
        .field("pivot", &Sprite::pivot,
               {.help = "The point of it at the origin: [0, 0] is top left, [1, 1] bottom right."})
        .field("color", &Sprite::color, {.hint = FieldHint::color, .help = "Multiplies the image."})
        .field("flip_x", &Sprite::flip_x, {.help = "Mirrors it left to right."})
        .field("flip_y", &Sprite::flip_y, {.help = "Mirrors it top to bottom."})
        .field("layer", &Sprite::layer, {.help = "The layer that cameras filter it by."})
        .field("sorting_order", &Sprite::sorting_order, {.help = "Higher is drawn later, on top."})
        .field("source_position", &Sprite::source_position,
               {.help = "The top left of the part of the image to show, in pixels."})
        .field("source_size", &Sprite::source_size,
               {.help = "The size of that part; zero for the whole image."})
        .field("material", &Sprite::material,
               {.hint = FieldHint::asset, .help = "For a game's own renderer."})
        .field("corner_radius", &Sprite::corner_radius,
               {.minimum = 0, .help = "Rounds the corners, in world units."})
        .field("blur", &Sprite::blur,
               {.minimum = 0, .help = "The width of a soft edge, in world units."})
        .field("additive", &Sprite::additive, {.help = "Adds light to what is behind it."});
}

void describe(Reflect<SpriteEvent>& type) {
    type.field("frame", &SpriteEvent::frame,
               {.minimum = 0, .help = "Counted from the start of the clip."})
        .field("name", &SpriteEvent::name, {.help = "What `on_animation_event` is given."});
}

void describe(Reflect<SpriteClip>& type) {
    type.field("start_frame", &SpriteClip::start_frame,
               {.minimum = 0, .help = "Its first frame in the sheet."})
        .field("frame_count", &SpriteClip::frame_count,
               {.minimum = 0, .help = "How many frames it has."})
        .field("fps", &SpriteClip::fps, {.help = "Frames a second."})
        .field("loop", &SpriteClip::loop, {.help = "Whether it starts again."})
        .field("events", &SpriteClip::events, {.help = "What happens at given frames."});
}

void describe(Reflect<SpriteAnimator2D>& type) {
    type.name("SpriteAnimator2D")
        .help("Plays clips of a sprite sheet.")
        .field("frame_size", &SpriteAnimator2D::frame_size, {.help = "One frame, in pixels."})
        .field("clips", &SpriteAnimator2D::clips, {.help = "By name."})
        .field("clip", &SpriteAnimator2D::clip, {.help = "The one that is playing."})
        .field("speed", &SpriteAnimator2D::speed, {.help = "Multiplies the frame rate."})
        .field("playing", &SpriteAnimator2D::playing, {.help = "Whether it advances."})
        .field("time", &SpriteAnimator2D::time,
               {.minimum = 0, .help = "Seconds into the clip; set 0 to start again."})
        .field("timed_clip", &SpriteAnimator2D::timed_clip,
               {.help = "The clip that time was counted in. A change of clip restarts it."});
}

void describe(Reflect<TextAnchor>& type) {
    type.value("world", TextAnchor::world)
        .value("top_left", TextAnchor::top_left)
        .value("top", TextAnchor::top)
        .value("top_right", TextAnchor::top_right)
        .value("left", TextAnchor::left)
        .value("center", TextAnchor::center)
        .value("right", TextAnchor::right)
        .value("bottom_left", TextAnchor::bottom_left)
        .value("bottom", TextAnchor::bottom)
        .value("bottom_right", TextAnchor::bottom_right);
}

void describe(Reflect<TextAlign>& type) {
    type.value("auto", TextAlign::automatic)
        .value("left", TextAlign::left)
        .value("center", TextAlign::center)
        .value("right", TextAlign::right);
}

void describe(Reflect<Text>& type) {
    type.name("Text")
        .help("Words, in the world or fixed to the screen.")
        .field("text", &Text::text, {.help = "What it says. A line break starts a new line."})
        .field("font", &Text::font,
               {.hint = FieldHint::asset,
                .help = "A TrueType or OpenType file; with none, the system's."})
        .field("size", &Text::size,
               {.minimum = 0, .help = "The height of a line, roughly. The screen is 20 high."})
        .field("color", &Text::color, {.hint = FieldHint::color, .help = "Of the letters."})
        .field("bold", &Text::bold, {.help = "Picks the bold face of the system's font."})
        .field("anchor", &Text::anchor,
               {.help = "Its entity's place in the world, or a place on the screen."})
        .field("offset", &Text::offset, {.help = "From that place."})
        .field("align", &Text::align, {.help = "Of its lines; auto follows the anchor."})
        .field("wrap_width", &Text::wrap_width,
               {.minimum = 0, .help = "Longer lines break between words; 0 for never."})
        .field("shadow_color", &Text::shadow_color,
               {.hint = FieldHint::color, .help = "Of a shadow that sets it off."})
        .field("layer", &Text::layer, {.help = "The layer that cameras filter it by."})
        .field("sorting_order", &Text::sorting_order, {.help = "Higher is drawn later, on top."});
}

void describe(Reflect<Tilemap2D>& type) {
    type.name("Tilemap2D")
        .help("A map of tiles.")
        .field("asset", &Tilemap2D::asset, {.hint = FieldHint::asset, .help = "The map."})
        .field("pixels_per_unit", &Tilemap2D::pixels_per_unit,
               {.help = "How many of its pixels make a world unit."})
        .field("layer", &Tilemap2D::layer, {.help = "The layer that cameras filter it by."})
        .field("sorting_order", &Tilemap2D::sorting_order,
               {.help = "Higher is drawn later, on top."});
}

void describe(Reflect<IsoGrid>& type) {
    type.name("IsoGrid")
        .help("The ground of an isometric world.")
        .field("cell_size", &IsoGrid::cell_size,
               {.help = "Half the width and height of one diamond."})
        .field("width", &IsoGrid::width, {.minimum = 0, .help = "In cells."})
        .field("height", &IsoGrid::height, {.minimum = 0, .help = "In cells."})
        .field("default_texture", &IsoGrid::default_texture,
               {.hint = FieldHint::asset, .help = "For cells that have none of their own."})
        .field("cell_textures", &IsoGrid::cell_textures,
               {.hint = FieldHint::asset, .help = "By column and row, as in 4,9."});
}

void describe(Reflect<Camera2D>& type) {
    type.name("Camera2D")
        .help("A flat view.")
        .field("orthographic_size", &Camera2D::orthographic_size,
               {.help = "Half the view's height."})
        .field("clear_color", &Camera2D::clear_color,
               {.hint = FieldHint::color, .help = "The background."})
        .field("target", &Camera2D::target, {.help = "What it follows."})
        .field("follow_speed", &Camera2D::follow_speed,
               {.help = "How fast it catches up; 0 for at once."})
        .field("follow_offset", &Camera2D::follow_offset,
               {.help = "Added to the position of the target."})
        .field("bounds_min", &Camera2D::bounds_min, {.help = "The least position it follows to."})
        .field("bounds_max", &Camera2D::bounds_max,
               {.help = "The greatest position it follows to."})
        .field("layers", &Camera2D::layers, {.help = "The only layers it draws; null for all."});
}

void describe(Reflect<Camera3D>& type) {
    type.name("Camera3D")
        .help("A view in depth.")
        .field("clear_color", &Camera3D::clear_color,
               {.hint = FieldHint::color, .help = "The background."})
        .field("perspective", &Camera3D::perspective, {.help = "False for an orthographic view."})
        .field("fov", &Camera3D::fov, {.help = "The vertical field of view, in degrees."})
        .field("orthographic_size", &Camera3D::orthographic_size,
               {.help = "Half an orthographic view's height."})
        .field("near_clip", &Camera3D::near_clip, {.help = "Nothing nearer is drawn."})
        .field("far_clip", &Camera3D::far_clip, {.help = "Nothing farther is drawn."})
        .field("target_offset", &Camera3D::target_offset,
               {.help = "The point it looks at, in its own space."})
        .field("up_axis", &Camera3D::up_axis, {.help = "1 for +Y up, -1 for upside down."})
        .field("layers", &Camera3D::layers, {.help = "The only layers it draws; null for all."});
}

void describe(Reflect<MeshShape>& type) {
    type.value("cube", MeshShape::cube)
        .value("sphere", MeshShape::sphere)
        .value("cylinder", MeshShape::cylinder)
        .value("plane", MeshShape::plane);
}

void describe(Reflect<MeshRenderer>& type) {
    type.name("MeshRenderer")
        .help("A model or a plain solid.")
        .field("shape", &MeshRenderer::shape, {.help = "Used when there is no model."})
        .field("model", &MeshRenderer::model,
               {.hint = FieldHint::asset, .help = "The mesh to draw."})
        .field("texture", &MeshRenderer::texture,
               {.hint = FieldHint::asset, .help = "The image on its surface."})
        .field("material", &MeshRenderer::material,
               {.hint = FieldHint::asset, .help = "For a game's own renderer."})
        .field("size", &MeshRenderer::size, {.help = "In world units."})
        .field("color", &MeshRenderer::color,
               {.hint = FieldHint::color, .help = "Multiplies the texture."})
        .field("wireframe", &MeshRenderer::wireframe, {.help = "Draws only its edges."});
}

void describe(Reflect<Material>& type) {
    type.name("Material")
        .help("How its entity's surface takes light.")
        .field("color", &Material::color,
               {.hint = FieldHint::color, .help = "Multiplies the texture."})
        .field("texture", &Material::texture,
               {.hint = FieldHint::asset, .help = "The image on the surface."})
        .field("metallic", &Material::metallic, {.help = "From 0 to 1."})
        .field("roughness", &Material::roughness, {.help = "From 0, a mirror, to 1."});
}

void describe(Reflect<DirectionalLight>& type) {
    type.name("DirectionalLight")
        .help("Light from far away, such as the sun.")
        .field("direction", &DirectionalLight::direction, {.help = "The way the light travels."})
        .field("color", &DirectionalLight::color,
               {.hint = FieldHint::color, .help = "Of the light."})
        .field("intensity", &DirectionalLight::intensity, {.help = "Multiplies the color."})
        .field("shadows", &DirectionalLight::shadows,
               {.help = "Whether it casts them. Only one light does."});
}

void describe(Reflect<PointLight>& type) {
    type.name("PointLight")
        .help("Light from one spot.")
        .field("color", &PointLight::color, {.hint = FieldHint::color, .help = "Of the light."})
        .field("intensity", &PointLight::intensity, {.help = "Multiplies the color."})
        .field("range", &PointLight::range, {.help = "How far it reaches."});
}

void describe(Reflect<AnimationPlayer3D>& type) {
    type.name("AnimationPlayer3D")
        .help("Plays a clip of its entity's model.")
        .field("clip_name", &AnimationPlayer3D::clip_name, {.help = "As the model calls it."})
        .field("speed", &AnimationPlayer3D::speed, {.help = "Multiplies the rate."})
        .field("loop", &AnimationPlayer3D::loop, {.help = "Whether it starts again."})
        .field("playing", &AnimationPlayer3D::playing, {.help = "Whether it advances."});
}

void describe(Reflect<Folder>& type) {
    type.name("Folder").help("Marks an entity that only gathers others under it.");
}

void detail::declare_drawing_components(World& world) {
    world.declare<Sprite>();
    world.declare<SpriteAnimator2D>();
    world.declare<Text>();
    world.declare<Tilemap2D>();
    world.declare<IsoGrid>();
    world.declare<Camera2D>();
    world.declare<Camera3D>();
    world.declare<MeshRenderer>();
    world.declare<Material>();
    world.declare<DirectionalLight>();
    world.declare<PointLight>();
    world.declare<AnimationPlayer3D>();
    world.declare<Folder>();
}

} // namespace troupe
