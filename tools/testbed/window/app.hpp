// The state that the panels, the keys and the renderer share, and the commands that both panels and keys give.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "session.hpp"
#include "window/camera.hpp"

namespace testbed {

struct Options {
  std::string file;  ///< Empty for the playground.
  lab::Setup setup;
  lab::Axes axes;
  std::string recordings = "recordings";
  bool log = false;
};

struct Notice {
  std::string text;
  bool is_trouble = false;
  float seconds_left = 0.0F;
};

class App {
 public:
  /// Throws lab::BadInput.
  explicit App(Options options);

  /// Lets this much real time pass. Returns whether it stepped.
  bool advance(float seconds, const Stick& stick);
  /// Pauses, and has the next `advance` take one step.
  void request_step();

  /// An empty name stands for the playground. A bad file leaves the stage as it is, with a notice.
  void load(const std::string& file);
  /// A host that refuses the stage leaves the old one running, with a notice.
  void change_setup(const lab::Setup& setup);
  void set_assist(lab::Assist assist);
  void next_host();
  void next_assist();
  void unstick();
  void save_recording();
  void copy_settings();

  Session& session() { return *session_; }
  const Session& session() const { return *session_; }
  /// Grows with every stage that is loaded.
  int stages_loaded() const { return stages_loaded_; }
  const Notice& notice() const { return notice_; }

  /// The picture shows the start of the last step, since that is what the guard saw.
  glm::vec3 shown_feet() const;
  float shown_time() const;
  /// Geometry above this height is not drawn.
  std::optional<float> roof_cut() const;

  Camera camera;
  bool paused = false;
  float time_scale = 1.0F;
  float recording_seconds = 10.0F;
  bool show_trace = true;
  bool cut_roofs = false;

 private:
  void open(const std::string& file, const lab::Setup& setup);
  void step(const Stick& stick);
  void tell(const std::string& text, bool is_trouble = false);

  Options options_;
  std::unique_ptr<Session> session_;
  int stages_loaded_ = 0;
  float seconds_owed_ = 0.0F;
  int steps_requested_ = 0;
  Notice notice_;
};

}  // namespace testbed
