#include "abuse.hpp"

#include <array>
#include <cmath>
#include <cstring>
#include <unwedge/control.hpp>

#include "lying_backend.hpp"
#include "setting_fields.hpp"
#include "trials.hpp"

namespace properties {
namespace {

using glm::vec3;

void spoil_settings(unwedge::Settings& settings, Bytes& bytes) {
  while (bytes.one_in(3)) {
    const std::vector<SettingField> fields = setting_fields(settings);
    float& value = *fields[bytes.byte() % fields.size()].value;
    value = bytes.spoil(value);
  }
  if (!bytes.one_in(3)) return;
  switch (bytes.byte() % 13) {
    case 0: settings.world.up = bytes.spoil(settings.world.up); break;
    case 1: settings.locked_axis = bytes.spoil(vec3(0, 0, 1)); break;
    case 2: settings.locked_axis = {bytes.share(), 0, bytes.share()}; break;
    case 3: settings.ray_count = bytes.byte() % 16U; break;
    case 4: settings.max_queries = bytes.byte(); break;
    case 5: settings.height = 2 * settings.radius; break;
    case 6: settings.yielding_layers = bytes.byte(); break;
    case 7: settings.allow_displacement = false; break;
    case 8: settings.on_crush = unwedge::OnCrush::report; break;
    case 9: settings.lookahead_cut[1] = bytes.spoil(0.5F); break;
    case 10: settings.allow_steering = false; break;
    case 11: settings.padding = settings.radius * std::abs(bytes.share()); break;
    default: settings.enabled = {bytes.one_in(2), bytes.one_in(2), bytes.one_in(2), bytes.one_in(2)};
  }
}

void spoil_input(unwedge::Input& in, Bytes& bytes) {
  switch (bytes.byte() % 11) {
    case 0: in.center = bytes.spoil(in.center); break;
    case 1: in.desired_velocity = bytes.spoil(in.desired_velocity); break;
    case 2: in.velocity = bytes.spoil(in.velocity); break;
    case 3: in.ground_velocity = bytes.spoil(in.ground_velocity); break;
    case 4: in.dt = bytes.spoil(in.dt); break;
    case 5: in.distance_to_goal = bytes.spoil(1.0F); break;
    case 6: in.mode = static_cast<unwedge::Mode>(bytes.byte() % 9); break;
    case 7: in.detail_level = static_cast<unwedge::DetailLevel>(bytes.byte() % 4); break;
    case 8: in.stagger = 0U - bytes.byte(); break;
    case 10: in.jump = true; break;
    default: in.grounded = !in.grounded;
  }
}

void meddle(unwedge::Settings& settings, unwedge::State& state, Bytes& bytes) {
  const float number = bytes.spoil(0.5F);
  switch (bytes.byte() % 6) {
    case 0: unwedge::reset(state); break;
    case 1: unwedge::forget_clearance(state); break;
    case 2: unwedge::suspend(state, number); break;
    case 3: unwedge::override_direction(state, bytes.spoil(vec3(1, 0, 0)), number); break;
    case 4: {
      const auto before = settings;
      settings.height = number;
      unwedge::resize(state, before, settings);
      break;
    }
    default: spoil_settings(settings, bytes);
  }
}

std::array<unsigned char, sizeof(unwedge::State)> bytes_of(const unwedge::State& state) {
  std::array<unsigned char, sizeof state> bytes{};
  std::memcpy(bytes.data(), &state, sizeof state);
  return bytes;
}

std::string fault_in(const unwedge::Output& out, const unwedge::Settings& settings, std::size_t queries, bool changed) {
  if (!is_finite(out)) return "the answer is not finite";
  if (out.risk < 0 || out.risk > 1) return "the risk is out of range";
  if (queries != out.queries) return "the count of queries is wrong";
  if (queries > settings.max_queries) return "the cap on queries was passed";
  const bool refused = out.outcome == unwedge::Outcome::invalid_input;
  if (refused == (*out.cause == '\0')) return "the outcome and the cause disagree";
  return refused && changed ? "a refused step changed the state" : "";
}

}  // namespace

std::string abuse(const std::uint8_t* data, std::size_t size, Actions& actions) {
  Bytes bytes(data, size);
  const auto make = std::array{rubble, rubble, cell, chimney}[bytes.byte() % 4U];
  Trial trial = make(bytes.byte());
  if (bytes.one_in(8)) trial.preset = Preset::classic;
  unwedge::Settings settings = settings_for(trial.choice());
  spoil_settings(settings, bytes);

  unwedge::testing::MockCharacter character(trial.world, trial.feet, trial.body);
  const LyingBackend backend(trial.world, bytes);
  unwedge::State state;
  vec3 walk(trial.speed, 0, 0);
  std::array<unwedge::Contact, 32> contacts;
  // A few honest steps at the end show what the lies left behind in the state.
  for (int index = 0, honest_steps = 10; honest_steps > 0; ++index) {
    if (bytes.empty()) --honest_steps;
    if (bytes.one_in(32)) walk = vec3{bytes.share(), 0, bytes.share()} * trial.speed;
    if (bytes.one_in(64)) meddle(settings, state, bytes);
    unwedge::Input in = character.input(walk, trial.dt);
    while (bytes.one_in(8)) spoil_input(in, bytes);
    if (bytes.one_in(8)) {
      const std::size_t claimed =
          backend.overlap_capsule(character.capsule(), unwedge::all_layers, contacts.data(), contacts.size());
      in.contacts = contacts.data();
      in.contact_count = claimed < contacts.size() ? claimed : contacts.size();
    }

    const auto before = bytes_of(state);
    trial.world.reset_queries();
    const unwedge::Output out = step(settings, state, backend, in);
    const std::string fault =
        backend.complaint() + fault_in(out, settings, trial.world.queries().total(), bytes_of(state) != before);
    if (!fault.empty()) return fault + "\n" + describe({index, trial.world, character, in, out});
    actions.add(out);
    character.move(out, trial.dt);
  }
  return "";
}

}  // namespace properties
