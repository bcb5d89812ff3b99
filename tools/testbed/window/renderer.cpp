#include "window/renderer.hpp"

#include <GLFW/glfw3.h>

#include <array>
#include <glm/gtc/type_ptr.hpp>
#include <unwedge/debug_draw.hpp>
#include <utility>

#include "pictures/facets.hpp"
#include "plane.hpp"

namespace testbed {
namespace {

// Dark enough for the trace's white and yellow to stand out.
const glm::vec4 sky(0.075F, 0.095F, 0.13F, 1.0F);
const glm::vec3 floor_color(0.21F, 0.26F, 0.34F);
const glm::vec3 raised_color(0.42F, 0.53F, 0.63F);
const glm::vec3 steep_color(0.55F, 0.60F, 0.71F);
const glm::vec3 moving_color(0.85F, 0.60F, 0.36F);
const glm::vec3 body_color(0.55F, 0.90F, 0.85F);

float light_on(glm::vec3 normal) { return 0.7F + 0.3F * glm::dot(normal, glm::normalize(glm::vec3(0.5F, 0.8F, 0.3F))); }

void vertex(glm::vec3 point) { glVertex3f(point.x, point.y, point.z); }
void color(glm::vec3 rgb, float alpha = 1.0F) { glColor4f(rgb.r, rgb.g, rgb.b, alpha); }

/// Squares of a metre, along the two axes that lie most nearly in the face.
glm::vec2 grid_at(glm::vec3 point, glm::vec3 normal) {
  const glm::vec3 weight = glm::abs(normal);
  if (weight.y >= std::max(weight.x, weight.z)) return lab::on_plane(point) / 2.0F;
  return glm::vec2(weight.x > weight.z ? point.z : point.x, point.y) / 2.0F;
}

void look_through(const Camera& camera, glm::vec2 framebuffer, float density) {
  const glm::ivec2 size(camera.size * density);
  const glm::ivec2 corner(camera.corner * density);
  glViewport(corner.x, static_cast<int>(framebuffer.y) - corner.y - size.y, size.x, size.y);
  glMatrixMode(GL_PROJECTION);
  glLoadMatrixf(glm::value_ptr(camera.projection()));
  glMatrixMode(GL_MODELVIEW);
  glLoadMatrixf(glm::value_ptr(camera.view()));
  glFogi(GL_FOG_MODE, GL_LINEAR);
  glFogfv(GL_FOG_COLOR, glm::value_ptr(sky));
  glFogf(GL_FOG_START, camera.distance * 1.2F);
  glFogf(GL_FOG_END, camera.distance * 4.5F);
}

void draw_circle(GLenum mode, glm::vec3 center, float radius) {
  constexpr int sides = 32;
  glBegin(mode);
  for (int i = 0; i < sides; ++i) {
    vertex(center + radius * lab::in_world(lab::heading_at(-glm::two_pi<float>() * static_cast<float>(i) / sides)));
  }
  glEnd();
}

void draw_shadow(const Session& session, glm::vec3 feet) {
  const auto [radius, height] = session.stage().scene.character.size;
  const auto ground = session.driver().host().physics().cast_ray(feet + lab::upward(radius), lab::upward(-1.0F),
                                                                 5.0F * height, unwedge::all_layers);
  if (!ground) return;
  color(glm::vec3(0.0F), 0.3F);
  draw_circle(GL_TRIANGLE_FAN, ground->point + lab::upward(0.03F * radius), radius);
}

/// A sphere, with its halves pulled apart.
void draw_capsule(glm::vec3 feet, lab::CharacterSize size, float alpha) {
  constexpr int rings = 8;  // On each cap.
  constexpr int sectors = 28;
  const auto point = [&](int ring, int sector) {
    const bool upper = ring > rings;
    const float latitude = glm::half_pi<float>() * static_cast<float>(ring - rings - (upper ? 1 : 0)) / rings;
    const glm::vec2 around = lab::heading_at(glm::two_pi<float>() * static_cast<float>(sector) / sectors);
    const glm::vec3 normal = lab::in_world(around * std::cos(latitude), std::sin(latitude));
    color(body_color * light_on(normal), alpha);
    vertex(feet + lab::upward(upper ? size.height - size.radius : size.radius) + normal * size.radius);
  };
  glEnable(GL_CULL_FACE);
  for (int ring = 0; ring <= 2 * rings; ++ring) {
    glBegin(GL_TRIANGLE_STRIP);
    for (int sector = 0; sector <= sectors; ++sector) {
      point(ring, sector);
      point(ring + 1, sector);
    }
    glEnd();
  }
  glDisable(GL_CULL_FACE);
}

/// The last seconds of the path, yellow where the assist acted.
void draw_trail(const Session& session) {
  const std::deque<Moment>& history = session.history();
  const auto longest = static_cast<std::size_t>(session.driver().steps_in(6.0F));
  glBegin(GL_LINE_STRIP);
  for (std::size_t age = 0; age < std::min(longest, history.size()); ++age) {
    const lab::Step& step = history[history.size() - 1 - age].step;
    const bool acted = step.output.velocity != step.input.desired_velocity;
    color(acted ? glm::vec3(1.0F, 0.8F, 0.2F) : body_color,
          0.8F * (1.0F - static_cast<float>(age) / static_cast<float>(longest)));
    vertex(step.feet_before + lab::upward(0.04F));
  }
  glEnd();
}

void draw_places(const Stage& stage) {
  color({0.45F, 0.72F, 1.0F}, 0.16F);
  for (const Place& place : stage.places) {
    draw_circle(GL_TRIANGLE_FAN, place.feet + lab::upward(0.01F), 1.6F * stage.scene.character.size.radius);
  }
}

void draw_goal(const Session& session, float height) {
  if (!session.goal()) return;
  const glm::vec3 foot = lab::in_world(*session.goal(), height);
  color({0.3F, 0.9F, 0.5F});
  draw_circle(GL_LINE_LOOP, foot, 0.3F);
}

struct LineSink {
  void line(glm::vec3 from, glm::vec3 to, unwedge::Color rgb) const {
    glColor3ub(rgb.r, rgb.g, rgb.b);
    vertex(from);
    vertex(to);
  }
};

}  // namespace

Renderer::Renderer() {
  constexpr std::array<GLubyte, 16> checks{255, 255, 255, 255, 238, 238, 238, 255,
                                           238, 238, 238, 255, 255, 255, 255, 255};
  glGenTextures(1, &grid_texture_);
  glBindTexture(GL_TEXTURE_2D, grid_texture_);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 2, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE, checks.data());
}

