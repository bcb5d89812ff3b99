#include "window/app.hpp"

#include <imgui.h>

#include <algorithm>
#include <exception>
#include <iostream>
#include <unwedge/debug_draw.hpp>
#include <utility>

#include "plane.hpp"
#include "recording.hpp"
#include "settings_code.hpp"
#include "step_log.hpp"
#include "text.hpp"

namespace testbed {

App::App(Options options) : options_(std::move(options)) { open(options_.file, options_.setup); }

bool App::advance(float seconds, const Stick& stick) {
  constexpr float most_owed = 0.25F;  // A slow machine then runs slowly, and never falls ever further behind.
  notice_.seconds_left -= seconds;
  seconds_owed_ = paused ? 0.0F : std::min(seconds_owed_ + seconds * time_scale, most_owed);
  const float dt = session_->driver().dt();
  const int due = static_cast<int>(seconds_owed_ / dt);
  seconds_owed_ -= static_cast<float>(due) * dt;
  const int steps = due + std::exchange(steps_requested_, 0);
  for (int i = 0; i < steps; ++i) step(stick);

  if (session_->has_fallen_out() && notice_.seconds_left <= 0.0F) {
    tell("The character fell out of the world. F5 saves the fall, U goes back, and R starts again.", true);
  }
  camera.follow(shown_feet() + lab::upward(session_->stage().scene.character.size.height / 2.0F), seconds);
  return steps > 0;
}

void App::step(const Stick& stick) {
  if (session_->has_fallen_out()) return;
  session_->step(stick);
  if (!options_.log) return;
  std::cout << lab::log_line(session_->history().back().step);
  if (session_->settings() != nullptr) std::cout << " | " << unwedge::describe(session_->trace()).c_str();
  std::cout << '\n' << std::flush;
}

void App::request_step() {
  paused = true;
  ++steps_requested_;
}

void App::open(const std::string& file, const lab::Setup& setup) {
  session_ = std::make_unique<Session>(file.empty() ? playground() : load_stage(file, options_.axes), setup);
  ++stages_loaded_;
  cut_roofs = session_->stage().roofed;
  camera.target = shown_feet();
  camera.distance = 5.5F * session_->stage().scene.character.size.height;
}

void App::load(const std::string& file) {
  try {
    open(file, session_->setup());
    notice_ = {};
  } catch (const std::exception& error) {
    tell(error.what(), true);
  }
}

void App::change_setup(const lab::Setup& setup) {
  try {
    session_->change_setup(setup);
  } catch (const std::exception& error) {
    tell(setup.host + ": " + error.what(), true);
  }
}

void App::set_assist(lab::Assist assist) {
  lab::Setup setup = session_->setup();
  setup.assist = assist;
  change_setup(setup);
}

void App::next_assist() {
  set_assist(lab::all_assists[(static_cast<std::size_t>(session_->setup().assist) + 1) % lab::all_assists.size()]);
}

void App::next_host() {
  const std::vector<std::string> hosts = lab::host_names();
  lab::Setup setup = session_->setup();
  const auto index = static_cast<std::size_t>(std::find(hosts.begin(), hosts.end(), setup.host) - hosts.begin());
  setup.host = hosts[(index + 1) % hosts.size()];
  change_setup(setup);
}

void App::unstick() {
  const bool moved = session_->unstick();
  tell(moved ? "Unstuck: back at " + lab::fixed(session_->driver().feet()) : "Unstuck: there is no earlier place.",
       !moved);
}

void App::save_recording() {
  try {
    const Recording recording = record(*session_, recording_seconds);
    const std::string file = save(recording, options_.recordings).string();
    const bool strays = recording.drift > same_path;
    std::string text = "Saved " + lab::fixed(recording.seconds, 1) + " s. ";
    text += strays ? "The replay strays by up to " + lab::fixed(recording.drift) +
                         " m: was a setting changed on the way? Press R and walk it again. Replay:"
                   : "This replays the same path:";
    tell(text + "\nunwedge-lab play \"" + file + "\" " + play_options(session_->setup()), strays);
  } catch (const std::exception& error) {
    tell(std::string("Not saved: ") + error.what(), true);
  }
}

void App::copy_settings() {
  if (session_->settings() == nullptr) return;
  const std::string code = as_cpp(*session_->settings());
  ImGui::SetClipboardText(code.c_str());
  tell("Copied to the clipboard:\n" + code);
}

glm::vec3 App::shown_feet() const {
  return session_->history().empty() ? session_->driver().feet() : session_->history().back().step.feet_before;
}

float App::shown_time() const {
  return session_->stage_time() - (session_->history().empty() ? 0.0F : session_->driver().dt());
}

std::optional<float> App::roof_cut() const {
  if (!cut_roofs) return std::nullopt;
  return camera.target.y + 0.7F * session_->stage().scene.character.size.height;
}

/// Also on the terminal, from which it can be copied.
void App::tell(const std::string& text, bool is_trouble) {
  notice_ = {text, is_trouble, 10.0F};
  (is_trouble ? std::cerr : std::cout) << lab::printable(text) << '\n' << std::flush;
}

}  // namespace testbed
