#include "driver.hpp"

#include <algorithm>
#include <cmath>
#include <unwedge/settings.hpp>
#include <utility>

#include "fouls.hpp"
#include "plane.hpp"
#include "unity_queries.hpp"

namespace lab {
namespace {

// Of a body that is driven by forces, in m/s^2.
constexpr float ground_control = 30.0F;
constexpr float air_control = 5.0F;

class WithoutZeroHits final : public Physics {
 public:
  explicit WithoutZeroHits(const Physics& physics) : physics_(physics) {}

  std::optional<unwedge::Hit> cast_ray(glm::vec3 origin, glm::vec3 direction, float distance,
                                       unwedge::LayerMask mask) const override {
    return unless_at_zero(physics_.cast_ray(origin, direction, distance, mask));
  }
  std::optional<unwedge::Hit> cast_capsule(const unwedge::Capsule& capsule, glm::vec3 direction, float distance,
                                           unwedge::LayerMask mask) const override {
    return unless_at_zero(physics_.cast_capsule(capsule, direction, distance, mask));
  }
  std::size_t overlap_capsule(const unwedge::Capsule& capsule, unwedge::LayerMask mask, unwedge::Contact* out,
                              std::size_t capacity) const override {
    return physics_.overlap_capsule(capsule, mask, out, capacity);
  }

 private:
  static std::optional<unwedge::Hit> unless_at_zero(const std::optional<unwedge::Hit>& hit) {
    return hit && hit->distance > 0.0F ? hit : std::nullopt;
  }

