#include "game.hpp"

#include <algorithm>
#include <cmath>
#include <memory>
#include <sstream>
#include <unwedge/testing/mock_world.hpp>
#include <unwedge/unwedge.hpp>
#include <utility>

namespace lab::test {
namespace {

using unwedge::Capsule;
using unwedge::Hit;
using unwedge::LayerMask;

/// The host's world and some more bodies, in another unit.
struct GameBackend {
  const Physics& physics;
  const unwedge::testing::MockWorld& extra;
  const Wiring& wiring;
  float scale = wiring.units_per_metre;

  std::optional<Hit> cast_ray(glm::vec3 origin, glm::vec3 direction, float distance, LayerMask mask) const {
    auto hit = nearer(physics.cast_ray(origin / scale, direction, distance / scale, mask),
                      extra.cast_ray(origin / scale, direction, distance / scale, mask));
    if (hit && wiring.change_hit) wiring.change_hit(*hit, distance, true);
    return hit;
  }
  std::optional<Hit> cast_capsule(const Capsule& capsule, glm::vec3 direction, float distance, LayerMask mask) const {
    auto hit = nearer(physics.cast_capsule(in_metres(capsule), direction, distance / scale, mask),
                      extra.cast_capsule(in_metres(capsule), direction, distance / scale, mask));
    if (hit && wiring.change_hit) wiring.change_hit(*hit, distance, false);
    return hit;
  }
  std::size_t overlap_capsule(const Capsule& capsule, LayerMask mask, unwedge::Contact* out,
                              std::size_t capacity) const {
    Capsule asked = in_metres(capsule);
    asked.radius += wiring.near_misses;
    std::size_t count = extra.overlap_capsule(asked, mask, out, capacity);
    count += physics.overlap_capsule(asked, mask, out + count, capacity - count);
    for (std::size_t i = 0; i < count; ++i) {
      out[i].point *= scale;
      out[i].depth = std::abs(out[i].depth - wiring.near_misses) * scale;
      out[i].velocity *= scale;
    }
    if (!wiring.change_contacts) return count;
    std::vector<unwedge::Contact> contacts(out, out + count);
    wiring.change_contacts(contacts);
    count = std::min(contacts.size(), capacity);
    std::copy_n(contacts.begin(), count, out);
    return count;
  }

  Capsule in_metres(const Capsule& capsule) const {
    return {capsule.a / scale, capsule.b / scale, capsule.radius / scale};
  }
  std::optional<Hit> nearer(std::optional<Hit> hit, const std::optional<Hit>& other) const {
    if (other && (!hit || other->distance < hit->distance)) hit = other;
    if (!hit) return hit;
    hit->point *= scale;
    hit->distance *= scale;
    hit->velocity *= scale;
    return hit;
  }
};

class Game final : public Assistant {
 public:
  Game(const Driver& driver, const unwedge::Settings& settings, Wiring wiring, std::vector<Complaint>& complaints)
      : driver_(driver), guard_(settings), wiring_(std::move(wiring)), complaints_(complaints) {
    const glm::vec3 spine(0.0F, settings.height / 2.0F - settings.radius, 0.0F);
    if (wiring_.sees_own_body) own_body_ = extra_.add_capsule({-spine, spine, settings.radius});
    if (wiring_.change_settings) wiring_.change_settings(guard_.settings);
  }

  unwedge::Output step(const Physics& physics, const unwedge::Input& truth, unwedge::Trace* /*trace*/) override {
    const float scale = wiring_.units_per_metre;
    if (own_body_) extra_.set_position(*own_body_, truth.center);
    unwedge::Input in = truth;
    if (wiring_.change_input) wiring_.change_input(in, physics);
    for (glm::vec3* vector : {&in.center, &in.desired_velocity, &in.velocity, &in.ground_velocity}) *vector *= scale;
    in.distance_to_goal *= scale;

    const GameBackend backend{physics, extra_, wiring_};
    unwedge::Output out = guard_.step(backend, in);
    if (const char* sentence = check_.watch(guard_.settings, backend, in, out)) {
      complaints_.push_back({newest_mistake(), sentence, driver_.time(), truth.center});
    }

    for (glm::vec3* vector : {&out.velocity, &out.impulse, &out.displacement}) *vector /= scale;
    if (wiring_.change_output) wiring_.change_output(out, truth);
    return out;
  }

  void reset() override { guard_.reset(); }

 private:
  unwedge::SetupMistake newest_mistake() const {
    for (std::uint8_t number = 0;; ++number) {
      const auto mistake = static_cast<unwedge::SetupMistake>(number);
      const auto is_it = [mistake](const Complaint& complaint) { return complaint.mistake == mistake; };
      const bool is_new = check_.has_seen(mistake) && std::none_of(complaints_.begin(), complaints_.end(), is_it);
      if (is_new || number == UINT8_MAX) return mistake;
    }
  }

  const Driver& driver_;
  unwedge::Guard guard_;
  unwedge::SetupCheck check_;
  Wiring wiring_;
  unwedge::testing::MockWorld extra_;
  std::optional<unwedge::testing::BodyId> own_body_;
  std::vector<Complaint>& complaints_;
};

}  // namespace

void wire_up(Driver& driver, const Wiring& wiring, std::vector<Complaint>& complaints) {
  const unwedge::Settings settings = *driver.assistant().settings();
  driver.set_assist(Assist::guard, std::make_unique<Game>(driver, settings, wiring, complaints));
}

std::string text_of(const std::vector<Complaint>& complaints) {
  std::ostringstream text;
  for (const Complaint& complaint : complaints) {
    text << complaint.time << " s at " << complaint.center.x << ' ' << complaint.center.y << ' ' << complaint.center.z
         << ": " << complaint.sentence << '\n';
  }
  return text.str();
}

}  // namespace lab::test
