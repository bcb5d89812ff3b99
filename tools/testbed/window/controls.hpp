// The keyboard and the mouse.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "window/app.hpp"

struct GLFWwindow;

namespace testbed {

class Controls {
 public:
  /// Make it before Dear ImGui's backend, which then passes the window's events on to it.
  explicit Controls(GLFWwindow* window);
  Controls(const Controls&) = delete;
  Controls& operator=(const Controls&) = delete;
  ~Controls();

  /// Carries out what happened since the last call, and lets this much time pass.
  void drive(App& app, float seconds);

 private:
  void on_key(int key, int action);
  void run_command(App& app, int key);
  bool is_down(int key) const;
  float axis(int less, int more) const;
  Stick stick_for(const Camera& camera) const;

  GLFWwindow* window_;
  std::vector<int> commands_;
  std::set<int> tapped_;  // Pressed since the last step, so that a tap between two steps still counts.
  std::string dropped_file_;
};

}  // namespace testbed
