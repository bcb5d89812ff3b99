#include "window/controls.hpp"

#include <GLFW/glfw3.h>
#include <imgui.h>

#include <utility>

#include "plane.hpp"

namespace testbed {
namespace {

constexpr float radians_a_pixel = 0.006F;
constexpr float radians_a_second = 2.0F;

/// Sends the character to what is under the pointer.
void walk_to_pointer(App& app, glm::vec2 pixel) {
  constexpr float farthest = 1000.0F;
  const glm::vec3 direction = app.camera.direction_through(pixel);
  glm::vec3 origin = app.camera.eye();
  const std::optional<float> cut = app.roof_cut();
  if (cut && origin.y > *cut && direction.y < 0.0F) origin += direction * ((*cut - origin.y) / direction.y);
  const lab::Physics& physics = app.session().driver().host().physics();
  if (const auto hit = physics.cast_ray(origin, direction, farthest, unwedge::all_layers)) {
    app.session().walk_to(lab::on_plane(hit->point));
  }
}

void follow_mouse(App& app) {
  const ImGuiIO& io = ImGui::GetIO();
  if (io.WantCaptureMouse) return;
  if (ImGui::IsMouseDragging(ImGuiMouseButton_Left)) {
    app.camera.orbit(radians_a_pixel * glm::vec2(io.MouseDelta.x, io.MouseDelta.y));
  }
  app.camera.zoom(io.MouseWheel);
  if (ImGui::IsMouseClicked(ImGuiMouseButton_Right)) walk_to_pointer(app, {io.MousePos.x, io.MousePos.y});
}

Controls& controls_of(GLFWwindow* window) { return *static_cast<Controls*>(glfwGetWindowUserPointer(window)); }

}  // namespace

Controls::Controls(GLFWwindow* window) : window_(window) {
  glfwSetWindowUserPointer(window, this);
  glfwSetKeyCallback(
      window, [](GLFWwindow* source, int key, int, int action, int) { controls_of(source).on_key(key, action); });
  glfwSetDropCallback(window, [](GLFWwindow* source, int count, const char** files) {
    if (count > 0) controls_of(source).dropped_file_ = files[0];
  });
}

Controls::~Controls() {
  glfwSetKeyCallback(window_, nullptr);
  glfwSetDropCallback(window_, nullptr);
}

void Controls::on_key(int key, int action) {
  if (ImGui::GetIO().WantTextInput) return;
  if (action == GLFW_PRESS) tapped_.insert(key);
  if (action == GLFW_PRESS || (action == GLFW_REPEAT && key == GLFW_KEY_N)) commands_.push_back(key);
}

void Controls::run_command(App& app, int key) {
  Session& session = app.session();
  if (key >= GLFW_KEY_1 && key <= GLFW_KEY_9) session.go_to(static_cast<std::size_t>(key - GLFW_KEY_1));
  switch (key) {
    case GLFW_KEY_P: app.paused = !app.paused; break;
    case GLFW_KEY_N: app.request_step(); break;
    case GLFW_KEY_R: session.go_to(session.place()); break;
    case GLFW_KEY_U: app.unstick(); break;
    case GLFW_KEY_O: session.rewind_movers(); break;
    case GLFW_KEY_H: app.next_host(); break;
    case GLFW_KEY_G: app.next_assist(); break;
    case GLFW_KEY_C: app.copy_settings(); break;
    case GLFW_KEY_F5: app.save_recording(); break;
    case GLFW_KEY_ENTER:
      if (!session.stage().scene.script.empty()) session.play_script();
      break;
    case GLFW_KEY_F10: glfwSetWindowShouldClose(window_, GLFW_TRUE); break;
    default: break;
  }
}

bool Controls::is_down(int key) const {
  return !ImGui::GetIO().WantTextInput && (tapped_.count(key) > 0 || glfwGetKey(window_, key) == GLFW_PRESS);
}

float Controls::axis(int less, int more) const { return (is_down(more) ? 1.0F : 0.0F) - (is_down(less) ? 1.0F : 0.0F); }

Stick Controls::stick_for(const Camera& camera) const {
  return {camera.forward() * axis(GLFW_KEY_S, GLFW_KEY_W) + camera.right() * axis(GLFW_KEY_A, GLFW_KEY_D),
          is_down(GLFW_KEY_SPACE), is_down(GLFW_KEY_LEFT_SHIFT) || is_down(GLFW_KEY_RIGHT_SHIFT)};
}

void Controls::drive(App& app, float seconds) {
  if (!dropped_file_.empty()) app.load(std::exchange(dropped_file_, {}));
  for (const int key : std::exchange(commands_, {})) run_command(app, key);
  follow_mouse(app);
  app.camera.orbit(radians_a_second * seconds *
                   glm::vec2(axis(GLFW_KEY_LEFT, GLFW_KEY_RIGHT), axis(GLFW_KEY_DOWN, GLFW_KEY_UP)));
  if (app.advance(seconds, stick_for(app.camera)) || app.paused) tapped_.clear();
}

}  // namespace testbed
