/* unwedge for C99, and for any language that can call C. docs/c-and-csharp.md is the manual.
 *
 * Link the library unwedge_c, or define UNWEDGE_C_IMPLEMENTATION in one C++ file before including this header.
 *
 * The caller owns all memory. Start each struct as zeros and set its `size`, as in `unwedge_input in = {.size =
 * sizeof in}`. Compile with the header of the library that you run: any other size is refused. */
#ifndef UNWEDGE_C_UNWEDGE_H
#define UNWEDGE_C_UNWEDGE_H

#include <stdint.h> /* NOLINT(modernize-deprecated-headers) */

/* Define UNWEDGE_C_EXPORT while building a shared library. */
#if defined(UNWEDGE_C_EXPORT) && defined(_WIN32)
#define UNWEDGE_API __declspec(dllexport)
#elif defined(UNWEDGE_C_EXPORT)
#define UNWEDGE_API __attribute__((visibility("default")))
#else
#define UNWEDGE_API
#endif

/* For the queries too, in a game whose compiler is set to another calling convention. */
#ifdef _WIN32
#define UNWEDGE_CALL __cdecl
#else
#define UNWEDGE_CALL
#endif

#ifdef __cplusplus
extern "C" {
#endif
/* NOLINTBEGIN(modernize-use-using, modernize-redundant-void-arg): this is C. */

/* After anything but UNWEDGE_OK, the settings and the state are unchanged and `unwedge_last_error` says why. */
typedef int32_t unwedge_result;
enum {
  UNWEDGE_OK = 0,
  UNWEDGE_ERROR_NULL = 1,
  UNWEDGE_ERROR_SIZE = 2,   /* A size that was not set, or is not from this library's header. */
  UNWEDGE_ERROR_NAME = 3,   /* There is no such setting. */
  UNWEDGE_ERROR_VALUE = 4,  /* A number that cannot be used. */
  UNWEDGE_ERROR_BYTES = 5,  /* Opaque bytes that this version of the library did not write. */
  UNWEDGE_ERROR_BACKEND = 6 /* A query reported a failure. */
};

enum { UNWEDGE_PRESET_PLAYER = 0, UNWEDGE_PRESET_AGENT = 1, UNWEDGE_PRESET_RESCUE = 2, UNWEDGE_PRESET_CLASSIC = 3 };

/* The values of the settings "role", "body" and "on_crush". */
enum { UNWEDGE_ROLE_PLAYER = 0, UNWEDGE_ROLE_AGENT = 1, UNWEDGE_ROLE_CLASSIC = 2 };
enum { UNWEDGE_BODY_KINEMATIC = 0, UNWEDGE_BODY_DYNAMIC = 1 };
enum { UNWEDGE_ON_CRUSH_STEP_ASIDE = 0, UNWEDGE_ON_CRUSH_REPORT = 1 };

enum {
  UNWEDGE_MODE_AUTOMATIC = 0, /* Grounded or airborne, by the input's `grounded`. */
  UNWEDGE_MODE_GROUNDED = 1,
  UNWEDGE_MODE_AIRBORNE = 2,
  UNWEDGE_MODE_CLIMBING = 3,
  UNWEDGE_MODE_SWIMMING = 4,
  UNWEDGE_MODE_CUSTOM_1 = 5,
  UNWEDGE_MODE_CUSTOM_2 = 6,
  UNWEDGE_MODE_CUSTOM_3 = 7
};

/* How the engine moves the character. unwedge/move.hpp explains each. */
enum { UNWEDGE_DRIVE_DISPLACEMENT = 0, UNWEDGE_DRIVE_VELOCITY = 1, UNWEDGE_DRIVE_RIGID_BODY = 2 };

enum { UNWEDGE_DETAIL_FULL = 0, UNWEDGE_DETAIL_MEDIUM = 1, UNWEDGE_DETAIL_LOW = 2 };

enum {
  UNWEDGE_OUTCOME_OK = 0,
  UNWEDGE_OUTCOME_TRAPPED = 1,      /* Wedged, with no way out that can be shown safe. */
  UNWEDGE_OUTCOME_CRUSHED = 2,      /* Squeezed by a moving obstacle, and not moved clear. */
  UNWEDGE_OUTCOME_GAVE_UP = 3,      /* An agent found no way round. */
  UNWEDGE_OUTCOME_INVALID_INPUT = 4 /* The step returned an error. */
};

/* unwedge/output.hpp explains each. More may be added. */
enum {
  UNWEDGE_FLAG_STEERED = 1 << 0,
  UNWEDGE_FLAG_CLIPPED = 1 << 1,
  UNWEDGE_FLAG_DETOURING = 1 << 2,
  UNWEDGE_FLAG_HOPPED = 1 << 3,
  UNWEDGE_FLAG_SHIFTED = 1 << 4,
  UNWEDGE_FLAG_PUSHED = 1 << 5,
  UNWEDGE_FLAG_INPUT_LOCKED = 1 << 6,
  UNWEDGE_FLAG_ESCAPE_STARTED = 1 << 7,
  UNWEDGE_FLAG_ESCAPE_ENDED = 1 << 8,
  UNWEDGE_FLAG_GAVE_UP = 1 << 9,
  UNWEDGE_FLAG_SUSPENDED = 1 << 10,
  UNWEDGE_FLAG_QUERY_CAP = 1 << 12,
  UNWEDGE_FLAG_STEPPED = 1 << 13
};

/* The most contacts that an input may bring. */
enum { UNWEDGE_MAX_CONTACTS = 64 };

typedef struct unwedge_vec3 {
  float x, y, z;
} unwedge_vec3;

/* All points within `radius` of the segment from `a` to `b`. */
typedef struct unwedge_capsule {
  unwedge_vec3 a, b;
  float radius;
} unwedge_capsule;

/* Where a ray or a swept capsule first meets an obstacle. The fields after `distance` may stay zero. */
typedef struct unwedge_hit {
  unwedge_vec3 point;    /* On the obstacle. */
  unwedge_vec3 normal;   /* Unit length, out of the obstacle. */
  float distance;        /* Travelled, in world units: not a fraction. */
  unwedge_vec3 velocity; /* Of the obstacle at `point`. */
  uint32_t layer;        /* 0 to 31. */
  uint32_t loose;        /* Not zero for a body that gives way when pushed. */
  uint64_t body;         /* Opaque. */
} unwedge_hit;

/* Where a capsule overlaps an obstacle. The other fields are as in a hit. */
typedef struct unwedge_contact {
  unwedge_vec3 point;
  unwedge_vec3 normal;
  float depth; /* Positive inside the capsule that was asked about. */
  unwedge_vec3 velocity;
  uint32_t layer;
  uint32_t loose;
  uint64_t body;
  /* Not zero for the one push-out of a whole mesh, even one with no depth. The library then finds the mesh's faces with
   * casts, and needs `body` on hits and contacts for that. */
  uint32_t merged;
} unwedge_contact;

/* The three queries of docs/writing-a-backend.md. Each is given zeroed results to fill, and returns how many it
 * filled: 0 or 1 for a cast. A negative number fails the step. A query must return: it may not throw or longjmp. */
typedef struct unwedge_backend {
  uint32_t size;
  uint32_t hit_size;     /* sizeof(unwedge_hit) */
  uint32_t contact_size; /* sizeof(unwedge_contact) */
  void* context;         /* Handed to each query. */
  int32_t(UNWEDGE_CALL* cast_ray)(void* context, const unwedge_vec3* origin, const unwedge_vec3* direction,
                                  float distance, uint32_t mask, unwedge_hit* hit);
  int32_t(UNWEDGE_CALL* cast_capsule)(void* context, const unwedge_capsule* capsule, const unwedge_vec3* direction,
                                      float distance, uint32_t mask, unwedge_hit* hit);
  int32_t(UNWEDGE_CALL* overlap_capsule)(void* context, const unwedge_capsule* capsule, uint32_t mask,
                                         unwedge_contact* contacts, int32_t capacity);
} unwedge_backend;

typedef struct unwedge_input {
  uint32_t size;
  unwedge_vec3 center;           /* Of the capsule. */
  unwedge_vec3 desired_velocity; /* The target walk, relative to the ground, without gravity. */
  unwedge_vec3 velocity;         /* The real movement over the last step, without the output's displacement. */
  unwedge_vec3 ground_velocity;  /* Of the platform underfoot. */
  float dt;                      /* Seconds. */
  uint32_t grounded;             /* Not zero on walkable ground. */
  uint32_t jump;                 /* Not zero if the game makes a dynamic body jump in this step, if it stands. */
  uint32_t has_goal;             /* Not zero if the next field counts. */
  float distance_to_goal;        /* Nothing beyond it is an obstacle. */
  uint32_t mode;                 /* UNWEDGE_MODE_... */
  uint32_t detail_level;         /* UNWEDGE_DETAIL_... */
  uint32_t stagger;              /* Any number that differs between characters: spreads their work over the steps. */
  uint32_t contact_count;
  const unwedge_contact* contacts; /* Those that the engine already has, which save a query. Null means unknown. */
} unwedge_input;

typedef struct unwedge_output {
  uint32_t size;
  unwedge_vec3 velocity;            /* Use it in place of the desired one. */
  unwedge_vec3 impulse;             /* Add it to the velocity, once. Mostly zero. */
  unwedge_vec3 displacement;        /* Add it to the position, unswept, before moving. Mostly zero. */
  uint32_t supported;               /* 1 if steep faces hold the character up: treat that as ground. */
  uint32_t outcome;                 /* UNWEDGE_OUTCOME_... */
  uint32_t flags;                   /* UNWEDGE_FLAG_... */
  unwedge_vec3 wanted_direction;    /* For the upper body. Unit length, or zero. */
  unwedge_vec3 corrected_direction; /* For the legs. */
  float correction_angle;           /* From the first to the second: radians, anticlockwise about up. */
  float risk;                       /* 0 in the open, 1 when wedged or about to be. */
  uint32_t queries;
} unwedge_output;

/* What is under a character. */
typedef struct unwedge_ground {
  uint32_t walkable;     /* Not zero if it can stand there. */
  unwedge_vec3 normal;   /* Zero in the air. */
  unwedge_vec3 velocity; /* With which it carries the character. */
} unwedge_ground;

/* For `unwedge_motor_step`. Only the first four fields are needed. unwedge/move.hpp explains each. */
typedef struct unwedge_move_input {
  uint32_t size;
  unwedge_vec3 center; /* Of the capsule. */
  unwedge_vec3 wanted; /* The walk, relative to the ground. */
  float dt;            /* Seconds. */
  float jump_speed;    /* Above zero, the character jumps at this speed if it stands. */
  uint32_t drive;      /* UNWEDGE_DRIVE_... A rigid body also needs the setting "body" to be UNWEDGE_BODY_DYNAMIC. */
  float acceleration, air_acceleration; /* Of the walk. Zero means at once. */
  /* Not zero for each of the next four fields that counts. */
  uint32_t has_body_velocity, has_own_velocity, has_ground, has_goal;
  unwedge_vec3 body_velocity; /* A rigid body's, as the last physics step left it. */
  unwedge_vec3 own_velocity;  /* Of a game with its own gravity, jumps and acceleration. */
  unwedge_ground ground;      /* The engine's own, in place of the motor's ground test. */
  float distance_to_goal;
  unwedge_vec3 knock_back; /* A change of velocity. Pass it in one step only. */
  unwedge_vec3 wind;       /* Added to the walk. */
  /* These are as in `unwedge_input`. */
  uint32_t mode, detail_level, stagger, contact_count;
  const unwedge_contact* contacts;
} unwedge_move_input;

/* Put the character at `start`, and then move it by `motion` or with `velocity`. */
typedef struct unwedge_move {
  uint32_t size;
  unwedge_vec3 start;    /* For the centre. It is mostly where it was. */
  unwedge_vec3 velocity; /* In the world, with gravity and the platform underfoot. */
  unwedge_vec3 motion;   /* `velocity` times `dt`. */
  unwedge_vec3 walk;     /* The horizontal part of `velocity` that is the character's own. */
  uint32_t grounded, jumped;
  uint32_t rescued; /* 1 if `start` is a teleport, after which interpolation should be reset. */
  unwedge_ground ground;
  uint32_t ground_queries;
  /* The guard's answer and question, for the outcome and the flags, the setup check and the unstuck command. */
  unwedge_output output;
  unwedge_input input;
} unwedge_move;

/* A setting that is wrong, or likely to feel wrong. The texts are valid for as long as the library is loaded. */
typedef struct unwedge_finding {
  uint32_t size;
  uint32_t invalid; /* 1 if the step refuses it, 0 if it only works badly. */
  double value;
  double low, high;  /* The range that works. */
  const char* field; /* Null if there is no such finding. */
  const char* advice;
} unwedge_finding;

/* Fills an empty world for `unwedge_check_backend`. The calls get the backend's context. */
typedef struct unwedge_fixture {
  uint32_t size;
  float units_per_metre; /* Zero means 1. */
  float tolerance;       /* How far an answer may be off, in metres. Zero means 0.01. */
  /* Static, and along the world's axes. */
  void(UNWEDGE_CALL* add_box)(void* context, const unwedge_vec3* center, const unwedge_vec3* half);
  /* Three indices for each triangle. The arrays are valid only during the call. */
  void(UNWEDGE_CALL* add_mesh)(void* context, const unwedge_vec3* vertices, uint32_t vertex_count,
                               const uint32_t* indices, uint32_t triangle_count);
  /* The rest may be null. This one comes after everything was added, and before the first query. */
  void(UNWEDGE_CALL* finish)(void* context);
  /* Each of these turns on one more check. The backend must leave out the first two. */
  void(UNWEDGE_CALL* add_character)(void* context, const unwedge_capsule* capsule);
  void(UNWEDGE_CALL* add_trigger)(void* context, const unwedge_vec3* center, const unwedge_vec3* half);
  void(UNWEDGE_CALL* add_box_on_layer)(void* context, const unwedge_vec3* center, const unwedge_vec3* half,
                                       uint32_t layer);
  void(UNWEDGE_CALL* add_moving_box)(void* context, const unwedge_vec3* center, const unwedge_vec3* half,
                                     const unwedge_vec3* velocity);
  /* `rotation` is a unit quaternion: x, y, z and w. */
  void(UNWEDGE_CALL* add_turned_box)(void* context, const unwedge_vec3* center, const unwedge_vec3* half,
                                     const float* rotation);
} unwedge_fixture;

/* Returns zero to forbid a place for the capsule's centre, and a negative number to fail. */
typedef int32_t(UNWEDGE_CALL* unwedge_can_stand)(void* context, const unwedge_vec3* center);

/* The next five are opaque, and have room to spare for later versions. They hold no pointers: copy them, compare
 * them and roll them back as plain bytes. The bytes are valid within one version, so keep them out of save files. */

/* For a kind of character. `unwedge_preset` fills it. */
typedef struct unwedge_settings {
  uint32_t size;
  uint32_t stamp;
  unsigned char bytes[1016];
} unwedge_settings;

/* What one character remembers. Zeros and the size are a fresh start. */
typedef struct unwedge_state {
  uint32_t size;
  uint32_t stamp;
  unsigned char bytes[504];
} unwedge_state;

/* What a character's motor remembers, besides its state. Zeros and the size are a fresh start, as after a teleport. */
typedef struct unwedge_motor {
  uint32_t size;
  uint32_t stamp;
  unsigned char bytes[504];
} unwedge_motor;

/* What `unwedge_check_setup` remembers of one character. Zeros and the size are a fresh start. */
typedef struct unwedge_setup_check {
  uint32_t size;
  uint32_t stamp;
  unsigned char bytes[504];
} unwedge_setup_check;

/* The places that the unstuck command remembers for one character. Zeros and the size are a fresh start, or clear it.
 */
typedef struct unwedge_unstuck {
  uint32_t size;
  uint32_t stamp;
  unsigned char bytes[504];
} unwedge_unstuck;

/* Of the library that was linked: 1.2.3 is 10203. */
UNWEDGE_API uint32_t UNWEDGE_CALL unwedge_version(void);

/* Why this thread's last failed call failed. Never null, and valid until the thread's next failure. */
UNWEDGE_API const char* UNWEDGE_CALL unwedge_last_error(void);

/* `height` includes both caps. Y is up and gravity is the Earth's until they are set. */
UNWEDGE_API unwedge_result UNWEDGE_CALL unwedge_preset(unwedge_settings* settings, uint32_t preset, float radius,
                                                       float height, float units_per_metre);

/* Names are as in C++: "skin", "world.up.z", "lookahead_cut[3]", "mode_parts[4].rays". A switch is 0 or 1. Ranges
 * depend on other settings, so it is the step that refuses a value out of range. */
UNWEDGE_API unwedge_result UNWEDGE_CALL unwedge_set(unwedge_settings* settings, const char* name, double value);
UNWEDGE_API unwedge_result UNWEDGE_CALL unwedge_get(const unwedge_settings* settings, const char* name, double* value);

/* The names without an index in brackets, from 0 up, and then null. Their order may change between versions. */
UNWEDGE_API const char* UNWEDGE_CALL unwedge_setting_name(uint32_t index);

/* Call it once a step, and make the move. It adds ground, gravity, jumps and platforms to `unwedge_step`. After an
 * error, a move of the right size is still safe to make, provided that the input has the right size too. */
UNWEDGE_API unwedge_result UNWEDGE_CALL unwedge_motor_step(const unwedge_settings* settings, unwedge_state* state,
                                                           unwedge_motor* motor, const unwedge_backend* backend,
                                                           const unwedge_move_input* input, unwedge_move* move);

/* How far the last move went up a step, or down one if negative, given the centre after it. For smoothing a camera. */
UNWEDGE_API unwedge_result UNWEDGE_CALL unwedge_motor_stepped_height(const unwedge_settings* settings,
                                                                     const unwedge_motor* motor,
                                                                     const unwedge_vec3* center, float* height);

/* Sets `*fits` to whether a capsule of this size has room with its feet where they are. If so, it does as
 * `unwedge_resize`, and changes `*center` to that of the new capsule. */
UNWEDGE_API unwedge_result UNWEDGE_CALL unwedge_motor_resize(unwedge_settings* settings, unwedge_state* state,
                                                             const unwedge_backend* backend, float radius, float height,
                                                             unwedge_vec3* center, uint32_t* fits);

/* The guard alone, for a game with its own loop. Call it once a step, before moving the character. After an error, an
 * output of the right size is still safe to apply. It writes only to `state` and `output`, so characters may share
 * settings and step on any threads. */
UNWEDGE_API unwedge_result UNWEDGE_CALL unwedge_step(const unwedge_settings* settings, unwedge_state* state,
                                                     const unwedge_backend* backend, const unwedge_input* input,
                                                     unwedge_output* output);

/* After a teleport or a respawn: forgets every place and count. A suspension goes on. */
UNWEDGE_API unwedge_result UNWEDGE_CALL unwedge_reset(unwedge_state* state);

/* Leaves the character alone, with no queries, for this long. Zero ends it. */
UNWEDGE_API unwedge_result UNWEDGE_CALL unwedge_suspend(unwedge_state* state, float seconds);

/* A new capsule, as for crouching, which is written into `settings`: pass the character's own copy. The next step's
 * `center` is that of the new capsule. */
UNWEDGE_API unwedge_result UNWEDGE_CALL unwedge_resize(unwedge_settings* settings, unwedge_state* state, float radius,
                                                       float height);

/* For development: call it after each step, with that step's arguments. It sets `*advice` to null, or to a sentence
 * about a mistake in the set-up that stays valid for as long as the library is loaded. */
UNWEDGE_API unwedge_result UNWEDGE_CALL unwedge_check_setup(unwedge_setup_check* check,
                                                            const unwedge_settings* settings,
                                                            const unwedge_backend* backend, const unwedge_input* input,
                                                            const unwedge_output* output, const char** advice);

/* Call it after each step, with that step's arguments. It remembers where the character stood free on firm ground. */
UNWEDGE_API unwedge_result UNWEDGE_CALL unwedge_unstuck_watch(unwedge_unstuck* unstuck,
                                                              const unwedge_settings* settings,
                                                              const unwedge_backend* backend,
                                                              const unwedge_input* input, const unwedge_output* output);

/* Sets `*found` to whether there is a place to teleport to, and if so changes `*center` from the character's to it.
 * `can_stand` gets the backend's context, and may be null. */
UNWEDGE_API unwedge_result UNWEDGE_CALL unwedge_unstuck_request(unwedge_unstuck* unstuck,
                                                                const unwedge_settings* settings,
                                                                const unwedge_backend* backend,
                                                                unwedge_can_stand can_stand, unwedge_vec3* center,
                                                                uint32_t* found);

/* For start-up and tools: gives the findings by index, from 0 up. `dt` is the game's step, in seconds. */
UNWEDGE_API unwedge_result UNWEDGE_CALL unwedge_check_settings(const unwedge_settings* settings, float dt,
                                                               uint32_t index, unwedge_finding* finding);

/* Answers `cast_capsule` with the backend's `overlap_capsule`, the only query that it needs. So it returns what that
 * query does: 1 for a hit, 0 for none, and a negative number, which is minus the error's code. */
UNWEDGE_API int32_t UNWEDGE_CALL unwedge_sweep_from_overlaps(const unwedge_backend* backend,
                                                             const unwedge_capsule* capsule,
                                                             const unwedge_vec3* direction, float distance,
                                                             uint32_t mask, unwedge_hit* hit);

/* The conformance kit: counts what the backend does wrong. `report` gets a line for each problem, warning and skipped
 * check, cut to `capacity` bytes with the closing zero. This call alone allocates. UNWEDGE_C_IMPLEMENTATION leaves it
 * out: it is in the libraries, and in bindings/c/conformance.cpp. */
UNWEDGE_API unwedge_result UNWEDGE_CALL unwedge_check_backend(const unwedge_fixture* fixture,
                                                              const unwedge_backend* backend, uint32_t* problems,
                                                              char* report, uint32_t capacity);

/* NOLINTEND(modernize-use-using, modernize-redundant-void-arg) */
#ifdef __cplusplus
}
#endif
#endif

#ifdef UNWEDGE_C_IMPLEMENTATION
#ifndef __cplusplus
#error "unwedge: define UNWEDGE_C_IMPLEMENTATION in a C++ file"
#endif
#include <unwedge/c/detail/exports.hpp>
#endif
