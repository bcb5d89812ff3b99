// Plays scenes on the PhysX hosts, each joined into one mesh, with a motor that sees the world only as the Unity
// component does. It passes if the runs that pass are 97% of those that do with true contacts.
//
// Usage: unity_queries_on_physx [--host NAME] [--log] [--roam LEVEL]... [SCENE_OR_FOLDER]...
// --log prints each step.
#include <algorithm>
#include <iostream>
#include <unwedge/faces_from_casts.hpp>
#include <unwedge/trace.hpp>

#include "collider_backend.hpp"
#include "formats/level_file.hpp"
#include "formats/scene_file.hpp"
#include "levels/roam.hpp"
#include "physx_collider_queries.hpp"
#include "play.hpp"
#include "step_log.hpp"
#include "text.hpp"
#include "variants/disguise.hpp"

namespace {

struct Options {
  std::vector<std::string> hosts{"physx-controller", "physx-rigid"};
  std::vector<std::filesystem::path> scenes;
  std::vector<lab::Level> levels;
  bool log = false;
  bool full_queries = false;
};

const physx::PxScene& only_scene() {
  physx::PxScene* scene = nullptr;
  if (lab::physx_sdk().getNbScenes() != 1) throw std::invalid_argument("the host is not one of PhysX");
  lab::physx_sdk().getScenes(&scene, 1);
  return *scene;
}

/// C#'s backend, and then what the C library does with its merged contacts.
struct UnityBackend : colliders::Backend<colliders::PhysXQueries> {
  using Backend::Backend;

  std::size_t overlap_capsule(const unwedge::Capsule& capsule, unwedge::LayerMask mask, unwedge::Contact* out,
                              std::size_t capacity) const {
    return unwedge::faces_from_casts(static_cast<const Backend&>(*this), capsule, mask, out, capacity);
  }
};

/// The host moves its character as ever. All that the guard is told comes from the narrower queries.
class NarrowHost final : public lab::Host {
 public:
  explicit NarrowHost(std::unique_ptr<Host> inner) : inner_(std::move(inner)) {}

  bool is_dynamic() const override { return inner_->is_dynamic(); }
  const lab::Physics& physics() const override { return physics_; }
  glm::vec3 center() const override { return inner_->center(); }
  std::optional<unwedge::Drive> drive() const override { return inner_->drive(); }
  std::optional<glm::vec3> body_velocity() const override { return inner_->body_velocity(); }
  // The motor has its own ground test, and reads neither.
  bool grounded() const override { return inner_->grounded(); }
  glm::vec3 ground_velocity() const override { return inner_->ground_velocity(); }
  std::optional<std::size_t> engine_contacts(unwedge::Contact*, std::size_t) const override { return std::nullopt; }
  float padding() const override { return inner_->padding(); }
  std::vector<lab::Pose> loose_poses() const override { return inner_->loose_poses(); }
  void respawn(glm::vec3 feet) override { inner_->respawn(feet); }
  void advance(const lab::Command& command, float dt) override { inner_->advance(command, dt); }

 private:
  std::unique_ptr<Host> inner_;
  colliders::PhysXQueries queries_{only_scene()};
  lab::PhysicsOf<UnityBackend> physics_{UnityBackend(queries_)};
};

struct Tally {
  int runs = 0;
  int passed = 0;
};

/// One character on one host.
class Run {
 public:
  Run(const std::string& name, const std::vector<lab::Shape>& shapes, const lab::Character& character,
      const std::string& host_name, const Options& options, Tally& tally)
      : title_(name + " on " + host_name + (options.full_queries ? ", with true contacts: " : ": ")),
        log_(options.log),
        tally_(tally),
        driver_({host_name}, shapes, character, host_for(shapes, character, host_name, options)) {
    driver_.set_trace(&trace_);
    driver_.set_observer([this](const lab::Step& step) { watch(step); });
  }

  void play(const lab::Scene& scene) { finish(lab::play(scene, driver_).failures); }

  /// A level is one collider, which is the hardest case for these queries.
  void roam(const lab::Level& level) {
    constexpr double minutes = 10;
    const double pace = lab::roam(level, driver_, 1, minutes).pace();
    std::cout << title_ << "a pace of " << lab::fixed(pace, 3) << '\n';
    finish(fouls_);
  }

 private:
  static std::unique_ptr<lab::Host> host_for(const std::vector<lab::Shape>& shapes, const lab::Character& character,
                                             const std::string& name, const Options& options) {
    auto host = lab::make_host(name, shapes, character.size, character.start);
    if (options.full_queries) return host;
    return std::make_unique<NarrowHost>(std::move(host));
  }

  void watch(const lab::Step& step) {
    if (log_) std::cout << lab::log_line(step) << ": " << trace_.reason << '\n';
    if (step.foul) fouls_.push_back(*step.foul + " at " + lab::fixed(step.time) + " s");
  }

  void finish(const std::vector<std::string>& failures) {
    ++tally_.runs;
    tally_.passed += failures.empty() ? 1 : 0;
    for (const std::string& failure : failures) std::cout << title_ << failure << '\n';
  }

  std::string title_;
  bool log_;
  Tally& tally_;
  lab::Driver driver_;
  unwedge::Trace trace_;
  std::vector<std::string> fouls_;
};

Options read_options(const std::vector<std::string>& words) {
  Options options;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (words[i] == "--log") {
      options.log = true;
    } else if (words[i] == "--host" && i + 1 < words.size()) {
      options.hosts = {words[++i]};
    } else if (words[i] == "--roam" && i + 1 < words.size()) {
      options.levels.push_back(lab::read_level(words[++i]));
    } else {
      options.scenes.emplace_back(words[i]);
    }
  }
  if (options.scenes.empty() && options.levels.empty()) throw std::invalid_argument("name scenes or a level");
  return options;
}

}  // namespace

int main(int argc, char** argv) try {
  const Options options = read_options({argv + 1, argv + argc});
  Options with_true_contacts = options;
  with_true_contacts.full_queries = true;
  Tally tally;
  Tally standard;
  for (const lab::Scene& parts : lab::read_scenes(options.scenes)) {
    const lab::Scene scene = lab::variants::as_one_mesh(parts);
    for (const std::string& host : options.hosts) {
      Run(scene.name, scene.shapes, scene.character, host, options, tally).play(scene);
      Run(scene.name, scene.shapes, scene.character, host, with_true_contacts, standard).play(scene);
    }
  }
  for (const lab::Level& level : options.levels) {
    const lab::Character character = lab::level_character(level, lab::Role::player);
    for (const std::string& host : options.hosts) {
      Run(level.name, {level.mesh}, character, host, options, tally).roam(level);
      Run(level.name, {level.mesh}, character, host, with_true_contacts, standard).roam(level);
    }
  }
  std::cout << tally.passed << " of " << tally.runs << " runs passed, and " << standard.passed
            << " with true contacts\n";
  return standard.passed > 0 && tally.passed * 100 >= standard.passed * 97 ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << "error: " << error.what() << '\n';
  return 2;
}