  const Physics& physics_;
};

glm::vec3 move_towards(glm::vec3 from, glm::vec3 to, float most) {
  const float gap = glm::distance(from, to);
  return gap <= most ? to : from + (to - from) * (most / gap);
}

}  // namespace

Intent walk_along(glm::vec2 heading, float speed, bool jump) {
  constexpr float shortest_heading = 1e-6F;
  Intent intent;
  const float length = glm::length(heading);
  if (length > shortest_heading) intent.walk = in_world(heading / length * speed);
  intent.jump = jump;
  return intent;
}

Intent walk_toward(glm::vec2 target, glm::vec3 feet, float speed, bool jump) {
  const glm::vec2 way = target - on_plane(feet);
  Intent intent = walk_along(way, speed, jump);
  intent.distance_to_goal = glm::length(way);
  return intent;
}

bool is_untouched(const Step& step) {
  return step.output.velocity == step.input.desired_velocity && step.output.impulse == glm::vec3(0.0F) &&
         step.output.displacement == glm::vec3(0.0F);
}

bool is_hop(const Step& step) {
  return step.output.impulse != glm::vec3(0.0F) && (step.output.flags & unwedge::flag::stepped) == 0;
}

bool is_shift(const Step& step) {
  const unwedge::Flags flags = step.output.flags;
  return step.output.displacement != glm::vec3(0.0F) &&
         ((flags & unwedge::flag::stepped) == 0 || (flags & unwedge::flag::shifted) != 0);
}

bool is_escape(const Step& step) {
  return is_hop(step) || is_shift(step) || (step.output.flags & unwedge::flag::input_locked) != 0;
}

Driver::Driver(const Setup& setup, const std::vector<Shape>& shapes, const Character& character)
    : Driver(setup, shapes, character, make_host(setup.host, shapes, character.size, character.start)) {}

Driver::Driver(const Setup& setup, const std::vector<Shape>& shapes, const Character& character,
               std::unique_ptr<Host> host)
    : setup_(setup),
      character_(character),
      host_(std::move(host)),
      assistant_(assistant_for(setup.assist)),
      ruler_(shapes) {
  if (setup.frictionless || setup.assist == Assist::frictionless) host_->set_friction(0.0F);
  host_->set_abilities(character.abilities);
  if (!setup.takes_steps) host_->stop_stepping();
  ruler_.set_loose_poses(host_->loose_poses());
}

const Step& Driver::step(const Intent& intent) {
  begin_step(intent);
  return finish_step();
}

const Step& Driver::begin_step(const Intent& intent) {
  last_.time = time();
  last_.intent = intent;
  last_.feet_before = feet();
  const UnityBackend like_unity(host_->physics());
  const Physics& queries = setup_.unity_queries ? like_unity : host_->physics();
  const WithoutZeroHits without_zero_hits(queries);
  const Physics& physics = setup_.drops_zero_hits ? without_zero_hits : queries;
  const std::optional<unwedge::Move> move = move_with_motor(intent, physics);
  last_.input = move ? move->input : input_for(intent);
  last_.output = move ? move->output : assistant_->step(physics, last_.input, trace_);
  last_.ground_queries = move ? move->ground_queries : 0;
  last_.foul = foul_in(last_);
  Command command = command_for(last_);
  if (move && is_finite(move->output)) command.velocity = intent.rooted ? move->velocity - move->walk : move->velocity;
  host_->advance(command, dt());
  return last_;
}

const Step& Driver::finish_step() {
  ++steps_;
  ruler_.set_time(static_cast<float>(time()));
  ruler_.set_loose_poses(host_->loose_poses());
  real_velocity_ = (host_->center() - (last_.input.center + command_for(last_).displacement)) / dt();

  last_.feet = feet();
  if (observer_) observer_(last_);
  return last_;
}

void Driver::respawn(glm::vec3 feet) {
  host_->respawn(feet);
  (*assistant_).reset();
  real_velocity_ = glm::vec3(0.0F);
}

glm::vec3 Driver::feet() const { return host_->center() - upward(character_.size.height / 2.0F); }

float Driver::overlap_depth() const { return ruler_.depth(capsule_at(host_->center(), character_.size)); }

bool Driver::only_moved_as_a_controller() const {
  const float touching = 0.04F + host_->padding();  // Metres.
  constexpr float rounding = 1e-3F;                 // m/s.
  constexpr float askew = 0.1F;                     // Sine. One contact for a whole mesh is no more exact.
  const glm::vec3 push = last_.input.desired_velocity - last_.output.velocity;
  if (!host_->is_dynamic() || is_escape(last_) || push.y != 0.0F) return false;
  if (push == glm::vec3(0.0F)) return true;
  const glm::vec3 into = glm::normalize(push);
  const auto depth_at = [&](float aside) {
    const glm::vec3 moved = into + upward(1.0F) + glm::cross(into, upward(aside));
    return ruler_.depth(capsule_at(last_.input.center + moved * touching, character_.size));
  };
  const bool square_to_a_wall = depth_at(0) > 0.0F && std::abs(depth_at(1) - depth_at(-1)) < 2.0F * touching * askew;
  return square_to_a_wall && glm::dot(last_.output.velocity, into) > -rounding;
}

int Driver::steps_in(float seconds) const {
  return std::max(1, static_cast<int>(std::lround(seconds * static_cast<float>(setup_.hz))));
}

void Driver::set_assist(Assist assist) { set_assist(assist, assistant_for(assist)); }

void Driver::set_assist(Assist assist, std::unique_ptr<Assistant> assistant) {
  if (!setup_.frictionless && (assist == Assist::frictionless) != (setup_.assist == Assist::frictionless)) {
    host_->set_friction(assist == Assist::frictionless ? 0.0F : contact_friction);
  }
  setup_.assist = assist;
  assistant_ = std::move(assistant);
}

std::unique_ptr<Assistant> Driver::assistant_for(Assist assist) const {
  std::unique_ptr<Assistant> assistant =
      make_assistant(assist, character_, host_->is_dynamic(), host_->padding(), setup_.blind_ring);
  if (unwedge::Settings* settings = assistant->settings()) {
    settings->controller_takes_steps = settings->controller_takes_steps && setup_.takes_steps;
    apply_choices(setup_.choices, *settings);
  }
  return assistant;
}

template <class InputType>
void Driver::add_engine_contacts(InputType& input) {
  if (!setup_.pass_contacts) return;
  if (const auto count = host_->engine_contacts(contacts_.data(), contacts_.size())) {
    input.contacts = contacts_.data();
    input.contact_count = *count;
  }
}

std::optional<unwedge::Move> Driver::move_with_motor(const Intent& intent, const Physics& physics) {
  const std::optional<unwedge::Drive> drive = host_->drive();
  if (!drive || !setup_.uses_motor) return std::nullopt;
  unwedge::MoveInput input{host_->center(), intent.walk, dt(),
                           intent.jump && !intent.rooted ? character_.abilities.jump_speed : 0.0F};
  input.body_velocity = host_->body_velocity();
  input.ground = host_->engine_ground();
  input.distance_to_goal = intent.distance_to_goal;
  input.detail_level = setup_.detail_level;
  add_engine_contacts(input);
  return assistant_->move(physics, input, {*drive, acceleration(true), acceleration(false)}, trace_);
}

float Driver::acceleration(bool grounded) const {
  if (setup_.forces) return grounded ? ground_control : air_control;
  return setup_.inertia ? setup_.acceleration : 0.0F;
}

unwedge::Input Driver::input_for(const Intent& intent) {
  unwedge::Input input;
  input.center = host_->center();
  input.desired_velocity = intent.walk;
  input.velocity = real_velocity_;
  input.ground_velocity = host_->ground_velocity();
  input.grounded = host_->grounded();
  input.jump = intent.jump;
  input.dt = dt();
  input.distance_to_goal = intent.distance_to_goal;
  input.detail_level = setup_.detail_level;
  add_engine_contacts(input);
  return input;
}

std::optional<std::string> Driver::foul_in(const Step& step) const {
  if (!is_finite(step.output)) return "an answer that is not finite";
  if (setup_.assist == Assist::classic) return std::nullopt;
  // A motor adds the speed of a platform that the character has jumped from.
  const float speed = std::max(character_.speed, glm::length(step.input.desired_velocity));
  return find_foul(step.output, step.input, character_, speed, ruler_);
}

Command Driver::command_for(const Step& step) const {
  Command command;
  if (!is_finite(step.output)) return command;  // Engines abort on NaN.
  command.displacement = step.output.displacement;
  if (!step.intent.rooted) command.walk = horizontal(step.output.velocity);
  command.impulse = step.output.impulse;
  command.supported = step.output.supported;
  command.jump = step.intent.jump && !step.intent.rooted;
  if (setup_.has_momentum() && !step.intent.rooted) {
    const glm::vec3 real_walk = horizontal(step.input.velocity - step.input.ground_velocity);
    command.walk = move_towards(real_walk, command.walk, acceleration(step.input.grounded || command.supported) * dt());
  }
  return command;
}

}  // namespace lab
