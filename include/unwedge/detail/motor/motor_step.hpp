// One step of a Motor: measure, find the ground, ask the guard, and put the move together.
#pragma once

#include <unwedge/detail/motor/movement.hpp>
#include <unwedge/detail/run.hpp>
#include <unwedge/detail/standing_place.hpp>

namespace unwedge::detail {

/// Plain bytes with no padding. It is in the world's axes and unit, so that `up` may turn between steps.
template <class T>
struct MotorState {
  PlainVec3<T> center;  ///< Before the last move.
  PlainVec3<T> start;   ///< Of the last move.
  PlainVec3<T> walk;
  PlainVec3<T> knock;
  PlainVec3<T> platform;
  T rise = T(0);
  T dt = T(0);      ///< Of the last step; zero before the first.
  T height = T(0);  ///< Of the capsule in it.
  std::uint16_t stood = 0;
  std::uint16_t stays_down = 0;
  std::uint16_t stepped = 0;
  std::uint16_t thrown = 0;  ///< By a rescue, a blow or the game's own jump.
};

/// In world units a second squared. Zero means at once.
template <class T>
struct Handling {
  Drive drive = Drive::displacement;
  T acceleration = T(0);
  T air_acceleration = T(0);
  bool rides_platforms = true;
};

template <class T>
const char* move_fault(const BasicMoveInput<T>& in, const Handling<T>& handling, T metre) {
  const T top = fastest<T> * metre;
  if (!between(in.jump_speed, T(0), top)) return "input.jump_speed";
  if (in.body_velocity && !bounded(*in.body_velocity, top)) return "input.body_velocity";
  if (in.own_velocity && !bounded(*in.own_velocity, top)) return "input.own_velocity";
  if (in.ground && !(bounded(in.ground->normal, T(2)) && bounded(in.ground->velocity, top))) return "input.ground";
  if (!bounded(in.knock_back, top)) return "input.knock_back";
  if (!bounded(in.wind, top)) return "input.wind";
  if (handling.drive > Drive::rigid_body) return "motor.drive";
  if (!between(handling.acceleration, T(0), top * T(1000))) return "motor.acceleration";
  return between(handling.air_acceleration, T(0), top * T(1000)) ? nullptr : "motor.air_acceleration";
}

template <class T>
BasicInput<T> guard_input_for(const BasicMoveInput<T>& in) {
  BasicInput<T> input;
  input.center = in.center;
  input.desired_velocity = in.wanted;
  input.dt = in.dt;
  input.distance_to_goal = in.distance_to_goal;
  input.mode = in.mode;
  input.detail_level = in.detail_level;
  input.stagger = in.stagger;
  input.contacts = in.contacts;
  input.contact_count = in.contact_count;
  return input;
}

/// Nothing is changed, and the character goes on as well as it can: a bad setting should not freeze it.
template <class T>
BasicMove<T> refuse_move(const char* fault, const BasicSettings<T>& settings, const BasicMoveInput<T>& in) {
  BasicMove<T> move;
  move.input = guard_input_for(in);
  move.output = refuse(fault, settings, move.input);
  move.start = in.center;
  move.velocity = move.walk = move.output.velocity;
  for (const auto& own : {in.body_velocity, in.own_velocity}) {
    if (own && bounded(*own, T(1e15))) move.velocity = *own;
  }
  if (between(in.dt, T(0), T(1))) move.motion = move.velocity * in.dt;
  return move;
}

/// For valid settings and input. It refers to its arguments.
template <class T>
class MotorStep {
 public:
  MotorStep(const BasicSettings<T>& settings, const Handling<T>& handling, const BasicMoveInput<T>& in,
            WorldQueries<T>& queries, MotorState<T>& state)
      : in_(in),
        handling_(handling),
        state_(state),
        frame_(settings.world, in.center),
        config_(make_config(settings, frame_, DetailLevel::full)),
        queries_(queries.start(settings, frame_)),
        dt_(static_cast<float>(in.dt)),
        height_(settings.height),
        falls_(settings.falls(in.mode)) {
    recall();
    find_footing();
    ground_queries_ = queries_.used();
  }

  [[nodiscard]] BasicInput<T> guard_input() const {
    BasicInput<T> input = guard_input_for(in_);
    const Vec2 drift = drift_in_air() + now_.knock + flat(frame_.local_vector(in_.wind));
    // The game's own bits, where there is nothing to add or take off.
    const Vec3 wanted = frame_.local_vector(in_.wanted);
    if (!is_zero(drift) || (falls_ && wanted.y != 0.0F)) {
      input.desired_velocity = frame_.world_vector(with_height(flat(wanted) + drift, falls_ ? 0.0F : wanted.y));
    }
    input.velocity = frame_.world_vector(real_);
    input.ground_velocity = frame_.world_vector(carried_);
    input.grounded = ground_.walkable;
    input.jump = jump_speed() > 0.0F || launched_;
    return input;
  }

