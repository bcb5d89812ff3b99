#include "step_log.hpp"

#include "text.hpp"

namespace lab {

std::string log_line(const Step& step) {
  const unwedge::Input& input = step.input;
  const unwedge::Output& output = step.output;
  std::string line = fixed(step.time, 3) + " feet " + fixed(step.feet_before, 3) + " real " + fixed(input.velocity) +
                     (input.grounded ? " ground" : " air") + " wanted " + fixed(input.desired_velocity) + " answer " +
                     (output.velocity == input.desired_velocity ? "same" : fixed(output.velocity));
  if (step.intent.jump) line += " jump";
  if (output.impulse != glm::vec3(0.0F)) line += " impulse " + fixed(output.impulse);
  if (output.displacement != glm::vec3(0.0F)) line += " displacement " + fixed(output.displacement, 3);
  if (output.supported) line += " supported";
  if (output.outcome != unwedge::Outcome::ok) line += std::string(" outcome=") + unwedge::to_string(output.outcome);
  if (output.outcome == unwedge::Outcome::invalid_input) line += std::string(" cause=") + output.cause;
  for (unwedge::Flags bit = 1; bit != 0; bit <<= 1U) {
    if ((output.flags & bit) != 0) line += std::string(" +") + unwedge::flag_name(bit);
  }
  line += " queries " + std::to_string(output.queries);
  if (step.foul) line += " FOUL: " + *step.foul;
  return line;
}

}  // namespace lab
