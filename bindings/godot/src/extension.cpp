// UnwedgeCore, the one native class. The nodes in addon/ are scripts over it, so that they still load without it.
#include <cmath>
#include <unwedge/debug_draw.hpp>

#include "character_body.hpp"
#include "engine/script_class.hpp"

namespace unwedge_godot {
namespace {

using gd::classes;
using gd::Int;
using gd::Vec3;

bool is_in_the_tree(gd::Object node) { return node != nullptr && classes().node.is_inside_tree.get<bool>(node); }

class Core {
 public:
  static constexpr const char* name = "UnwedgeCore";

  static void add_methods(gd::ScriptClass<Core>& script) {
    script.add<&Core::configure>("configure");
    script.add<&Core::set_setting>("set_setting");
    script.add<&Core::set_rigid_handling>("set_rigid_handling");
    script.add<&Core::move_character>("move_character");
    script.add<&Core::move_rigid>("move_rigid");
    script.add<&Core::unstuck_position>("unstuck_position");
    script.add<&Core::reset>("reset");
    script.add<&Core::is_grounded>("is_grounded");
    script.add<&Core::has_jumped>("has_jumped");
    script.add<&Core::stepped_height>("stepped_height");
    script.add<&Core::wanted_velocity>("wanted_velocity");
    script.add<&Core::take_warning>("take_warning");
    script.add<&Core::collider_problem>("collider_problem");
    script.add<&Core::draw>("draw");
  }

 private:
  /// It also forgets the settings that were set by name.
  void configure(Int preset, Int loose_layers, bool remembers_places, bool checks_setup, bool traces) {
    character_.change_choices() = {static_cast<Choices::Preset>(preset), {}, checks_setup, traces, remembers_places};
    character_.backend.loose_layers = static_cast<unwedge::LayerMask>(loose_layers);
  }

  void set_setting(const std::string& setting, double value) { character_.change_choices().settings[setting] = value; }

  void set_rigid_handling(double max_slope, double acceleration, double air_acceleration) {
    is_rigid_ = true;
    rigid_max_slope_ = static_cast<float>(max_slope);
    character_.motor.drive = unwedge::Drive::rigid_body;
    character_.motor.acceleration = static_cast<float>(acceleration);
    character_.motor.air_acceleration = static_cast<float>(air_acceleration);
  }

  /// An infinite `wanted` stands for none. Returns the events.
  Int move_character(gd::Object node, Vec3 wanted, double distance_to_goal) {
    if (!is_in_the_tree(node)) return 0;
    const bool collided = body_.move_and_step(node, std::isinf(wanted.x) ? std::nullopt : std::optional(wanted),
                                              static_cast<float>(distance_to_goal));
    return character_.take_events() | (collided ? event::collided : 0);
  }

  /// Returns the events, where `collided` says that the motor has set the velocity.
  Int move_rigid(gd::Object node, Vec3 wanted, double jump_speed, double distance_to_goal) {
    if (!is_in_the_tree(node)) return 0;
    const float last_step = character_.motor.stepped_height(center_of(node));
    unwedge::MoveInput input;
    input.wanted = wanted;
    input.jump_speed = static_cast<float>(jump_speed);
    input.body_velocity = classes().rigid.get_linear_velocity.get<Vec3>(node);
    input.distance_to_goal = static_cast<float>(distance_to_goal);
    if (!character_.begin_step(describe(node)) || !character_.step(input)) return character_.take_events();
    center_offset_ = character_.collider().pose.origin - character_.body_pose().origin;
    character_.note_step(last_step);
    character_.move_body_by(character_.move.output.displacement);
    if (character_.move.velocity != *input.body_velocity)
      classes().rigid.set_linear_velocity(node, character_.move.velocity);
    return character_.take_events() | event::collided;
  }

  /// Infinite if no place is known.
  Vec3 unstuck_position(gd::Object node) {
    const Vec3 none(INFINITY);
    return is_in_the_tree(node) && character_.begin_step(describe(node)) ? character_.unstuck_position().value_or(none)
                                                                         : none;
  }

  void reset(bool keeps_places) {
    character_.reset(keeps_places);
    body_.reset();
  }

  bool is_grounded() const { return is_rigid_ ? character_.move.grounded : character_.move.output.supported; }
  bool has_jumped() const { return character_.move.jumped; }
  double stepped_height() const { return character_.stepped_height; }
  Vec3 wanted_velocity() const { return character_.move.input.desired_velocity; }
  std::string take_warning() { return character_.take_warning(); }

  /// Empty if there is none.
  std::string collider_problem(gd::Object node, Vec3 up) const {
    if (!is_in_the_tree(node)) return "";
    const auto pose = classes().node.get_global_transform.get<gd::Transform>(node);
    const char* problem = read_collider(character_.backend.server(), node, pose, up).problem;
    return problem != nullptr ? problem : "";
  }

  /// Fills the array with three vectors for each line: its ends, and its colour.
  void draw(const gd::Variant& array) const {
    struct Lines {
      std::vector<Vec3> vectors;
      void line(Vec3 from, Vec3 to, unwedge::Color color) {
        vectors.insert(vectors.end(), {from, to, Vec3(color.r, color.g, color.b) / 255.0F});
      }
    } lines;
    unwedge::draw(character_.trace, lines);
    gd::Array out;
    array.read(out);
    out.resize(lines.vectors.size());
    for (std::size_t i = 0; i < lines.vectors.size(); ++i) out[i].set(lines.vectors[i]);
  }

  /// A rigid body's up is against its gravity.
  Body describe(gd::Object node) const {
    if (!is_rigid_) return body_.describe(node);
    const auto gravity = classes().node.get_gravity.get<Vec3>(node);
    return {node, gravity == Vec3(0.0F) ? Vec3(0, 1, 0) : -glm::normalize(gravity), rigid_max_slope_};
  }

  Vec3 center_of(gd::Object node) const {
    return classes().node.get_global_transform.get<gd::Transform>(node).origin + center_offset_;
  }

  Character character_;
  CharacterBody body_{character_};
  bool is_rigid_ = false;
  float rigid_max_slope_ = 0.0F;
  Vec3 center_offset_{0.0F};
};

}  // namespace
}  // namespace unwedge_godot

UNWEDGE_GODOT_ENTRY GDExtensionBool unwedge_init(GDExtensionInterfaceGetProcAddress find,
                                                 GDExtensionClassLibraryPtr library,
                                                 GDExtensionInitialization* initialization) {
  return gd::start_extension<unwedge_godot::Core>(find, library, *initialization);
}