  BasicMove<T> finish(const BasicInput<T>& input, const BasicOutput<T>& output) {
    BasicMove<T> move;
    move.input = input;
    move.output = output;
    move.start = in_.center + output.displacement;
    move.rescued = (output.flags & flag::shifted) != 0;
    move.grounded = ground_.walkable || output.supported;
    move.jumped = move.grounded && jump_speed() > 0.0F;
    move.ground = {ground_.walkable, frame_.world_direction(ground_.normal), input.ground_velocity};
    move.ground_queries = ground_queries_;

    const Vec3 answer = frame_.local_vector(output.velocity);
    const Vec2 walk = accelerate(flat(answer), move.grounded, output.velocity != input.desired_velocity);
    const float rise = falls_ ? vertical_speed(move, walk) : answer.y;
    // Friction may yet take a rigid body up over an edge, so it is not pushed off one.
    const bool slides =
        falls_ && !move.grounded && (is_rigid() ? !ground_.is_edge : handling_.drive == Drive::displacement);
    const Vec2 slide = slides ? slide_down(ground_, -rise - ground_.gap / dt_) : Vec2{};
    move.walk = frame_.world_vector(with_height(walk));
    const Vec3 left_to_engine = handling_.rides_platforms ? Vec3{} : carried_;
    move.velocity = frame_.world_vector(with_height(walk + flat(carried_) + slide, rise) - left_to_engine);
    move.motion = move.velocity * in_.dt;
    remember(move);
    return move;
  }

 private:
  [[nodiscard]] bool is_rigid() const { return handling_.drive == Drive::rigid_body; }
  /// An engine that keeps to the ground by itself stops doing so while a lift gives the character an upward speed.
  [[nodiscard]] bool snaps_to_ground() const {
    const bool is_lifted = handling_.rides_platforms && now_.platform.y > standstill;
    return handling_.drive == Drive::displacement || (!is_rigid() && is_lifted);
  }
  [[nodiscard]] float jump_speed() const { return on_a_rib_ ? 0.0F : frame_.local_length(in_.jump_speed); }
  [[nodiscard]] Vec2 drift_in_air() const {
    return ground_.walkable || !falls_ || !handling_.rides_platforms ? Vec2{} : flat(now_.platform);
  }

  /// Measures the last move, and takes this step's knock-back.
  void recall() {
    const Vec3 moved = -frame_.local_point(state_.start.get());
    const Vec3 sent = frame_.local_vector(state_.walk.get() + state_.platform.get());
    const auto last_dt = static_cast<float>(state_.dt);
    // The game has teleported the character without telling.
    const float furthest =
        (length(sent) + abs_of(frame_.local_length(state_.rise))) * last_dt + config_.max_displacement + config_.height;
    if (!(last_dt > 0.0F && bounded(length(moved), furthest))) state_ = {};
    if (state_.dt > T(0)) real_ = unit(moved) * min_of(length(moved) / last_dt, fastest<float> / 2.0F);
    if (state_.height != height_) real_.y = frame_.local_length(state_.rise);  // Crouching moves the centre too.
    if (in_.body_velocity) real_.y = frame_.local_vector(*in_.body_velocity).y;

    now_.walk = flat(frame_.local_vector(state_.walk.get()));
    now_.platform = frame_.local_vector(state_.platform.get());
    now_.stood = state_.stood != 0;
    now_.stays_down = state_.stays_down != 0;
    now_.rise = rise_after(frame_.local_length(state_.rise), real_.y, last_dt, handling_.drive);
    knock_back_ = frame_.local_vector(in_.knock_back);
    const Vec2 knock = flat(frame_.local_vector(state_.knock.get()));
    now_.knock = move_towards(knock, {}, now_.stood || !falls_ ? config_.braking * dt_ : 0.0F) + flat(knock_back_);
    const bool hit_a_wall = dot(flat(real_), unit(knock)) < config_.stuck_speed && dot(now_.walk, knock) >= 0.0F;
    if (!is_zero(knock) && hit_a_wall) now_.knock = flat(knock_back_);
  }

