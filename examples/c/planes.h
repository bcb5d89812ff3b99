/* A stand-in for your engine: a world of endless planes, with the three queries that unwedge needs. */
#ifndef PLANES_H
#define PLANES_H

#include <math.h>
#include <unwedge/c/unwedge.h>

/* Solid where dot(normal, point) < offset. */
typedef struct plane {
  unwedge_vec3 normal;
  float offset;
} plane;

typedef struct planes {
  const plane* items;
  int count;
} planes;

static float dot(unwedge_vec3 a, unwedge_vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

static unwedge_vec3 along(unwedge_vec3 from, unwedge_vec3 way, float length) {
  const unwedge_vec3 to = {from.x + way.x * length, from.y + way.y * length, from.z + way.z * length};
  return to;
}

/* The capsule's point that is nearest to the plane, or deepest in it. */
static unwedge_vec3 nearest_point(const unwedge_capsule* capsule, plane face) {
  const unwedge_vec3 end = dot(face.normal, capsule->a) < dot(face.normal, capsule->b) ? capsule->a : capsule->b;
  return along(end, face.normal, -capsule->radius);
}

static int32_t cast_capsule(void* context, const unwedge_capsule* capsule, const unwedge_vec3* direction,
                            float distance, uint32_t mask, unwedge_hit* hit) {
  const planes* world = context;
  int32_t found = 0;
  if ((mask & 1U) == 0) return 0; /* All is on layer 0. */
  for (int i = 0; i < world->count; ++i) {
    const plane face = world->items[i];
    const unwedge_vec3 point = nearest_point(capsule, face);
    const float gap = dot(face.normal, point) - face.offset;
    const float approach = -dot(face.normal, *direction);
    if (gap < 0 || approach <= 0 || gap > distance * approach) continue;
    distance = gap / approach;
    hit->point = along(point, *direction, distance);
    hit->normal = face.normal;
    hit->distance = distance;
    found = 1;
  }
  return found;
}

static int32_t cast_ray(void* context, const unwedge_vec3* origin, const unwedge_vec3* direction, float distance,
                        uint32_t mask, unwedge_hit* hit) {
  const unwedge_capsule point = {*origin, *origin, 0};
  return cast_capsule(context, &point, direction, distance, mask, hit);
}

static int32_t overlap_capsule(void* context, const unwedge_capsule* capsule, uint32_t mask, unwedge_contact* contacts,
                               int32_t capacity) {
  const planes* world = context;
  int32_t count = 0;
  if ((mask & 1U) == 0) return 0;
  for (int i = 0; i < world->count && count < capacity; ++i) {
    const plane face = world->items[i];
    const unwedge_vec3 point = nearest_point(capsule, face);
    const float depth = face.offset - dot(face.normal, point);
    if (depth <= 0) continue;
    contacts[count].point = along(point, face.normal, depth);
    contacts[count].normal = face.normal;
    contacts[count].depth = depth;
    ++count;
  }
  return count;
}

#endif
