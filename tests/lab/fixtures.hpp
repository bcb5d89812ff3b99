// What the lab's tests share: small scenes, an assist that cheats, and a scratch folder.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <random>
#include <string>
#include <utility>

#include "formats/files.hpp"
#include "levels/level.hpp"
#include "play.hpp"
#include "text.hpp"

namespace lab::test {

inline std::filesystem::path example(const std::string& path) {
  return std::filesystem::path(UNWEDGE_SOURCE_DIR) / "examples" / path;
}

inline Shape box(glm::vec3 low, glm::vec3 high) {
  Shape shape;
  shape.center = (low + high) / 2.0F;
  shape.half = (high - low) / 2.0F;
  return shape;
}

/// A character of radius 0.5 and height 2 stands at the origin for one phase, and walks at 5 m/s.
inline Scene open_floor(float seconds) {
  Scene scene;
  scene.shapes.push_back(box({-50, -1, -50}, {50, 0, 50}));
  scene.script.emplace_back().seconds = seconds;
  return scene;
}

inline Setup setup_with(Assist assist) {
  Setup setup;
  setup.host = reference_host();
  setup.assist = assist;
  return setup;
}

/// Given the step's number, it changes an answer that starts out as the wanted velocity.
using Cheat = std::function<void(int, unwedge::Output&)>;

class Cheater final : public Assistant {
 public:
  explicit Cheater(Cheat cheat) : cheat_(std::move(cheat)) {}
  unwedge::Output step(const Physics& /*physics*/, const unwedge::Input& input,
                       unwedge::BasicTrace<float>* /*trace*/) override {
    unwedge::Output output;
    output.velocity = input.desired_velocity;
    if (cheat_) cheat_(steps_++, output);
    return output;
  }

 private:
  Cheat cheat_;
  int steps_ = 0;
};

/// All failures in one string, which is empty for a pass.
inline std::string failures(const Scene& scene, const Cheat& cheat = {},
                            const Setup& setup = setup_with(Assist::guard)) {
  Driver driver(setup, scene.shapes, scene.character);
  driver.set_assist(setup.assist, std::make_unique<Cheater>(cheat));
  return join(play(scene, driver).failures, "; ");
}

/// The message of the BadInput that `read` throws, or "accepted".
inline std::string refusal(const std::function<void()>& read) {
  try {
    read();
  } catch (const BadInput& error) {
    return error.what();
  }
  return "accepted";
}

/// Its name has a space and an accent, so every test that uses it covers such paths.
class ScratchFolder {
 public:
  ScratchFolder() { std::filesystem::create_directories(path_); }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  std::string path(const std::string& name = "") const { return (path_ / name).string(); }
  std::string write(const std::string& name, const std::string& text) const {
    write_text(path(name), text);
    return path(name);
  }

 private:
  std::filesystem::path path_ =
      std::filesystem::temp_directory_path() / ("unwedge sc\xC3\xA8nes " + std::to_string(std::random_device()()));
};

inline std::vector<std::string> rigid_hosts() {
  std::vector<std::string> names;
  for (const std::string& name : host_names()) {
    if (name.find("-rigid") != std::string::npos) names.push_back(name);
  }
  return names;
}

}  // namespace lab::test
