/* A character is spawned too deep in a narrow corner. Its controller refuses every move that ends inside a wall, so
 * it cannot walk out. With unwedge it is shifted to the nearest free place. */
#include <stdio.h>
#include <stdlib.h>
#include <unwedge/c/unwedge.h>

#include "planes.h"

static void expect_ok(unwedge_result result) {
  if (result == UNWEDGE_OK) return;
  fprintf(stderr, "unwedge: %s\n", unwedge_last_error());
  exit(2);
}

static int fits(planes* world, unwedge_vec3 center) {
  const unwedge_vec3 up = {0, 1, 0};
  const unwedge_capsule body = {along(center, up, -0.5F), along(center, up, 0.5F), 0.49F};
  unwedge_contact contact;
  return overlap_capsule(world, &body, 1, &contact, 1) == 0;
}

static int gets_out(int guarded) {
  const plane faces[] = {{{0, 1, 0}, 0}, {{0.28F, 0, 0.96F}, 0}, {{0.28F, 0, -0.96F}, 0}};
  planes world = {faces, 3};
  unwedge_vec3 center = {1.2F, 1, 0};
  const unwedge_vec3 wanted_velocity = {3, 0, 0};
  const float dt = 1.0F / 60;

  // [setup]
  unwedge_settings settings = {.size = sizeof settings};
  expect_ok(unwedge_preset(&settings, UNWEDGE_PRESET_PLAYER, 0.5F, 2.0F, 1.0F));
  expect_ok(unwedge_set(&settings, "step_height", 0.25));
  unwedge_state state = {.size = sizeof state};
  unwedge_motor motor = {.size = sizeof motor};
  const unwedge_backend backend = {
      .size = sizeof backend,
      .hit_size = sizeof(unwedge_hit),
      .contact_size = sizeof(unwedge_contact),
      .context = &world,
      .cast_ray = cast_ray,
      .cast_capsule = cast_capsule,
      .overlap_capsule = overlap_capsule,
  };
  // [/setup]
  if (!guarded) expect_ok(unwedge_suspend(&state, INFINITY));

  for (int frame = 0; frame < 120; ++frame) {
    // [step]
    const unwedge_move_input input = {.size = sizeof input, .center = center, .wanted = wanted_velocity, .dt = dt};
    unwedge_move move = {.size = sizeof move};
    expect_ok(unwedge_motor_step(&settings, &state, &motor, &backend, &input, &move));
    // [/step]

    const unwedge_vec3 end = along(move.start, move.motion, 1);
    center = fits(&world, end) ? end : move.start;
  }
  return center.x > 4;
}

int main(void) {
  const int bare = gets_out(0);
  const int guarded = gets_out(1);
  printf("without unwedge: %s\nwith unwedge:    %s\n", bare ? "free" : "stuck", guarded ? "free" : "stuck");
  return guarded && !bare ? 0 : 1;
}
