#include "recording.hpp"

#include <algorithm>

#include "formats/files.hpp"
#include "formats/scene_file.hpp"
#include "play.hpp"

namespace testbed {
namespace {

bool same_order(const lab::Phase& a, const lab::Phase& b) {
  return a.move == b.move && a.toward == b.toward && a.speed == b.speed && a.jump == b.jump;
}

std::vector<lab::Phase> script_from(const Session& session, std::size_t first) {
  std::vector<lab::Phase> script;
  float steps = 0.0F;
  for (std::size_t i = first; i < session.history().size(); ++i) {
    const lab::Phase& order = session.history()[i].order;
    if (script.empty() || !same_order(script.back(), order)) {
      script.push_back(order);
      steps = 0.0F;
    }
    script.back().seconds = ++steps / static_cast<float>(session.setup().hz);
  }
  return script;
}

void keep_tuning(const Session& session, lab::Character& character) {
  const unwedge::Settings* tuned = session.settings();
  if (tuned == nullptr) return;
  if (tuned->role == unwedge::Role::agent) character.role = lab::Role::npc;
  if (tuned->role == unwedge::Role::player) character.role = lab::Role::player;
  character.choices = {};
  const auto untuned = lab::make_assistant(session.setup().assist, character, session.driver().host().is_dynamic(),
                                           session.driver().host().padding());
  character.choices = lab::choices_between(*untuned->settings(), *tuned);
}

/// From the scene's text, so that what is checked is what `play` will read.
float drift_of(const lab::Scene& scene, const Session& session, std::size_t first) {
  float drift = 0.0F;
  std::size_t index = first;
  lab::play(lab::parse_scene(lab::scene_text(scene), "the recording"), session.setup(), [&](const lab::Step& step) {
    drift = std::max(drift, glm::distance(step.feet, session.history().at(index++).step.feet));
  });
  return drift;
}

Recording record_from(const Session& session, std::size_t first) {
  Recording made;
  made.scene = session.scene_from(first);
  made.scene.name = "recording";
  made.scene.family = "recording";
  made.scene.about =
      "Recorded in the testbed, in " + session.stage().scene.name + ". Play it with " + play_options(session.setup());
  made.scene.script = script_from(session, first);
  keep_tuning(session, made.scene.character);
  made.seconds = static_cast<float>(session.history().size() - first) * session.driver().dt();
  made.drift = drift_of(made.scene, session, first);
  return made;
}

/// On the ground with nothing under way: all that a scene's start can say.
bool is_quiet(const Moment& moment) { return moment.step.input.grounded && moment.step.output.flags == 0; }

}  // namespace

Recording record(const Session& session, float seconds) {
  const std::deque<Moment>& history = session.history();
  if (history.empty()) throw lab::BadInput("there is no step to save yet");
  std::optional<Recording> best;
  auto steps = static_cast<std::size_t>(session.driver().steps_in(seconds));
  for (std::size_t first = history.size(); first > 0; steps = 2 * (history.size() - first)) {
    first = history.size() - std::min(steps, history.size());
    while (first > 0 && !is_quiet(history[first])) --first;
    Recording candidate = record_from(session, first);
    if (!best || candidate.drift < best->drift) best = std::move(candidate);
    if (best->drift <= same_path) break;
  }
  return best.value_or(Recording{});
}

std::filesystem::path save(const Recording& recording, const std::filesystem::path& folder) {
  lab::Scene scene = recording.scene;
  for (int number = 1;; ++number) {
    scene.name = "recording-" + std::to_string(number);
    std::filesystem::path file = folder / (scene.name + ".json");
    std::error_code left_to_the_writer;
    if (std::filesystem::exists(file, left_to_the_writer)) continue;
    lab::write_scene(scene, file);
    return file;
  }
}

std::string play_options(const lab::Setup& setup) {
  std::string options = "--host " + setup.host + " --assist " + to_string(setup.assist);
  if (setup.hz != lab::Setup{}.hz) options += " --hz " + std::to_string(setup.hz);
  if (setup.inertia) options += " --inertia";
  if (setup.pass_contacts) options += " --contacts";
  return options;
}

}  // namespace testbed
