#include "drawing/gl/mesh_painter.hpp"

#include "drawing/gl/mesh_shaders.hpp"
#include "drawing/solid/solid_scene.hpp"

#include <epoxy/gl.h>

namespace troupe::drawing {
namespace {

constexpr unsigned picture_unit = 0;
constexpr unsigned shadow_unit = 1;

/// Sets the uniforms of the program in use. One that it lacks is ignored.
struct Uniforms {
    const GlObject& program;

    GLint at(const char* name) const { return glGetUniformLocation(program.name(), name); }

    void set(const char* name, int value) const { glUniform1i(at(name), value); }
    void set(const char* name, float value) const { glUniform1f(at(name), value); }
    void set(const char* name, glm::vec3 value) const { glUniform3fv(at(name), 1, &value.x); }
    void set(const char* name, glm::vec4 value) const { glUniform4fv(at(name), 1, &value.x); }

    void set(const char* name, const glm::mat4& value) const {
        glUniformMatrix4fv(at(name), 1, GL_FALSE, &value[0].x);
    }

    void set(const char* name, std::size_t element, auto value) const {
        set((name + ('[' + std::to_string(element) + ']')).c_str(), value);
    }
};

/// Binds a part's triangles to the vertex array, first sending them to the driver if need be.
void bind_part(const ModelPart& part) {
    const auto bind = [](GLenum target, GlObject& buffer, const auto& values) {
        const bool is_new = !buffer;
        if (is_new) {
            buffer = GlObject::buffer();
        }
        glBindBuffer(target, buffer.name());
        if (is_new) {
            glBufferData(target, static_cast<GLsizeiptr>(std::span(values).size_bytes()),
                         values.data(), GL_STATIC_DRAW);
        }
    };
    bind(GL_ELEMENT_ARRAY_BUFFER, part.index_buffer, part.indices);
    bind(GL_ARRAY_BUFFER, part.vertex_buffer, part.vertices);

    point_attributes(0,
                     {{3, offsetof(Vertex, position)},
                      {3, offsetof(Vertex, normal)},
                      {2, offsetof(Vertex, uv)},
                      {4, offsetof(Vertex, color), Attribute::Format::fractions_of_255}},
                     sizeof(Vertex), 0, false);
}

void point_at_meshes(const GlObject& instances, std::size_t first) {
    glBindBuffer(GL_ARRAY_BUFFER, instances.name());
    point_attributes(4,
                     {{3, offsetof(WorldPose, x_axis)},
                      {3, offsetof(WorldPose, y_axis)},
                      {3, offsetof(WorldPose, z_axis)},
                      {3, offsetof(WorldPose, position)},
                      {4, offsetof(MeshInstance, color)},
                      {2, offsetof(MeshInstance, metallic)}},
                     sizeof(MeshInstance), first, true);
}

void switch_gl(GLenum capability, bool on) {
    if (on) {
        glEnable(capability);
    } else {
        glDisable(capability);
    }
}

} // namespace

MeshPainter::MeshPainter()
    : program_(GlObject::program(mesh_vertex_shader, mesh_fragment_shader)),
      shadow_program_(GlObject::program(mesh_vertex_shader, shadow_fragment_shader)) {
    glBindTexture(GL_TEXTURE_2D, shadow_map_.name());
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT16, ShadowVolume::texels_across,
                 ShadowVolume::texels_across, 0, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT, nullptr);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glBindTexture(GL_TEXTURE_2D, 0);
}

std::size_t MeshPainter::paint(const SolidScene& scene, const Lens& lens) {
    glBindVertexArray(vertex_array_.name());
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);

    if (scene.shadow_volume()) {
        paint_shadow_map(*scene.shadow_volume(), scene.casters());
    }

    glUseProgram(program_.name());
    Uniforms{program_}.set("clip_from_world", lens.matrix());
    set_lights(scene, lens);
    paint_batches(scene.seen(), program_, true);

    return scene.casters().batches().size() + scene.seen().batches().size();
}