  /// The engine's word stands, but for two things. It calls the edge of a stair a steep slope, and it takes a ball that
  /// rolls away for a platform.
  void take_engine_ground(const BasicGround<T>& given) {
    const Vec3 normal = unit(frame_.local_direction(given.normal));
    ground_ = {given.walkable, given.walkable && normal.y <= tiny ? upward : normal, {}, {}};
    if (given.walkable) carried_ = frame_.local_vector(given.velocity);
    if (given.walkable ? is_zero(carried_) : !now_.stays_down) return;
    const LocalGround own = find_ground(config_, queries_, 0.0F);
    if (!given.walkable) ground_ = own;
    const bool is_other_ground = own.walkable && !is_same_surface(own.normal, ground_.normal);
    if (!given.walkable || own.loose || is_other_ground) carried_ = carried_by(config_, queries_, own, now_, dt_);
  }

  void find_footing() {
    const bool rising = !is_rigid() && !now_.stays_down && now_.rise > max_of(now_.platform.y, 0.0F);
    if (in_.ground) {
      take_engine_ground(*in_.ground);
    } else if (falls_ && !rising) {
      ground_ = find_ground(config_, queries_, snaps_to_ground() && now_.stays_down ? config_.step_height : 0.0F);
      // A rigid body lands before it jumps again. Jumps from just above the floor would keep it pressed to a low
      // ceiling, where friction holds it back.
      if (is_rigid() && in_.jump_speed > T(0) && !now_.stood && ground_.walkable && ground_.gap > config_.skin)
        ground_ = {};
      on_a_rib_ = ground_.walkable && in_.jump_speed > T(0) && is_narrow_ledge(config_, queries_, ground_);
      carried_ = carried_by(config_, queries_, ground_, now_, dt_);
    }
    const float own_rise = in_.own_velocity ? frame_.local_vector(*in_.own_velocity).y : 0.0F;
    launched_ = knock_back_.y > 0.0F || (!is_rigid() && (now_.stood || ground_.walkable) && own_rise > least_launch);
    if (state_.dt == T(0)) now_.rise = carried_.y;  // It starts at rest on its ground.
    // Friction at a wall that a belt presses it against would take half of a rigid body's jump.
    if (is_rigid() && in_.jump_speed > T(0) && !is_zero(flat(carried_))) {
      carried_ = with_height(clip_to_walls(config_, queries_, flat(carried_)), carried_.y);
    }
  }

  /// From the walk that the character really has towards the guard's answer.
  [[nodiscard]] Vec2 accelerate(Vec2 target, bool grounded, bool corrected) const {
    // A controller is never thrown by being measured: stairs and depenetration move it in jumps.
    const Vec2 over_ground = flat(in_.body_velocity ? frame_.local_vector(*in_.body_velocity) : real_) - flat(carried_);
    const Vec2 sent = now_.walk + (now_.stood ? flat(now_.platform) : Vec2{}) - flat(carried_);
    const Vec2 present =
        (in_.body_velocity ? over_ground : at_most(over_ground, max_of(length(sent), length(target)))) +
        flat(knock_back_);
    if (in_.own_velocity) {
      const Vec2 own = flat(frame_.local_vector(*in_.own_velocity));
      const Vec2 wanted = flat(frame_.local_vector(in_.wanted));
      if (!corrected) return own + (target - wanted);
      if (is_zero(own - wanted)) return target;
      return move_towards(present, target, max_of(length(own - present), config_.braking * dt_));
    }
    const float acceleration =
        frame_.local_length(grounded || !falls_ ? handling_.acceleration : handling_.air_acceleration);
    return acceleration > 0.0F ? move_towards(present, target, acceleration * dt_) : target;
  }

  /// PhysX only depenetrates in a move that goes down, and jams until it gets one. So a controller gets one step of
  /// gravity when it has been put somewhere, or is blocked. A constant push stalls some, and makes others creep
  /// downhill.
  [[nodiscard]] float push_down() const {
    const bool may_be_jammed = state_.dt == T(0) || length(flat(real_ - carried_)) < length(now_.walk) / 2.0F;
    return may_be_jammed && handling_.drive == Drive::displacement ? config_.gravity * dt_ : 0.0F;
  }

  /// A teleport upwards counts as part of the jump, and adds nothing to its height.
  [[nodiscard]] float take_off_speed(const BasicMove<T>& move) const {
    const float lift = move.rescued ? frame_.local_vector(move.output.displacement).y : 0.0F;
    return lift > 0.0F ? safe_sqrt(square(jump_speed()) - 2.0F * config_.gravity * lift) : jump_speed();
  }