void Renderer::Batch::add(const lab::Shape& shape, bool moving) {
  constexpr float widest_prop = 8.0F;  // Anything wider counts as the ground.
  const bool is_mesh = shape.kind == lab::Shape::Kind::mesh;
  const bool is_ground = is_mesh || std::min(shape.half.x, shape.half.z) > widest_prop;
  const std::vector<lab::Facet> facets = lab::facets_of(shape);
  for (const lab::Facet& facet : facets) {
    glm::vec3 tone = is_ground ? floor_color : raised_color;
    if (!lab::is_walkable(facet) || shape.kind == lab::Shape::Kind::sphere) tone = steep_color;
    if (moving) tone = moving_color;
    for (std::size_t i = 2; i < facet.corners.size(); ++i) {
      for (const glm::vec3 corner : {facet.corners[0], facet.corners[i - 1], facet.corners[i]}) {
        triangles.push_back({corner, tone * light_on(facet.normal), grid_at(corner, facet.normal)});
      }
    }
  }
  for (const lab::Segment& crease : lab::creases_of(facets, false))
    edges.insert(edges.end(), crease.begin(), crease.end());
}

void Renderer::Batch::draw() const {
  if (triangles.empty()) return;
  const auto count = static_cast<GLsizei>(triangles.size());
  glEnableClientState(GL_VERTEX_ARRAY);
  glEnableClientState(GL_COLOR_ARRAY);
  glEnableClientState(GL_TEXTURE_COORD_ARRAY);
  glVertexPointer(3, GL_FLOAT, sizeof(Vertex), &triangles.front().position);
  glColorPointer(3, GL_FLOAT, sizeof(Vertex), &triangles.front().color);
  glTexCoordPointer(2, GL_FLOAT, sizeof(Vertex), &triangles.front().grid);
  glEnable(GL_TEXTURE_2D);
  glEnable(GL_POLYGON_OFFSET_FILL);
  glPolygonOffset(1.0F, 1.0F);
  glDrawArrays(GL_TRIANGLES, 0, count);
  glDisable(GL_POLYGON_OFFSET_FILL);
  glDisable(GL_TEXTURE_2D);
  glDisableClientState(GL_TEXTURE_COORD_ARRAY);
  glDisableClientState(GL_COLOR_ARRAY);

  color(glm::vec3(sky), 0.55F);
  glVertexPointer(3, GL_FLOAT, sizeof(glm::vec3), edges.data());
  glDrawArrays(GL_LINES, 0, static_cast<GLsizei>(edges.size()));
  glDisableClientState(GL_VERTEX_ARRAY);
}

void Renderer::draw_stage(const App& app) {
  const bool is_new = std::exchange(stage_in_batch_, app.stages_loaded()) != app.stages_loaded();
  if (is_new) still_ = {};
  Batch movers;
  for (const lab::Shape& shape : app.session().stage().scene.shapes) {
    if (lab::moves(shape)) {
      movers.add(lab::shape_at(shape, app.shown_time()), true);
    } else if (is_new) {
      still_.add(shape, false);
    }
  }
  if (const auto cut = app.roof_cut()) {
    const std::array<GLdouble, 4> below{0.0, -1.0, 0.0, *cut};
    glClipPlane(GL_CLIP_PLANE0, below.data());
    glEnable(GL_CLIP_PLANE0);
  }
  glEnable(GL_FOG);
  glBindTexture(GL_TEXTURE_2D, grid_texture_);
  still_.draw();
  movers.draw();
  glDisable(GL_FOG);
  glDisable(GL_CLIP_PLANE0);
}

void Renderer::draw(const App& app, glm::vec2 framebuffer, float density) {
  const Session& session = app.session();
  const lab::CharacterSize size = session.stage().scene.character.size;
  glClearColor(sky.r, sky.g, sky.b, sky.a);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  look_through(app.camera, framebuffer, density);
  glEnable(GL_BLEND);
  glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
  glEnable(GL_DEPTH_TEST);
  glLineWidth(density);
  draw_stage(app);

  glLineWidth(2.0F * density);
  if (session.stage().labelled) draw_places(session.stage());
  draw_shadow(session, app.shown_feet());
  draw_trail(session);
  draw_capsule(app.shown_feet(), size, 0.7F);

  // The rest shows through walls.
  glDisable(GL_DEPTH_TEST);
  draw_capsule(app.shown_feet(), size, 0.25F);
  draw_goal(session, app.shown_feet().y);
  if (!app.show_trace) return;
  glBegin(GL_LINES);
  unwedge::draw(session.trace(), LineSink{});
  glEnd();
}

}  // namespace testbed
