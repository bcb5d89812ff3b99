#include "levels/thumbs.hpp"

#include <algorithm>

#include "random.hpp"

namespace lab {
namespace {

// Metres, seconds and radians.
constexpr float play_seconds = 6.0F;
constexpr float top_speed = 6.0F;
constexpr float acceleration = 30.0F;
constexpr float same_end = 1.0F;

}  // namespace

std::vector<glm::vec2> thumb_on_stick(float heading, std::uint32_t seed, std::size_t play, int hz) {
  constexpr float wobble = 0.035F;
  constexpr float light_push = 0.4F;
  constexpr float release_seconds = 0.25F;
  Random random(seed, static_cast<std::uint32_t>(play + 1));
  const float wobble_rate = random.between(5.0F, 12.0F);
  std::vector<glm::vec2> stick;
  float begun = 0.0F;
  float push = 1.0F;
  const auto glide = [&](float seconds, float turn, float next_push) {
    const auto now = [&] { return static_cast<float>(stick.size()) / static_cast<float>(hz); };
    while (now() < std::min(begun + seconds, play_seconds)) {
      const float share = (now() - begun) / seconds;
      const float angle = heading + turn * share + wobble * std::sin(wobble_rate * now());
      stick.push_back(heading_at(angle) * glm::mix(push, next_push, share));
    }
    begun += seconds;
    heading += turn;
    push = next_push;
  };
  while (begun < play_seconds) {
    glide(random.between(0.7F, 2.5F), 0.0F, push);
    const float side = random.chance(0.5F) ? 1.0F : -1.0F;
    const float turn = side * glm::radians(random.between(35.0F, 145.0F));
    const float next_push = std::array{1.0F, 1.0F, 1.0F, light_push, 0.0F}.at(random.below(5));
    glide(random.between(0.07F, 0.3F), turn, next_push);
    if (next_push > 0.0F) continue;
    glide(release_seconds, 0.0F, 0.0F);
    push = 1.0F;
  }
  return stick;
}

ThumbsResult run_thumbs(const Level& level, const std::vector<Move>& places, std::uint32_t seed, const Setup& setup,
                        const MoveObserver& observer, std::size_t first_counted) {
  Setup driven = setup;
  driven.inertia = true;
  driven.acceleration = acceleration;
  Driver helped(driven, {level.mesh}, mover(level.spawns.at(0)));
  Driver bare(driven.with(setup.against), {level.mesh}, mover(level.spawns.at(0)));
  ThumbsResult result;
  for (std::size_t index = 0; index < places.size(); ++index) {
    const std::vector<glm::vec2> stick = thumb_on_stick(places[index].heading, seed, index, setup.hz);
    const auto play = [&](Driver& driver, const Observer& watch) {
      stand_ready(places[index], driver);
      for (const glm::vec2 push : stick) {
        const Step& step = driver.step(walk_along(push, top_speed * glm::length(push)));
        if (observer) observer(index, driver.setup().assist, step);
        if (index >= first_counted) watch(step);
      }
    };
    std::vector<glm::vec3> bare_path;
    play(bare, [&](const Step& step) { bare_path.push_back(step.feet + upward(mover_size.height / 2.0F)); });
    std::optional<Step> escape;
    play(helped, [&](const Step& step) {
      result.tally.add(step);
      if (!escape && is_escape(step)) escape = step;
    });
    if (index < first_counted) continue;

    ++result.plays;
    if (!escape || glm::distance(bare.feet(), helped.feet()) > same_end) continue;
    const auto sunk = [&](glm::vec3 center) { return bare.ruler().depth(capsule_at(center, mover_size)) > too_deep; };
    if (std::any_of(bare_path.begin(), bare_path.end(), sunk)) continue;
    escape->time -= helped.time() - play_seconds;
    result.startled.push_back({index, *escape});
  }
  return result;
}

}  // namespace lab