  /// In the world. It also leaves the speed that a controller keeps for the next step.
  float vertical_speed(const BasicMove<T>& move, Vec2 walk) {
    constexpr float terminal_speed = 55.0F;
    const float added = frame_.local_vector(move.output.impulse).y + knock_back_.y;
    const bool own = in_.own_velocity.has_value();
    const float own_rise = frame_.local_vector(in_.own_velocity.value_or(BasicVec3<T>(T(0)))).y;
    const float jump = max_of(carried_.y, 0.0F) + take_off_speed(move);
    if (is_rigid()) return move.jumped ? jump : (own ? own_rise : real_.y) + added;

    float rise = own ? own_rise + carried_.y : now_.rise;
    const bool leaves = rise - carried_.y > standstill && !(now_.stays_down && !own);
    if (move.grounded && !leaves) rise = carried_.y;
    rise = move.jumped ? jump : rise + added;
    stays_down_ = move.grounded && !leaves && !move.jumped && added <= 0.0F;
    if (stays_down_ && snaps_to_ground()) {
      now_.rise = rise;
      const bool on_a_step = (move.output.flags & flag::stepped) != 0;
      if (!ground_.walkable || on_a_step || move.rescued) return rise;
      return rise + follow_ground_down(ground_, walk, dt_) - push_down();
    }
    now_.rise = own ? rise : max_of(rise - config_.gravity * dt_, -terminal_speed);
    return now_.rise;
  }

  void remember(const BasicMove<T>& move) {
    const Vec3 platform = move.grounded ? carried_ : with_height(drift_in_air());
    const float controllers_rise = falls_ ? now_.rise : 0.0F;
    state_ = {PlainVec3<T>::of(in_.center),
              PlainVec3<T>::of(move.start),
              PlainVec3<T>::of(move.walk),
              PlainVec3<T>::of(frame_.world_vector(with_height(now_.knock))),
              PlainVec3<T>::of(frame_.world_vector(platform)),
              frame_.world_length(is_rigid() ? frame_.local_vector(move.velocity).y : controllers_rise),
              in_.dt,
              height_,
              move.grounded && !move.jumped,
              stays_down_,
              (move.output.flags & flag::stepped) != 0 || (stays_down_ && ground_.gap > config_.skin),
              launched_ || (move.output.flags & (flag::shifted | flag::hopped)) != 0};
  }

  const BasicMoveInput<T>& in_;
  const Handling<T>& handling_;
  MotorState<T>& state_;
  const Frame<T> frame_;
  const Config config_;
  Queries& queries_;  // The guard starts them afresh, so only the constructor makes any.
  const float dt_;
  const T height_;
  const bool falls_;
  Momentum now_;
  Vec3 real_;  // In the world, over the last step.
  Vec3 knock_back_;
  Vec3 carried_;
  LocalGround ground_;
  std::uint32_t ground_queries_ = 0;
  bool launched_ = false;
  bool on_a_rib_ = false;
  bool stays_down_ = false;
};

template <class T>
BasicMove<T> run_motor(const BasicSettings<T>& settings, const Handling<T>& handling, BasicState<T>& guard_state,
                       MotorState<T>& state, const BasicMoveInput<T>& in, WorldQueries<T>& queries,
                       BasicTrace<T>* trace) {
  const char* fault = step_fault(settings, guard_input_for(in));
  if (fault == nullptr) fault = move_fault(in, handling, settings.world.units_per_metre);
  if (fault != nullptr) return refuse_move(fault, settings, in);
  MotorStep<T> step(settings, handling, in, queries, state);
  const BasicInput<T> input = step.guard_input();
  return step.finish(input, run(settings, guard_state, input, queries, trace));
}

// As with `run`, a game can have this compiled once.
#ifdef UNWEDGE_IMPLEMENTATION
template Move run_motor(const Settings&, const Handling<float>&, State&, MotorState<float>&, const MoveInput&,
                        WorldQueries<float>&, Trace*);
template BasicMove<double> run_motor(const BasicSettings<double>&, const Handling<double>&, BasicState<double>&,
                                     MotorState<double>&, const BasicMoveInput<double>&, WorldQueries<double>&,
                                     BasicTrace<double>*);
#elif defined(UNWEDGE_SEPARATE_COMPILATION)
extern template Move run_motor(const Settings&, const Handling<float>&, State&, MotorState<float>&, const MoveInput&,
                               WorldQueries<float>&, Trace*);
extern template BasicMove<double> run_motor(const BasicSettings<double>&, const Handling<double>&, BasicState<double>&,
                                            MotorState<double>&, const BasicMoveInput<double>&, WorldQueries<double>&,
                                            BasicTrace<double>*);
#endif

}  // namespace unwedge::detail
