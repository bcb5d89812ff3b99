// The weight of evidence for one mistake.
#pragma once

#include <unwedge/detail/math/vec.hpp>

namespace unwedge::detail::setup {

/// One odd step, such as a teleport during a hitch, proves nothing however long it lasts.
inline constexpr float most_from_one_step = 0.25F;

/// A mistake in the setup shows wherever the character goes, while real trouble and an engine's quirks come and go.
/// So evidence adds up, and correct behaviour takes it away again. Amounts are shares of a proof.
class Suspicion {
 public:
  void raise(float amount) { score_ += amount; }
  void lower(float amount) {
    if (!is_proven()) score_ = max_of(score_ - amount, -most_credit);
  }

  [[nodiscard]] bool is_proven() const { return score_ >= 1.0F; }
  [[nodiscard]] bool is_raised() const { return score_ > 0.0F; }
  [[nodiscard]] bool is_settled() const { return is_proven() || score_ <= -most_credit; }

 private:
  /// Small, so that a mistake that begins late, as with a crouch, is still found soon.
  static constexpr float most_credit = 1.0F;
  float score_ = 0.0F;
};

}  // namespace unwedge::detail::setup