void MeshPainter::paint_shadow_map(const ShadowVolume& volume, const MeshBatches& casters) {
    GLint target = 0;
    std::array<GLint, 4> viewport{};
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &target);
    glGetIntegerv(GL_VIEWPORT, viewport.data());

    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, shadow_framebuffer_.name());
    glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D,
                           shadow_map_.name(), 0);
    glDrawBuffer(GL_NONE);
    glViewport(0, 0, ShadowVolume::texels_across, ShadowVolume::texels_across);
    glClear(GL_DEPTH_BUFFER_BIT);

    glEnable(GL_DEPTH_CLAMP);
    glUseProgram(shadow_program_.name());
    Uniforms{shadow_program_}.set("clip_from_world", volume.matrix);
    paint_batches(casters, shadow_program_, false);
    glDisable(GL_DEPTH_CLAMP);

    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, static_cast<GLuint>(target));
    glViewport(viewport[0], viewport[1], viewport[2], viewport[3]);
}

void MeshPainter::set_lights(const SolidScene& scene, const Lens& lens) {
    const Uniforms uniforms{program_};
    const Lighting& lighting = scene.lighting();
    uniforms.set("eye", lens.view().perspective ? glm::vec4(lens.view().eye, 1)
                                                : glm::vec4(-lens.forward(), 0));

    uniforms.set("sun_count", static_cast<int>(lighting.suns.size()));
    for (std::size_t i = 0; i < lighting.suns.size(); ++i) {
        uniforms.set("sun_directions", i, lighting.suns[i].towards);
        uniforms.set("sun_colors", i, lighting.suns[i].color);
    }

    uniforms.set("lamp_count", static_cast<int>(lighting.lamps.size()));
    for (std::size_t i = 0; i < lighting.lamps.size(); ++i) {
        const Lighting::Lamp& lamp = lighting.lamps[i];
        uniforms.set("lamp_places", i, glm::vec4(lamp.position, lamp.range));
        uniforms.set("lamp_colors", i, lamp.color);
    }

    const ShadowVolume volume = scene.shadow_volume().value_or(ShadowVolume{glm::mat4(1), 0});
    uniforms.set("shadow_from_world", volume.matrix);
    uniforms.set("shadow_texel", volume.texel_size);
    uniforms.set("shadow_map", int{shadow_unit});
    glActiveTexture(GL_TEXTURE0 + shadow_unit);
    glBindTexture(GL_TEXTURE_2D, shadow_map_.name());
}

void MeshPainter::paint_batches(const MeshBatches& batches, const GlObject& program,
                                bool cull_back_faces) {
    const Uniforms uniforms{program};
    stream_to(instances_, batches.instances().data(), std::span(batches.instances()).size_bytes());

    for (const auto& [style, first, count] : batches.batches()) {
        const ModelPart& part = *style.part;
        const bool lines = style.wireframe || part.lines;

        uniforms.set("has_picture", style.texture != nullptr ? 1 : 0);
        uniforms.set("blended", style.blended ? 1 : 0);
        uniforms.set("lit", lines ? 0 : 1);
        uniforms.set("cutoff", part.cutoff);
        uniforms.set("emission", part.emission);
        if (style.texture != nullptr) {
            bind_texture(*style.texture, picture_unit);
        }

        switch_gl(GL_CULL_FACE, cull_back_faces && !part.two_sided && !lines);
        switch_gl(GL_BLEND, style.blended);
        glDepthMask(style.blended ? GL_FALSE : GL_TRUE);
        glFrontFace(style.mirrored ? GL_CW : GL_CCW);
        glPolygonMode(GL_FRONT_AND_BACK, lines ? GL_LINE : GL_FILL);

        bind_part(part);
        point_at_meshes(instances_, first);
        glDrawElementsInstanced(part.lines ? GL_LINES : GL_TRIANGLES,
                                static_cast<GLsizei>(part.indices.size()), GL_UNSIGNED_INT, nullptr,
                                static_cast<GLsizei>(count));
    }

    glDepthMask(GL_TRUE);
    glFrontFace(GL_CCW);
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
}

} // namespace troupe::drawing
