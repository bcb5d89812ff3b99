// Plays scenes on the PhysX hosts, with a guard that sees the world only as the Unity component does.
// It passes if 98% of the runs do, and no character is shifted out of an overlap that is not there.
//
// Usage: unity_queries_on_physx [--host NAME] [--log] [--full-queries] [--roam LEVEL]... [SCENE_OR_FOLDER]...
// --log prints each step. --full-queries uses the PhysX backend instead, to tell whose fault a failure is.
#include <algorithm>
#include <iostream>
#include <unwedge/trace.hpp>

#include "collider_backend.hpp"
#include "formats/level_file.hpp"
#include "formats/scene_file.hpp"
#include "levels/roam.hpp"
#include "physx_collider_queries.hpp"
#include "play.hpp"
#include "step_log.hpp"
#include "text.hpp"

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

/// The host moves its character as ever. All that the guard is told comes from the narrower queries.
class NarrowHost final : public lab::Host {
 public:
  NarrowHost(std::unique_ptr<Host> inner, lab::CharacterSize size) : inner_(std::move(inner)), size_(size) {}

  bool is_dynamic() const override { return inner_->is_dynamic(); }
  const lab::Physics& physics() const override { return physics_; }
  glm::vec3 center() const override { return inner_->center(); }
  bool grounded() const override { return ground().found; }
  glm::vec3 ground_velocity() const override { return ground().velocity; }
  std::optional<std::size_t> engine_contacts(unwedge::Contact*, std::size_t) const override { return std::nullopt; }
  float padding() const override { return inner_->padding(); }
  std::vector<lab::Pose> loose_poses() const override { return inner_->loose_poses(); }
  void respawn(glm::vec3 feet) override { inner_->respawn(feet); }
  void advance(const lab::Command& command, float dt) override { inner_->advance(command, dt); }

 private:
  /// As FindGround in bindings/csharp/Motor.cs.
  lab::Ground ground() const {
    const float reach = padding() + 0.04F;
    const float least_rise = std::cos(glm::radians(lab::slope_limit_degrees));
    unwedge::Capsule capsule = lab::capsule_at(center(), size_);
    capsule.radius = 0.95F * size_.radius;
    const float gap = size_.radius + reach - capsule.radius;
    const auto hit = physics_.cast_capsule(capsule, {0, -1, 0}, 4 * gap, unwedge::all_layers);
    const bool steep = hit && hit->normal.y < least_rise;
    if (hit && !steep && hit->distance * hit->normal.y <= gap) return {true, hit->velocity};

    capsule.radius = size_.radius + reach;
    std::array<unwedge::Contact, 16> contacts;
    const std::size_t count = physics_.overlap_capsule(capsule, unwedge::all_layers, contacts.data(), contacts.size());
    for (std::size_t i = 0; i < count; ++i) {
      const unwedge::Contact& contact = contacts[i];
      if (contact.normal.y >= least_rise && !(steep && contact.body == hit->body)) return {true, contact.velocity};
    }
    return {};
  }

  std::unique_ptr<Host> inner_;
  lab::CharacterSize size_;
  colliders::PhysXQueries queries_{only_scene()};
  lab::PhysicsOf<colliders::Backend<colliders::PhysXQueries>> physics_{colliders::Backend(queries_)};
};

struct Tally {
  int runs = 0;
  int passed = 0;
  int shifts = 0;
  int false_shifts = 0;
};

/// One character on one host, with its shifts held against the judge's own measure of overlap.
class Run {
 public:
  Run(const std::string& name, const std::vector<lab::Shape>& shapes, const lab::Character& character,
      const std::string& host_name, const Options& options, Tally& tally)
      : title_(name + " on " + host_name + ": "),
        log_(options.log),
        tally_(tally),
        driver_({host_name}, shapes, character, host_for(shapes, character, host_name, options)),
        depth_(driver_.overlap_depth()) {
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
    return std::make_unique<NarrowHost>(std::move(host), character.size);
  }

  void watch(const lab::Step& step) {
    if (log_) std::cout << lab::log_line(step) << " (" << trace_.reason << "; " << depths() << ")\n";
    if (step.foul) fouls_.push_back(*step.foul + " at " + lab::fixed(step.time) + " s");
    const bool shifted = step.output.displacement != glm::vec3(0.0F);
    tally_.shifts += shifted ? 1 : 0;
    if (shifted && depth_ <= 0.0F) {
      ++tally_.false_shifts;
      std::cout << title_ << "shifted at " << lab::fixed(step.time) << " s without an overlap: " << depths() << '\n';
    }
    depth_ = driver_.overlap_depth();
  }

  std::string depths() const {
    float seen = -1;
    for (std::size_t i = 0; i < trace_.contact_count; ++i) seen = std::max(seen, trace_.contacts[i].depth);
    return "depth " + lab::fixed(depth_, 3) + ", seen as " + lab::fixed(seen, 3);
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
  float depth_;  // Before the step.
  unwedge::Trace trace_;
  std::vector<std::string> fouls_;
};

Options read_options(const std::vector<std::string>& words) {
  Options options;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (words[i] == "--log") {
      options.log = true;
    } else if (words[i] == "--full-queries") {
      options.full_queries = true;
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
  Tally tally;
  for (const lab::Scene& scene : lab::read_scenes(options.scenes)) {
    for (const std::string& host : options.hosts)
      Run(scene.name, scene.shapes, scene.character, host, options, tally).play(scene);
  }
  for (const lab::Level& level : options.levels) {
    const lab::Character character = lab::level_character(level, lab::Role::player);
    for (const std::string& host : options.hosts)
      Run(level.name, {level.mesh}, character, host, options, tally).roam(level);
  }
  std::cout << tally.passed << " of " << tally.runs << " runs passed; " << tally.false_shifts << " of " << tally.shifts
            << " shifts had no real overlap\n";
  return tally.runs > 0 && tally.passed * 100 >= tally.runs * 98 && tally.false_shifts == 0 ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << "error: " << error.what() << '\n';
  return 2;
}
