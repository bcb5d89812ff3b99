#include "session.hpp"

#include <algorithm>
#include <utility>

#include "pictures/facets.hpp"
#include "plane.hpp"
#include "play.hpp"

namespace testbed {
namespace {

constexpr float history_seconds = 600.0F;
constexpr float slow_share = 0.3F;
constexpr float arrival_distance = 0.3F;
constexpr float longest_fall = 10.0F;

float lowest_point_of(const lab::Scene& scene) {
  float lowest = scene.character.start.y;
  for (const lab::Shape& shape : scene.shapes) {
    for (const lab::Facet& facet : lab::facets_of(shape)) {
      for (const glm::vec3 corner : facet.corners) lowest = std::min(lowest, corner.y);
    }
  }
  return lowest;
}

lab::Scene scene_at(const lab::Scene& scene, glm::vec3 feet, float time) {
  lab::Scene later;
  later.character = scene.character;
  later.character.start = feet;
  for (const lab::Shape& shape : scene.shapes) later.shapes.push_back(lab::shape_at(shape, time));
  return later;
}

std::size_t index_of(lab::Assist assist) { return static_cast<std::size_t>(assist); }

}  // namespace

Session::Session(Stage stage, const lab::Setup& setup)
    : stage_(std::move(stage)), abyss_(lowest_point_of(stage_.scene) - longest_fall) {
  restart(setup, stage_.places.front().feet, 0.0F);
}

void Session::step(const Stick& stick) {
  if (has_fallen_out()) return;
  if (stick.heading != glm::vec2(0.0F)) {
    end_script();
    goal_.reset();
  }
  const lab::Phase order = order_for(stick);
  const lab::Step& step = driver_->step(lab::intent_of(order, running_.character, driver_->feet()));
  unstuck_.watch(settings_for_unstuck(), driver_->host().physics(), step.input, step.output);
  history_.push_back({order, step});
  if (history_.size() > static_cast<std::size_t>(driver_->steps_in(history_seconds))) history_.pop_front();
  follow_up(step);
}

lab::Phase Session::order_for(const Stick& stick) const {
  lab::Phase order;
  if (script_is_playing()) {
    order = stage_.scene.script[phase_];
    order.expect = {};
  } else if (stick.heading != glm::vec2(0.0F)) {
    order.move = stick.heading;
  } else {
    order.toward = goal_;
  }
  if (stick.slow) order.speed = slow_share * running_.character.speed;
  order.jump = order.jump || stick.jump;
  return order;
}

void Session::follow_up(const lab::Step& step) {
  if (goal_ && glm::distance(*goal_, lab::on_plane(step.feet)) <= arrival_distance) goal_.reset();
  if (!script_is_playing()) return;
  const lab::Phase& phase = stage_.scene.script[phase_];
  const std::optional<glm::vec3>& target = phase.expect.reach;
  const float allowed = setup().inertia && target ? 2.0F * phase.seconds : phase.seconds;
  phase_seconds_ += step.input.dt;
  const bool timed_out = driver_->steps_in(static_cast<float>(phase_seconds_)) >= driver_->steps_in(allowed);
  if (timed_out || (target && glm::distance(step.feet, *target) <= lab::reach_radius)) {
    ++phase_;
    phase_seconds_ = 0.0;
  }
}

void Session::go_to(std::size_t place) {
  if (place >= stage_.places.size()) return;
  restart(setup(), stage_.places[place].feet, 0.0F);
  place_ = place;
  unstuck_.clear();
  goal_.reset();
  end_script();
}

void Session::play_script() {
  go_to(0);
  phase_ = 0;
  phase_seconds_ = 0.0;
}

void Session::rewind_movers() { restart(setup(), driver_->feet(), 0.0F); }

bool Session::unstick() {
  const auto center = unstuck_.request(settings_for_unstuck(), driver_->host().physics(), driver_->host().center());
  if (!center) return false;
  restart(setup(), *center - lab::upward(running_.character.size.height / 2.0F), stage_time());
  goal_.reset();
  end_script();
  return true;
}

unwedge::Settings Session::settings_for_unstuck() const {
  const lab::CharacterSize size = running_.character.size;
  return settings() != nullptr ? *settings() : unwedge::Settings::player(size.radius, size.height);
}

void Session::change_setup(const lab::Setup& setup) { restart(setup, driver_->feet(), stage_time()); }

void Session::walk_to(glm::vec2 goal) {
  end_script();
  goal_ = goal;
}

void Session::reset_settings() { driver_->set_assist(setup().assist); }

lab::Scene Session::scene_from(std::size_t index) const {
  const lab::Step& step = history_.at(index).step;
  // A host may stand its character a little off the feet that it was given.
  const glm::vec3 feet = step.time == 0.0 ? running_.character.start : step.feet_before;
  return scene_at(running_, feet, static_cast<float>(step.time));
}

void Session::restart(const lab::Setup& setup, glm::vec3 feet, float stage_time) {
  lab::Scene scene = scene_at(stage_.scene, feet, stage_time);
  auto driver = std::make_unique<lab::Driver>(setup, scene.shapes, scene.character);
  if (driver_ && settings()) tuned_[index_of(driver_->setup().assist)] = *settings();
  driver_ = std::move(driver);  // `setup` may have belonged to the old one.
  if (const auto& tuned = tuned_[index_of(driver_->setup().assist)]) {
    const unwedge::Body hosts_body = settings()->body;
    *settings() = *tuned;
    settings()->body = hosts_body;
  }
  running_ = std::move(scene);
  stage_time_at_start_ = stage_time;
  trace_ = {};
  driver_->set_trace(&trace_);
  history_.clear();
}

}  // namespace testbed
