// Lets a measurement stand between the driver and an assist.
#pragma once

#include <memory>
#include <utility>

#include "driver.hpp"

namespace lab {

/// Each step calls `around(step)`, which must call `step()` once.
template <class Around>
class WrappedAssistant final : public Assistant {
 public:
  WrappedAssistant(std::unique_ptr<Assistant> inner, Around around) : inner_(std::move(inner)), around_(around) {}

  unwedge::Output step(const Physics& physics, const unwedge::Input& input,
                       unwedge::BasicTrace<float>* trace) override {
    unwedge::Output output;
    around_([&] { output = inner_->step(physics, input, trace); });
    return output;
  }
  std::optional<unwedge::Move> move(const Physics& physics, const unwedge::MoveInput& input, const Handling& handling,
                                    unwedge::BasicTrace<float>* trace) override {
    std::optional<unwedge::Move> made;
    around_([&] { made = inner_->move(physics, input, handling, trace); });
    return made;
  }
  void reset() override { (*inner_).reset(); }
  unwedge::BasicSettings<float>* settings() override { return inner_->settings(); }

 private:
  std::unique_ptr<Assistant> inner_;
  Around around_;
};

template <class Around>
void wrap_assistant(Driver& driver, const Character& character, Around around) {
  const Assist assist = driver.setup().assist;
  auto inner = make_assistant(assist, character, driver.host().is_dynamic(), driver.host().padding());
  driver.set_assist(assist, std::make_unique<WrappedAssistant<Around>>(std::move(inner), around));
}

}  // namespace lab
