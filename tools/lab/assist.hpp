// The help that a character gets. Only assist.cpp includes the guard, so a change to the library rebuilds one file.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <unwedge/input.hpp>
#include <unwedge/output.hpp>

#include "host.hpp"
#include "scene.hpp"

namespace unwedge {
template <class T>
struct BasicTrace;
}  // namespace unwedge

namespace lab {

/// `frictionless` is the usual cure for a rigid body: no help and no friction. To a controller it is `none`.
enum class Assist { none, classic, guard, frictionless };
inline constexpr std::array<Assist, 4> all_assists{Assist::none, Assist::classic, Assist::guard, Assist::frictionless};

constexpr const char* to_string(Assist assist) {
  switch (assist) {
    case Assist::none: return "none";
    case Assist::classic: return "classic";
    case Assist::guard: return "guard";
    case Assist::frictionless: return "frictionless";
  }
  return "unknown";
}

/// As in `unwedge::Motor`.
struct Handling {
  unwedge::Drive drive = unwedge::Drive::displacement;
  float acceleration = 0.0F;
  float air_acceleration = 0.0F;
};

class Assistant {
 public:
  virtual ~Assistant() = default;
  /// `trace` may be null.
  virtual unwedge::Output step(const Physics& physics, const unwedge::Input& input,
                               unwedge::BasicTrace<float>* trace) = 0;
  /// The same through a motor, which also takes over the host's loop. Nothing for an assist that has none.
  virtual std::optional<unwedge::Move> move(const Physics& /*physics*/, const unwedge::MoveInput& /*input*/,
                                            const Handling& /*handling*/, unwedge::BasicTrace<float>* /*trace*/) {
    return std::nullopt;
  }
  /// After a teleport.
  virtual void reset() {}
  /// The live settings; null if there are none.
  virtual unwedge::BasicSettings<float>* settings() { return nullptr; }
};

/// The default preset for the character's role and size, with the host's body, padding and step height.
std::unique_ptr<Assistant> make_assistant(Assist assist, const Character& character, bool dynamic_body,
                                          float padding = 0.0F, bool blind_ring = false);

}  // namespace lab
